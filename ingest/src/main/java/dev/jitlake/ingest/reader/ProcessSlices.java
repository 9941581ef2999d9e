package dev.jitlake.ingest.reader;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;

/** Takes apart a text to which several processes have written in turn. */
public final class ProcessSlices {
    private static final int MAX_PROCESSES = 10_000;

    /** Without a line end after it, no reader takes this for a whole line. */
    public static final String CUT = " ...";

    /** Begins a line that is put before the text of a container, to tell it from the equal text of another. */
    public static final String SIGNATURE = "/output of ";

    private ProcessSlices() {}

    /** Notes that a further process begins at the line just read, whose number from 0 is given. */
    public static void addStart(List<Long> starts, long line, Lines lines) throws CorruptTraceException {
        if (starts.size() + 1 == MAX_PROCESSES) {
            throw lines.corrupt("holds the output of more than " + MAX_PROCESSES + " processes, the limit");
        }
        starts.add(line);
    }

    /**
     * Copies out the text of each process.
     *
     * @param starts the lines, from 0, at which the second and later processes begin
     * @param heading what to put before the text of a process, by its number from 1; equal output is a further run and
     *     no copy, so its hash must differ
     */
    public static List<Probe.Slice> of(Source source, List<Long> starts, IntFunction<String> heading, Spool spool)
            throws IOException {
        List<Probe.Slice> slices = new ArrayList<>();
        try (Content content = source.open()) {
            Lines lines = new Lines(content);
            long number = 0;
            for (int process = 0; process <= starts.size(); process++) {
                long end = process < starts.size() ? starts.get(process) : Long.MAX_VALUE;
                try (Spool.Member text = spool.newMember()) {
                    write(text, heading.apply(process + 1));
                    for (String line; number < end && (line = lines.next()) != null; number++) {
                        write(text, lines.isTerminated() ? line + "\n" : line);
                    }
                    // A compressed stream that broke off between two lines must not look whole.
                    write(text, process == starts.size() && content.cutShort() ? CUT : "");
                    slices.add(Probe.Slice.ofProcess(process + 1, text.opener()));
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
