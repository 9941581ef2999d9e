package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.plan.CompileKey;
import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.ProcessSlices;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.ingest.reader.Trace;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Recognises HotSpot's texts by their content. */
public final class TextProbes {
    public static final String XLOG = "hotspot-xlog";
    public static final String PRINT = "hotspot-print";

    static final String NO_COMPILES =
            "has inline decisions, but no line that starts a compile and names their root, like a pasted PrintInlining tree;"
                    + " add -XX:+PrintCompilation, or jit+compilation=debug to -Xlog, and keep the whole output";

    /** How much other output may stand before the VM's first line. */
    private static final long MAX_LEAD_BYTES = 16L << 20;

    /** So many lines decide the dialect, since a VM can be asked for two at once. */
    private static final int TELLING_LINES = 8;

    /** What a probe hands on to the assembly of runs. */
    record Detail(Dialect dialect, @Nullable Long pid, String signature) implements Serializable {}

    private TextProbes() {}

    /** One probe for each process that wrote to the file; none if it holds no such text. */
    public static List<Probe> probe(Source source, byte[] head, Spool spool) throws IOException {
        Dialect dialect = Lines.isText(head) ? dialectOf(source) : null;
        if (dialect == null) {
            return List.of();
        }
        ProcessScan scan = ProcessScan.of(source, dialect);
        if (scan.starts.isEmpty()) {
            return List.of(probe(dialect, scan, null));
        }
        List<Probe> probes = new ArrayList<>();
        for (Probe.Slice slice : ProcessSlices.of(source, scan.starts, TextProbes::heading, spool)) {
            Source text = source.inside(slice.name(), slice.content());
            Dialect own = Objects.requireNonNullElse(dialectOf(text), dialect);
            probes.add(probe(own, ProcessScan.of(text, own), slice));
        }
        return probes;
    }

    private static Probe probe(Dialect dialect, ProcessScan scan, Probe.@Nullable Slice slice) {
        Long pid = scan.pid();
        String format = dialect.form() == Form.PRINTED ? PRINT : XLOG;
        boolean isUptime = scan.firstStamp().uptimeNs() != Stamp.ABSENT;
        List<CompileKey.Mark> marks = new ArrayList<>();
        for (CompileHeader start : scan.sampled) {
            long ns = isUptime ? start.stamp().uptimeNs() : start.stamp().wallNs();
            long ms = ns == Stamp.ABSENT ? MatchKey.UNKNOWN : ns / 1_000_000;
            int digest =
                    JvmType.of(start.method().holder()).digest(start.method().name());
            marks.add(new CompileKey.Mark(start.id(), digest, ms, ms));
        }
        MatchKey key = new CompileKey(
                format + scan.layout(),
                Objects.requireNonNullElse(pid, MatchKey.UNKNOWN),
                scan.startedAt == null ? MatchKey.UNKNOWN : scan.startedAt.toEpochMilli(),
                isUptime,
                List.of(),
                marks,
                scan.prefixes(signature(slice)).sampled());
        String identity = Probe.TENTATIVE + "hotspot/" + scan.digest() + signature(slice);
        return new Probe(format, key, scan.startedAt, identity, slice, new Detail(dialect, pid, signature(slice)));
    }

    public static Prefixes allPrefixes(Trace text) throws IOException {
        return ProcessScan.of(text.source(), detailOf(text).dialect).prefixes(detailOf(text).signature);
    }

    /** The first process of a file has none, so that it stays the same when a second one follows. */
    private static String signature(Probe.@Nullable Slice slice) {
        return slice == null || slice.name().endsWith(" 1") ? "" : "/" + slice.name();
    }

    private static String heading(int process) {
        return process == 1 ? "" : "/process " + process + "\n";
    }

    public static boolean isText(Trace trace) {
        return trace.probe().detail() instanceof Detail;
    }

    static Detail detailOf(Trace trace) {
        return (Detail) Objects.requireNonNull(trace.probe().detail());
    }

    private static @Nullable Dialect dialectOf(Source source) throws IOException {
        List<Dialect> seen = new ArrayList<>();
        Form ofCalls = null;
        boolean hasPastedCall = false;
        try (Content content = source.open()) {
            Lines lines = new Lines(content);
            for (String line = LineParser.next(lines);
                    line != null && seen.size() < TELLING_LINES && content.position() <= MAX_LEAD_BYTES;
                    line = LineParser.next(lines)) {
                Dialect dialect = LineParser.dialectOf(line);
                if (dialect != null) {
                    seen.add(dialect);
                } else if (ofCalls == null) {
                    ofCalls = LineParser.formOfCall(line);
                    hasPastedCall = hasPastedCall || InlineLines.resemblesOne(line);
                }
            }
        } catch (CorruptTraceException e) {
            if (!seen.isEmpty() || e.mayPass()) {
                throw e;
            }
        }
        boolean isLoneTree = ofCalls == null ? hasPastedCall : ofCalls == Form.BARE && !RotatedFile.isNumbered(source);
        if (seen.isEmpty() && isLoneTree) {
            throw new NothingCompleteException(PRINT, NO_COMPILES);
        } else if (seen.isEmpty()) {
            // A part of a rotated log may lie within one compile.
            return ofCalls == null ? null : new Dialect(ofCalls, true);
        }
        for (Form form : List.of(Form.DECORATED, Form.PRINTED)) {
            for (Dialect dialect : seen) {
                if (dialect.form() == form) {
                    return dialect;
                }
            }
        }
        return seen.get(0);
    }
}
