package dev.jitlake.ingest.jmh;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what the console shows while one case runs: its heading, its iterations and its result. */
final class ConsoleCase {
    private static final int MAX_CHARS = 1 << 16;
    private static final Pattern START = Pattern.compile("# JMH (?:version: )?([0-9]\\S*+).*");
    private static final Pattern SETTING = Pattern.compile("# ([A-Za-z ]{1,20}): (.*)");
    private static final Pattern VM = Pattern.compile("JDK [^,]*+, (?:VM |(.+), )(.+)");
    private static final Pattern THREADS = Pattern.compile("[0-9]{1,9}(?= )");
    private static final Pattern BATCH = Pattern.compile("([0-9]{1,9}) calls per op");
    private static final Pattern ITERATION = Pattern.compile("(# Warmup )?Iteration ++[0-9]++: ?");
    private static final Pattern PRIMARY = Pattern.compile(" *+(?:mean = *+)?(" + Score.VALUE
            + ")(?: [^\\s(]{1,3}+\\(99[.,]9%\\) (" + Score.NUMBER + "|NaN))? (\\w++/op|ops/\\w++)(?: \\[\\w++])?");
    private static final Pattern ALLOCATED =
            Pattern.compile(" ++\\S{0,2}gc\\.alloc\\.rate\\.norm: ++(" + Score.VALUE + ") .*");
    private static final Pattern SAMPLES = Pattern.compile(" ++N = ([0-9]{1,18})");
    private static final Map<String, String> MODES =
            Map.of("Throughput", "thrpt", "Average time", "avgt", "Sampling time", "sample", "Single shot", "ss");

    private enum Awaited {
        NOTHING,
        ITERATION,
        RESULT
    }

    final PrintedCase printed = new PrintedCase();

    /** The line that begins it, from 0. */
    final long firstLine;

    /** Null in a fork that only warms up. */
    private @Nullable List<PrintedCase.Iteration> fork;

    private Awaited awaited = Awaited.NOTHING;

    private ConsoleCase(long firstLine) {
        this.firstLine = firstLine;
    }

    /** Null unless the line begins a case. */
    static @Nullable ConsoleCase begunBy(String line, long number) {
        Matcher start = line.startsWith("# JMH ") ? START.matcher(line) : null;
        if (start == null || !start.matches()) {
            return null;
        }
        ConsoleCase begun = new ConsoleCase(number);
        begun.printed.jmhVersion = start.group(1);
        return begun;
    }

    /** The benchmark's own output may stand between the start of an iteration's line and its score. */
    void add(String line) {
        if (line.length() > MAX_CHARS) {
            return;
        }
        Matcher setting = SETTING.matcher(line);
        Matcher iteration = ITERATION.matcher(line);
        Matcher allocated = ALLOCATED.matcher(line);
        if (iteration.lookingAt()) {
            awaited = iteration.group(1) == null ? Awaited.ITERATION : Awaited.NOTHING;
            score(line.substring(iteration.end()));
        } else if (setting.matches()) {
            set(setting.group(1), setting.group(2));
        } else if (line.startsWith("Result \"") || line.startsWith("Secondary result ")) {
            awaited = line.startsWith("Result") ? Awaited.RESULT : Awaited.NOTHING;
        } else if (allocated.matches() && fork != null && !fork.isEmpty()) {
            fork.get(fork.size() - 1).allocated = Score.valueOf(Score.figureOf(allocated.group(1)));
        } else {
            score(line);
        }
    }

    private void score(String text) {
        Matcher samples = SAMPLES.matcher(text);
        Matcher score = PRIMARY.matcher(text);
        if (awaited == Awaited.RESULT && samples.matches()) {
            printed.samples = Long.valueOf(samples.group(1));
        } else if (awaited != Awaited.NOTHING && score.matches()) {
            if (awaited == Awaited.RESULT) {
                printed.score = Score.of(score.group(1), score.group(2), score.group(3));
            } else if (fork != null) {
                fork.add(new PrintedCase.Iteration(Score.valueOf(Score.figureOf(score.group(1)))));
            }
            awaited = Awaited.NOTHING;
        }
    }

    private void set(String name, String value) {
        switch (name) {
            case "VM version" -> {
                Matcher vm = VM.matcher(value);
                if (vm.matches()) {
                    printed.vmName = vm.group(1);
                    printed.vmVersion = vm.group(2);
                }
            }
            case "VM options" -> printed.jvmArgs = List.of(value.split(" (?=-)", -1));
            case "Measurement" -> {
                Matcher batch = BATCH.matcher(value);
                printed.batchSize = batch.find() ? Integer.parseInt(batch.group(1)) : 1;
            }
            case "Threads" -> {
                Matcher threads = THREADS.matcher(value);
                printed.threads = threads.lookingAt() ? Integer.valueOf(threads.group()) : null;
            }
            case "Benchmark mode" ->
                MODES.forEach((words, mode) -> printed.mode = value.startsWith(words) ? mode : printed.mode);
            case "Benchmark" -> printed.benchmark = value;
            case "Parameters" -> {
                for (String pair : value.replaceAll("^\\(|\\)$", "").split(", (?=[\\w$]++ = )", -1)) {
                    String[] sides = pair.split(" = ", 2);
                    printed.params.put(sides[0], sides.length == 2 ? sides[1] : "");
                }
            }
            case "Fork" -> {
                fork = new ArrayList<>();
                printed.forks.add(fork);
            }
            case "Warmup Fork" -> fork = null;
            default -> {}
        }
    }
}
