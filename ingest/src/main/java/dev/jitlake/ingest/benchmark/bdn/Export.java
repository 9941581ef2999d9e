package dev.jitlake.ingest.benchmark.bdn;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.benchmark.Modality;
import dev.jitlake.ingest.trace.Probe;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one file, or one of its tables, says about a run. */
final class Export {
    static final int MAX_CASES = 100_000;

    private static final Pattern EARLY_VERSION = Pattern.compile("0\\.([0-9]|1[01]|12\\.0)\\b.*");

    final Format format;
    final List<Case> cases = new ArrayList<>();

    /** Where and how the file is cut short or damaged. */
    final List<String> losses = new ArrayList<>();

    final List<String> remarks = new ArrayList<>();

    /** BenchmarkDotNet's. */
    @Nullable
    String version;

    /** Set by a log that shows its age only in its punctuation. */
    boolean looksEarly;

    /** Set by a log that begins, or ends, within its run. */
    boolean lacksStart;

    boolean lacksEnd;

    Export(Format format) {
        this.format = format;
    }

    /** The edition of the MValue that the writer of this export computed. */
    Modality modality() {
        boolean isEarly =
                version == null ? looksEarly : EARLY_VERSION.matcher(version).matches();
        return isEarly ? Modality.EARLY : Modality.CURRENT;
    }

    List<Case> measured() {
        return Case.measured(cases);
    }

    /** The cases of the class within which a log of several classes begins. That class's own export has more. */
    List<Case> openStart() {
        int end = 0;
        while (lacksStart && end < cases.size() && cases.get(end).isOfSameClass(cases.get(0))) {
            end++;
        }
        return end == cases.size() ? List.of() : cases.subList(0, end);
    }

    /** The same for the class within which it ends. */
    List<Case> openEnd() {
        int start = cases.size();
        while (lacksEnd && start > 0 && cases.get(start - 1).isOfSameClass(cases.get(cases.size() - 1))) {
            start--;
        }
        return start == 0 ? List.of() : cases.subList(start, cases.size());
    }

    /** Comes from what was read, so that separators and line ends do not change it. A log changes it as it grows. */
    String identity() {
        HashStream64 hash = Hashing.xxh3_64().hashStream().putString(String.valueOf(version));
        for (Case one : cases) {
            Stream.of(one.type, one.method, one.job.label(true), one.params)
                    .forEach(part -> hash.putString(String.valueOf(part)));
            Stream.of(one.mean, one.error, one.stddev, one.allocatedBytes)
                    .forEach(figure -> hash.putDouble(figure == null ? -1 : figure.value()));
            Stream.of(one.methodsJitted, one.methodsTiered, one.jitAllocatedBytes, one.codeBytes)
                    .forEach(count -> hash.putLong(count == null ? -1 : count));
        }
        return Probe.TENTATIVE + format.text + "/" + HexFormat.of().toHexDigits(hash.getAsLong());
    }
}
