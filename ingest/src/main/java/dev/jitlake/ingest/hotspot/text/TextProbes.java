package dev.jitlake.ingest.hotspot.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.trace.Content;
import dev.jitlake.ingest.trace.CorruptTraceException;
import dev.jitlake.ingest.trace.Lines;
import dev.jitlake.ingest.trace.NothingCompleteException;
import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.ingest.trace.Spool;
import dev.jitlake.ingest.trace.Trace;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** Recognises HotSpot's texts by their content. */
public final class TextProbes {
    public static final String XLOG = "hotspot-xlog";
    public static final String PRINT = "hotspot-print";

    static final String NO_COMPILES =
            "has inline decisions, but no line that starts a compile; add -XX:+PrintCompilation, or jit+compilation=debug to -Xlog";

    /** How much other output may stand before the VM's first line. */
    private static final long MAX_LEAD_BYTES = 16L << 20;

    /** So many lines decide the dialect, since a VM can be asked for two at once. */
    private static final int TELLING_LINES = 8;

    /** What a probe hands on to the assembly of runs. */
    record Detail(Dialect dialect, @Nullable Long pid) implements Serializable {}

    private TextProbes() {}

    /**
     * One probe for each process that wrote to the file; none if it holds no such text.
     *
     * @param affinity that of the files of a pid
     */
    public static List<Probe> probe(Source source, byte[] head, Spool spool, LongFunction<String> affinity)
            throws IOException {
        Dialect dialect = Lines.isText(head) ? dialectOf(source) : null;
        if (dialect == null) {
            return List.of();
        }
        Outline outline = Outline.of(source, dialect);
        if (outline.starts.isEmpty()) {
            return List.of(probe(source, dialect, outline, null, affinity));
        }
        List<Probe> probes = new ArrayList<>();
        for (Probe.Slice slice : slices(source, outline.starts, spool)) {
            Source text = source.inside(slice.name(), slice.content());
            Dialect own = Objects.requireNonNullElse(dialectOf(text), dialect);
            probes.add(probe(source, own, Outline.of(text, own), slice, affinity));
        }
        return probes;
    }

    private static Probe probe(
            Source file, Dialect dialect, Outline outline, Probe.@Nullable Slice slice, LongFunction<String> affinity) {
        Long pid = outline.pid();
        return new Probe(
                dialect.form() == Form.PRINTED ? PRINT : XLOG,
                pid == null ? Probe.beside("hotspot", file) : affinity.apply(pid),
                outline.startedAt,
                Probe.TENTATIVE + "hotspot/" + outline.digest() + signature(slice),
                slice,
                new Detail(dialect, pid));
    }

    /** The first process of a file has none, so that it stays the same when a second one follows. */
    private static String signature(Probe.@Nullable Slice slice) {
        return slice == null || slice.name().endsWith(" 1") ? "" : "/" + slice.name();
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
                }
            }
        } catch (CorruptTraceException e) {
            if (!seen.isEmpty() || e.mayPass()) {
                throw e;
            }
        }
        if (seen.isEmpty() && ofCalls == Form.BARE && !Part.isNumbered(source)) {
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

    /** Copies out the text of each process. A program that prints the same twice gives two runs, so each is signed. */
    private static List<Probe.Slice> slices(Source source, List<Long> starts, Spool spool) throws IOException {
        List<Probe.Slice> slices = new ArrayList<>();
        try (Content content = source.open()) {
            Lines lines = new Lines(content);
            long number = 0;
            for (int process = 0; process <= starts.size(); process++) {
                long end = process < starts.size() ? starts.get(process) : Long.MAX_VALUE;
                try (Spool.Member text = spool.newMember()) {
                    Probe.Slice slice = Probe.Slice.ofProcess(process + 1, text.opener());
                    write(text, process == 0 ? "" : signature(slice) + "\n");
                    for (String line; number < end && (line = lines.next()) != null; number++) {
                        write(text, lines.isTerminated() ? line + "\n" : line);
                    }
                    // A compressed stream that broke off between two lines must not look whole.
                    write(text, process == starts.size() && content.cutShort() ? " " : "");
                    slices.add(slice);
                }
            }
        }
        return slices;
    }

    private static void write(Spool.Member member, String text) {
        byte[] bytes = text.getBytes(UTF_8);
        member.write(bytes, bytes.length);
    }
}
