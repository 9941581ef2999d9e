package dev.jitlake.ingest.bdn;

import dev.jitlake.ingest.plan.Figure;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The console output of a run, with the benchmarks' own output mixed in. */
final class ConsoleLog {
    private static final String CASE = "// Benchmark: ";
    private static final String RUNNER = "// ***** BenchmarkRunner: ";
    private static final String EXECUTE = "// *** Execute ***";
    private static final String DAMAGED = "its lines in the log are damaged";
    private static final String RUNTIME = "// Runtime=";
    private static final Pattern LAUNCH = Pattern.compile("// Launch: ([0-9]{1,9})\\b.*");
    private static final Pattern FULL_NAME = Pattern.compile("--benchmarkName \"?([^\\s\"]+)");
    static final Pattern ITERATION = Pattern.compile(
            "([A-Za-z]+) +([0-9]{1,9}): ([1-9][0-9]{0,17}) op, ([0-9]{1,18}(?:[.,][0-9]{1,18})?) ns, .*/op");
    private static final Pattern GC = Pattern.compile("(?:// )?GC: +(?:[0-9]+ ){3}([0-9]{1,19}) ([1-9][0-9]{0,18})");
    private static final Pattern STATISTICS = Pattern.compile("Mean = .{1,200}([;,]) N = ([0-9]{1,9}), StdDev = .*");

    /** These runtimes count allocation in quanta, and BenchmarkDotNet takes a single one for noise. */
    private static final Pattern COUNTS_IN_QUANTA = Pattern.compile("(\\.NET Framework|Clr|\\.NET Core 2\\.0)\\b.*");

    private static final BigDecimal ALLOCATION_QUANTUM = BigDecimal.valueOf(8192);

    private final ExportLines lines;
    private final Export export = new Export(Format.LOG);
    private final Set<String> displays = new HashSet<>();

    /** The case between its first line and its statistics. */
    private @Nullable Case running;

    private int launch;

    /** The summary that is being read, and the position of the first case that it is about. */
    private @Nullable TableFinder summary;

    private int firstUnsummarised;
    private boolean isListingFailures;
    private boolean hasEnded;

    private ConsoleLog(ExportLines lines) {
        this.lines = lines;
    }

    /** Whether a line, or the one before it, is the first of a log. An excerpt can begin at any case. */
    static boolean beginsAt(String before, String line) {
        return line.startsWith(RUNNER + "Start") || (before.startsWith(CASE) && line.startsWith(EXECUTE));
    }

    /** Reads from the two lines that showed the text to be a log to its end. */
    static Export read(String before, String first, ExportLines lines) throws IOException {
        ConsoleLog log = new ConsoleLog(lines);
        log.export.lacksStart = first.startsWith(EXECUTE);
        log.add(before);
        for (String line = first; line != null; line = lines.next()) {
            if (lines.isTerminated() || line.startsWith(RUNNER + "End")) {
                log.add(line.strip());
            }
        }
        log.closeSummary();
        if (!log.hasEnded) {
            log.export.lacksEnd = true;
            log.export.losses.add("line " + lines.number() + ": the log ends "
                    + (log.running == null ? "before the run does" : "within a case"));
            log.abandon("the log ends within this case");
        }
        return log.export;
    }

    private void add(String line) throws IOException {
        Case started = line.startsWith(CASE) ? Names.caseOf(line.substring(CASE.length())) : null;
        if (started != null) {
            closeSummary();
            endWithoutStatistics();
            keep(started, line.substring(CASE.length()));
            running = started;
            launch = 1;
            hasEnded = false;
        } else if (line.startsWith(RUNNER)) {
            closeSummary();
            endWithoutStatistics();
            hasEnded = line.startsWith(RUNNER + "End");
        } else if (line.equals("// * Summary *")) {
            closeSummary();
            summary = new TableFinder(lines);
        } else if (running != null) {
            addToCase(running, line);
        } else if (line.startsWith(EXECUTE)) {
            export.losses.add("line " + lines.number() + ": a case starts whose name cannot be read");
        } else {
            addBetweenCases(line);
        }
        if (export.version == null) {
            export.version = Environment.versionIn(line);
        }
    }

