package dev.jitlake.ingest.dotnet.events;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Which method's code lies at an address. */
public final class CodeMap {
    private record Range(long start, long end, @Nullable Root root) {}

    private final List<Range> ranges = new ArrayList<>();
    private final List<Range> disjoint = new ArrayList<>();
    private long[] starts = {};

    void add(long address, int bytes, Root root) {
        ranges.add(new Range(address, address + bytes, root));
    }

    /** Ends the adding. Memory that two methods used in turn is given to neither. */
    public void seal() {
        ranges.sort(Comparator.comparingLong(Range::start));
        for (Range range : ranges) {
            Range last = disjoint.isEmpty() ? null : disjoint.get(disjoint.size() - 1);
            if (last == null || last.end <= range.start) {
                disjoint.add(range);
            } else {
                boolean isSame = last.root != null && last.root.equals(range.root);
                disjoint.set(
                        disjoint.size() - 1,
                        new Range(last.start, Math.max(last.end, range.end), isSame ? last.root : null));
            }
        }
        starts = disjoint.stream().mapToLong(Range::start).toArray();
    }

    /** A return address lies just past its call, which may be the last instruction of a method. */
    @Nullable
    Root returningTo(long address) {
        return at(address - 1);
    }

    @Nullable
    Root at(long address) {
        int found = Arrays.binarySearch(starts, address);
        int index = found >= 0 ? found : -found - 2;
        return index >= 0 && address < disjoint.get(index).end ? disjoint.get(index).root : null;
    }
}
