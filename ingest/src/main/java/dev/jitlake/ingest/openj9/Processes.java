package dev.jitlake.ingest.openj9;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.trace.Content;
import dev.jitlake.ingest.trace.CorruptTraceException;
import dev.jitlake.ingest.trace.Lines;
import dev.jitlake.ingest.trace.NothingCompleteException;
import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.ProcessSlices;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.ingest.trace.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds OpenJ9's lines in a text, and the processes that wrote them one after another. */
final class Processes {
    /** One format, since any of the lines may share a console. */
    private static final String FORMAT = "openj9-text";

    /** The statistics come after all the program's own output. */
    private static final long MAX_LEAD_BYTES = 256L << 20;

    /** The log names no process, but no two agree in the addresses, queues and times of so many compilations. */
    private static final int TELLING_SUCCESSES = 20;

    private static final Pattern BLANKS = Pattern.compile("\\s+");

    /** One process's lines. */
    private static final class Share {
        final Scan scan;
        final HashStream64 ownLines = Hashing.xxh3_64().hashStream();
        final HashStream64 allLines = Hashing.xxh3_64().hashStream();
        long digest;

        Share(Lines lines) {
            scan = new Scan(lines, null);
        }

        void add(String text) {
            boolean isNamed = scan.successes >= TELLING_SUCCESSES;
            boolean tells = scan.add(text);
            if (!isNamed && !text.isEmpty()) {
                // Tabs become blanks in a pasted copy.
                String words = tells ? BLANKS.matcher(text).replaceAll(" ") : text;
                allLines.putString(words);
                if (tells) {
                    ownLines.putString(words);
                    // Two processes may print equal statistics, and then only their other output tells them apart.
                    digest = (scan.successes >= TELLING_SUCCESSES ? ownLines : allLines).getAsLong();
                }
            }
        }

        String identity() {
            return (scan.successes >= TELLING_SUCCESSES ? "" : Probe.TENTATIVE) + "openj9/"
                    + HexFormat.of().toHexDigits(digest);
        }
    }

    private Processes() {}

    static List<Probe> probe(Source source, Spool spool) throws IOException {
        List<Long> starts = new ArrayList<>();
        List<Share> shares = sharesOf(source, starts);
        if (shares.size() < 2) {
            return shares.stream()
                    .map(share -> probe(source, share, share.identity(), null))
                    .toList();
        }
        Set<String> identities = new HashSet<>();
        Set<Integer> echoes = new HashSet<>();
        for (int number = 1; number <= shares.size(); number++) {
            if (!identities.add(shares.get(number - 1).identity())) {
                echoes.add(number);
            }
        }
        List<Probe> probes = new ArrayList<>();
        for (Probe.Slice slice : ProcessSlices.of(
                source, starts, number -> echoes.contains(number) ? "#PROCESS: " + number + "\n" : "", spool)) {
            Share share = shares.get(probes.size());
            int number = probes.size() + 1;
            probes.add(probe(source, share, share.identity() + (echoes.contains(number) ? "/" + number : ""), slice));
        }
        return probes;
    }

    /** @param starts takes the lines at which the second and later shares begin */
    private static List<Share> sharesOf(Source source, List<Long> starts) throws IOException {
        List<Share> shares = new ArrayList<>();
        try (Content content = source.open()) {
            Lines lines = new Lines(content);
            Share share = new Share(lines);
            shares.add(share);
            long number = 0;
            for (String line = lines.next(); line != null; line = lines.next(), number++) {
                String text = LogText.of(line);
                if (lines.isTerminated() && share.scan.isEndedBy(text)) {
                    ProcessSlices.addStart(starts, number, lines);
                    share = new Share(lines);
                    shares.add(share);
                }
                share.add(text);
                if (content.position() > MAX_LEAD_BYTES && !shares.get(0).scan.isOfOpenJ9()) {
                    return List.of();
                }
            }
        } catch (CorruptTraceException e) {
            if (e.mayPass() || (!shares.isEmpty() && shares.get(0).scan.isOfOpenJ9())) {
                throw e;
            }
            return List.of();
        }
        return checked(source, shares);
    }

    private static List<Share> checked(Source source, List<Share> shares) throws IOException {
        Scan first = shares.get(0).scan;
        if (!first.isOfOpenJ9() && first.hasDamage()) {
            throw new NothingCompleteException(FORMAT, "has no whole line of a compilation");
        } else if (shares.stream().anyMatch(share -> share.scan.roles().size() > 1)) {
            throw new CorruptTraceException(
                    source,
                    "mixes the figures of a JITServer with those of a client, which would count twice;"
                            + " give each process a vlog= file and a console of its own");
        }
        return first.isOfOpenJ9() ? shares : List.of();
    }

    private static Probe probe(Source file, Share share, String identity, Probe.@Nullable Slice slice) {
        Scan scan = share.scan;
        return new Probe(FORMAT, "openj9/" + file.folder(), scan.header.startedAt(), identity, slice, scan.outline());
    }
}
