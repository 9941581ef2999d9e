package dev.jitlake.ingest.openj9;

import com.carrotsearch.hppc.IntArrayList;
import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.ProcessSlices;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds OpenJ9's lines in a text, and the processes that wrote them one after another. */
final class OpenJ9Probes {
    /** One format, since any of the lines may share a console. */
    private static final String FORMAT = "openj9-text";

    /** The statistics come after all the program's own output. */
    private static final long MAX_LEAD_BYTES = 256L << 20;

    private static final Pattern BLANKS = Pattern.compile("\\s+");

    /** One process's lines. */
    private static final class ProcessLines {
        final LineParser parser;
        final HashStream64 ownLines = Hashing.xxh3_64().hashStream();
        final HashStream64 allLines = Hashing.xxh3_64().hashStream();

        /** The digest of the log's own lines up to each success. */
        final IntArrayList running = new IntArrayList();

        long digest;

        ProcessLines(Lines lines) {
            parser = new LineParser(lines, null);
        }

        void add(String text) {
            boolean tells = parser.add(text);
            // Tabs become blanks in a pasted copy.
            String words = tells ? BLANKS.matcher(text).replaceAll(" ") : text;
            if (tells) {
                ownLines.putString(words);
            }
            if (!isTelling() && !text.isEmpty()) {
                // Two processes may print equal statistics, and then only their other output tells them apart.
                allLines.putString(words);
                digest = tells ? allLines.getAsLong() : digest;
            }
            if (running.size() < parser.successes) {
                running.add(ownLines.getAsInt());
                digest = isTelling() ? ownLines.getAsLong() : digest;
            }
        }

        boolean isTelling() {
            return parser.successes >= Prefixes.TELLING_RECORDS;
        }

        /** The log names no process, and replicas load the same code from a shared cache, so it takes all successes. */
        String identity() {
            return (isTelling() ? "" : Probe.TENTATIVE) + "openj9/"
                    + HexFormat.of().toHexDigits(digest);
        }

        /** Equal in two processes of which one could pass for a state of the other. */
        String opening() {
            return isTelling() ? Integer.toString(running.get(Prefixes.TELLING_RECORDS - 1)) : identity();
        }
    }

    private OpenJ9Probes() {}

    static List<Probe> probe(Source source, Spool spool) throws IOException {
        List<Long> starts = new ArrayList<>();
        List<ProcessLines> processes = processesOf(source, starts);
        if (processes.size() < 2) {
            return processes.stream().map(process -> probe(process, "", null)).toList();
        }
        Set<String> openings = new HashSet<>();
        Set<Integer> repeats = new HashSet<>();
        for (int number = 1; number <= processes.size(); number++) {
            if (!openings.add(processes.get(number - 1).opening())) {
                repeats.add(number);
            }
        }
        List<Probe> probes = new ArrayList<>();
        for (Probe.Slice slice : ProcessSlices.of(
                source, starts, number -> repeats.contains(number) ? "#PROCESS: " + number + "\n" : "", spool)) {
            ProcessLines process = processes.get(probes.size());
            int number = probes.size() + 1;
            probes.add(probe(process, repeats.contains(number) ? "/" + number : "", slice));
        }
        return probes;
    }

    /** @param starts takes the lines at which the second and later processes begin */
    private static List<ProcessLines> processesOf(Source source, List<Long> starts) throws IOException {
        List<ProcessLines> processes = new ArrayList<>();
        try (Content content = source.open()) {
            Lines lines = new Lines(content);
            ProcessLines process = new ProcessLines(lines);
            processes.add(process);
            long number = 0;
            for (String line = lines.next(); line != null; line = lines.next(), number++) {
                String text = LogText.of(line);
                if (lines.isTerminated() && process.parser.isEndedBy(text)) {
                    ProcessSlices.addStart(starts, number, lines);
                    process = new ProcessLines(lines);
                    processes.add(process);
                }
                process.add(text);
                if (content.position() > MAX_LEAD_BYTES
                        && !processes.get(0).parser.isOfOpenJ9()) {
                    return List.of();
                }
            }
        } catch (CorruptTraceException e) {
            if (e.mayPass() || (!processes.isEmpty() && processes.get(0).parser.isOfOpenJ9())) {
                throw e;
            }
            return List.of();
        }
        return checked(source, processes);
    }

    private static List<ProcessLines> checked(Source source, List<ProcessLines> processes) throws IOException {
        LineParser first = processes.get(0).parser;
        if (!first.isOfOpenJ9() && first.hasDamage()) {
            throw new NothingCompleteException(FORMAT, "has no whole line of a compilation");
        } else if (processes.stream().anyMatch(process -> process.parser.roles().size() > 1)) {
            throw new CorruptTraceException(
                    source,
                    "mixes the figures of a JITServer with those of a client, which would count twice;"
                            + " give each process a vlog= file and a console of its own");
        }
        return first.isOfOpenJ9() ? processes : List.of();
    }

    /** @param suffix tells a process from an earlier one of its file that began alike */
    private static Probe probe(ProcessLines process, String suffix, Probe.@Nullable Slice slice) {
        Outline outline = process.parser.outline();
        Prefixes prefixes =
                suffix.isEmpty() ? Prefixes.of(process.running.toArray()).sampled() : Prefixes.NONE;
        return new Probe(
                FORMAT,
                outline.key(prefixes),
                process.parser.header.startedAt(),
                process.identity() + suffix,
                slice,
                outline);
    }

    static Prefixes allPrefixes(Source text) throws IOException {
        List<ProcessLines> processes = processesOf(text, new ArrayList<>());
        return processes.isEmpty()
                ? Prefixes.NONE
                : Prefixes.of(processes.get(0).running.toArray());
    }
}
