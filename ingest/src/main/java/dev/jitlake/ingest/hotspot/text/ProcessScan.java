package dev.jitlake.ingest.hotspot.text;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.IntHashSet;
import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.jvm.flags.StartupOutput;
import dev.jitlake.ingest.plan.CompileKey;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.ProcessSlices;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A first look through a file: which process wrote it, and where the output of a further one begins. */
final class ProcessScan implements LineListener {
    /** A VM's first line is about one of its first compiles. */
    private static final int FIRST_IDS = 16;

    /** A torn line can pass for a second start of its compile, but not often. */
    private static final int MAX_STRAY_REPEATS = 16;

    /** The lines, from 0, at which the second and later processes begin. */
    final List<Long> starts = new ArrayList<>();

    @Nullable
    Instant startedAt;

    /** The lines that start the compiles which a key keeps. */
    final List<CompileHeader> sampled = new ArrayList<>();

    /** The digest of the VM's lines up to each start of a compile. */
    private final IntArrayList running = new IntArrayList();

    private boolean hasDecisions;
    private final Lines lines;
    private final HashStream64 hash = Hashing.xxh3_64().hashStream();
    private IntHashSet ids = new IntHashSet();
    private long number;

    /** The first line since the latest compile's in which a starting VM echoes its options; -1 if there is none. */
    private long firstEcho = -1;

    private int repeats;
    private @Nullable CompileHeader first;
    private boolean hasOneNumber = true;
    private boolean hasSeveralThreads;

    private ProcessScan(Lines lines) {
        this.lines = lines;
    }

    static ProcessScan of(Source source, Dialect dialect) throws IOException {
        try (Content content = source.open()) {
            ProcessScan scan = new ProcessScan(new Lines(content));
            LineParser parser = new LineParser(dialect, scan);
            for (String line = LineParser.next(scan.lines);
                    line != null;
                    line = LineParser.next(scan.lines), scan.number++) {
                if (LineParser.mayBeTheVms(line) || line.startsWith(ProcessSlices.SIGNATURE)) {
                    scan.hash.putString(line.stripTrailing());
                    scan.hasDecisions = scan.hasDecisions || line.contains("  @ ");
                }
                parser.parse(line, scan.lines.isTerminated());
            }
            return scan;
        }
    }

    @Override
    public boolean wantsDecisions() {
        return false;
    }

    @Override
    public void header(CompileHeader header) throws CorruptTraceException {
        long begin = firstEcho < 0 ? number : firstEcho;
        firstEcho = -1;
        if (header.event() != CompileHeader.Event.STARTED) {
            return;
        }
        Stamp stamp = header.stamp();
        boolean isRepeat = !ids.add(header.id());
        boolean hasOtherPid = first != null && stamp.pid() != first.stamp().pid();
        if ((isRepeat || hasOtherPid) && header.id() <= FIRST_IDS) {
            ProcessSlices.addStart(starts, begin, lines);
            ids = IntHashSet.from(header.id());
            repeats = 0;
            first = null;
        } else if (hasOtherPid || (isRepeat && ++repeats > MAX_STRAY_REPEATS)) {
            throw mixed();
        }
        CompileHeader opening = first == null ? header : first;
        first = opening;
        running.add(hash.getAsInt());
        if (CompileKey.isSampled(header.id())) {
            sampled.add(header);
        }
        hasOneNumber &= stamp.thread() == opening.stamp().thread();
        hasSeveralThreads |= header.isC1() != opening.isC1() || header.isWrapper() != opening.isWrapper();
        if (startedAt == null && stamp.wallNs() != Stamp.ABSENT && stamp.uptimeNs() != Stamp.ABSENT) {
            startedAt = Instant.ofEpochMilli((stamp.wallNs() - stamp.uptimeNs()) / 1_000_000);
        }
    }

    @Override
    public void other(String line) {
        firstEcho = firstEcho < 0 && StartupOutput.isOne(line) ? number : firstEcho;
    }

    private CorruptTraceException mixed() {
        return lines.corrupt(
                "several VMs wrote here at once; give each its own file, as with -Xlog:...:file=jit-%p.log");
    }

    /** A lone number among the decorators is the pid if it is the same for threads that cannot be one. */
    @Nullable
    Long pid() {
        Stamp stamp = firstStamp();
        long pid = stamp.pid() == Stamp.ABSENT && hasOneNumber && hasSeveralThreads ? stamp.thread() : stamp.pid();
        return pid == Stamp.ABSENT ? null : pid;
    }

    Stamp firstStamp() {
        return first == null ? Stamp.NONE : first.stamp();
    }

    /** Two texts that differ in this were asked for in two ways, which one VM may have been. */
    String layout() {
        Stamp stamp = firstStamp();
        return (hasDecisions ? "/decisions" : "")
                + (stamp.thread() == Stamp.ABSENT ? "" : "/thread")
                + (stamp.uptimeNs() == Stamp.ABSENT ? "" : "/uptime");
    }

    /** None for a text without stamps, which a repeat prints just the same. Nor is a later process a state of an earlier. */
    Prefixes prefixes(String signature) {
        boolean isTimed =
                firstStamp().uptimeNs() != Stamp.ABSENT || firstStamp().wallNs() != Stamp.ABSENT;
        return isTimed
                ? Prefixes.of(IntStream.of(running.toArray())
                        .map(digest -> digest ^ signature.hashCode())
                        .toArray())
                : Prefixes.NONE;
    }

    /** Of the VM's lines alone. */
    String digest() {
        return HexFormat.of().toHexDigits(hash.getAsLong());
    }
}