    private void keep(Case one, String display) throws CorruptTraceException {
        displays.add(display);
        export.add(one, cause -> lines.corrupt(lines.number(), cause));
    }

    private void addToCase(Case one, String line) {
        Matcher match = ITERATION.matcher(line);
        if (match.matches()) {
            one.measurements.add(
                    match.group(1),
                    launch,
                    Integer.parseInt(match.group(2)),
                    Long.parseLong(match.group(3)),
                    Double.parseDouble(match.group(4).replace(',', '.')));
        } else if (match.usePattern(LAUNCH).matches()) {
            launch = Integer.parseInt(match.group(1));
        } else if (match.usePattern(GC).matches()) {
            one.set(Metric.ALLOCATED, allocation(one, new BigDecimal(match.group(1)), new BigDecimal(match.group(2))));
        } else if (match.usePattern(STATISTICS).matches()) {
            export.looksEarly = match.group(1).equals(";");
            finish(one, Integer.parseInt(match.group(2)));
        } else if (line.startsWith(RUNTIME)) {
            one.runtime = Names.runtimeOf(line.substring(RUNTIME.length()));
        } else if (line.startsWith("// Execute:")
                && match.usePattern(FULL_NAME).reset().find()) {
            one.qualify(Names.classOf(match.group(1)));
        }
    }

    private static Figure allocation(Case one, BigDecimal bytes, BigDecimal operations) {
        boolean isNoise = bytes.compareTo(ALLOCATION_QUANTUM) <= 0
                && one.runtime != null
                && COUNTS_IN_QUANTA.matcher(one.runtime).matches();
        BigDecimal perOperation = bytes.divide(operations, 0, RoundingMode.HALF_EVEN);
        return new Figure(isNoise ? 0 : perOperation.doubleValue(), 0);
    }

    private void finish(Case one, int printedCount) {
        int count = one.measurements.results().size();
        if (count == printedCount) {
            one.summarise();
            running = null;
        } else {
            export.losses.add("line " + lines.number() + ": " + one.method + " has " + count
                    + " readable result lines, but its statistics say N = " + printedCount);
            abandon(DAMAGED);
        }
    }

    /** BenchmarkDotNet prints statistics whenever there are results, so with results the line was torn or lost. */
    private void endWithoutStatistics() {
        if (running != null && !running.measurements.results().isEmpty()) {
            export.losses.add(
                    "line " + lines.number() + ": " + running.method + " has results, but no line of statistics");
            abandon(DAMAGED);
        }
        abandon("the case failed");
    }

    private void abandon(String why) {
        if (running != null) {
            running.abandon(why);
            running = null;
        }
    }

    private void addBetweenCases(String line) throws IOException {
        // A case that failed to build has no lines of its own, only an entry in this list.
        Case failed = isListingFailures ? Names.caseOf(line) : null;
        isListingFailures = failed != null || line.equals("Benchmarks with issues:");
        if (failed != null && !displays.contains(line)) {
            keep(failed, line);
        } else if (summary != null) {
            try {
                summary.add(line);
            } catch (CorruptTraceException e) {
                passOverSummary(e);
            }
        }
    }

    /** The table adds what only diagnosers know, such as the JIT statistics. */
    private void closeSummary() {
        if (summary == null) {
            return;
        }
        List<Case> own = export.cases.subList(firstUnsummarised, export.cases.size());
        List<Case> measured = Case.measured(own);
        for (Case one : own) {
            measured.stream().limit(1).forEach(sibling -> one.qualify(sibling.type));
        }
        try {
            for (Table table : summary.found()) {
                if (SummaryTable.fits(table)) {
                    List<Case> rows = SummaryTable.read(table, lines).measured();
                    Case.counterparts(rows, measured).forEach((row, one) -> one.mergeWith(row));
                }
            }
        } catch (CorruptTraceException e) {
            passOverSummary(e);
        }
        summary = null;
        firstUnsummarised = export.cases.size();
    }

    private void passOverSummary(CorruptTraceException e) {
        export.remarks.add(e.getMessage() + "; the summary table was not used");
        summary = null;
    }
}
