package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One launch of JMH as a text shows it: its console, its table or both. */
final class Launch {
    private static final long MAX_LEAD_BYTES = 16 << 20;
    private static final int MAX_CASES = 100_000;

    /** The line at which it begins, from 0. */
    final long firstLine;

    /** Where the text is cut short or damaged. */
    final List<String> losses = new ArrayList<>();

    private final List<PrintedCase> console = new ArrayList<>();
    private final List<PrintedCase> rows = new ArrayList<>();
    private final Set<List<Object>> names = new HashSet<>();
    private @Nullable TableRows table;

    private Launch(long firstLine) {
        this.firstLine = firstLine;
    }

    /** Those of a text, in their order; none if it is not JMH's. */
    static List<Launch> allIn(Content content) throws IOException {
        Finder finder = new Finder(new Lines(content));
        try {
            while ((finder.isOurs() || content.position() <= MAX_LEAD_BYTES) && finder.advance()) {
                if (finder.cases > MAX_CASES) {
                    throw finder.lines.corrupt("more than " + MAX_CASES + " cases, the limit");
                }
            }
        } catch (CorruptTraceException e) {
            if (finder.isOurs() || e.mayPass()) {
                throw e;
            }
        }
        finder.endCase();
        finder.launches.removeIf(
                launch -> launch.console.isEmpty() && launch.rows.isEmpty() && launch.losses.isEmpty());
        finder.launches.forEach(Launch::merge);
        return finder.launches;
    }

    String format() {
        return !console.isEmpty() ? Jmh.CONSOLE : table instanceof TableRows.Separated ? Jmh.CSV : Jmh.TABLE;
    }

    /** Those with a result. */
    List<PrintedCase> cases() {
        return rows;
    }

    /** The cases that began and have no result, as when they threw. */
    List<String> failed() {
        return console.stream()
                .filter(one -> one.score == null)
                .map(one -> one.benchmark)
                .distinct()
                .toList();
    }

    /** The table has every figure, and the console the full names, the settings and the iterations. */
    private void merge() {
        Map<List<Object>, List<PrintedCase>> byName = new HashMap<>();
        console.forEach(one ->
                byName.computeIfAbsent(one.name(), name -> new ArrayList<>()).add(one));
        Set<PrintedCase> listed = new HashSet<>();
        rows.replaceAll(row -> {
            PrintedCase ran = byName.getOrDefault(row.name(), List.of()).stream()
                    .filter(one -> !listed.contains(one) && isShortFor(row.benchmark, one.benchmark))
                    .findFirst()
                    .orElse(null);
            if (ran == null) {
                return row;
            }
            listed.add(ran);
            ran.score = row.score;
            ran.samples = row.samples;
            ran.secondary.putAll(row.secondary);
            return ran;
        });
        List<PrintedCase> unlisted = console.stream()
                .filter(one -> one.score != null && !listed.contains(one))
                .toList();
        if (!console.isEmpty() && listed.size() == rows.size() && (table == null || !unlisted.isEmpty())) {
            rows.addAll(unlisted);
            losses.add("the console ends before its table of results does");
        }
    }

    /** The table leaves out the packages that all names share, or all but their initials. */
    private static boolean isShortFor(String shown, String full) {
        String[] few = shown.split("\\.", -1);
        String[] all = full.split("\\.", -1);
        boolean fits = few.length <= all.length;
        for (int at = 0; fits && at < few.length; at++) {
            String whole = all[all.length - few.length + at];
            fits = few[at].length() == 1 ? whole.startsWith(few[at]) : whole.equals(few[at]);
        }
        return fits;
    }

    /** A launch ends with its table, or where a case comes again, as in a pasted before and after. */
    private static final class Finder {
        final Lines lines;
        final List<Launch> launches = new ArrayList<>();
        int cases;
        private Launch launch = new Launch(0);
        private @Nullable ConsoleCase running;

        Finder(Lines lines) {
            this.lines = lines;
            launches.add(launch);
        }

        boolean isOurs() {
            return running != null || cases > 0;
        }

        boolean advance() throws IOException {
            String raw = lines.next();
            if (raw == null) {
                return false;
            }
            long number = lines.number() - 1;
            String line = Lines.plain(raw);
            ConsoleCase begun = ConsoleCase.begunBy(line, number);
            TableRows headed = TableRows.headedBy(line);
            if (begun != null || headed != null) {
                endCase();
                if (launch.table != null || headed instanceof TableRows.Separated) {
                    begin(number);
                }
                running = begun;
                launch.table = headed;
                if (headed != null) {
                    launch.names.clear();
                }
            } else if (running != null && lines.isTerminated()) {
                running.add(line.stripTrailing());
            } else if (launch.table != null && !line.isBlank()) {
                addRow(launch.table, line, number);
            }
            return true;
        }

        void endCase() {
            ConsoleCase ended = running;
            running = null;
            if (ended != null && !ended.printed.mode.isEmpty() && !ended.printed.benchmark.isEmpty()) {
                count(ended.printed, ended.firstLine);
                launch.console.add(ended.printed);
            }
        }

        private void addRow(TableRows table, String line, long number) throws IOException {
            PrintedCase row = table.row(line, lines);
            PrintedCase above = launch.rows.isEmpty() ? null : launch.rows.get(launch.rows.size() - 1);
            if (row == null || row.score == null) {
                if (table.resembles(line)) {
                    launch.losses.add(lines.position() + ": left out a row that is cut short or damaged");
                }
            } else if (!row.benchmark.contains(":")) {
                count(row, number);
                launch.rows.add(row);
            } else if (above != null
                    && row.benchmark.startsWith(above.benchmark + ":")
                    && row.mode.equals(above.mode)
                    && row.params.equals(above.params)) {
                above.secondary.put(row.benchmark.substring(above.benchmark.length() + 1), row.score);
            }
        }

        private void count(PrintedCase one, long number) {
            List<Object> name = List.of(one.benchmark, one.name());
            if (!launch.names.add(name)) {
                TableRows table = launch.table;
                begin(number);
                launch.table = table;
                launch.names.add(name);
            }
            cases++;
        }

        private void begin(long number) {
            launch = new Launch(number);
            launches.add(launch);
        }
    }
}
