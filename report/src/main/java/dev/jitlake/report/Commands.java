package dev.jitlake.report;

import dev.jitlake.jobs.output.ShellWords;
import dev.jitlake.jobs.views.Selection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The command lines that the page shows, quoted for a POSIX shell. */
final class Commands {
    private final List<String> words = new ArrayList<>();

    private Commands(String command, String argument) {
        words.addAll(List.of("jitlake", command, argument));
    }

    /** Prints a job's table. */
    static String run(Selection runs, String job, Map<String, String> parameters) {
        Commands command = new Commands("run", job);
        new TreeMap<>(parameters).forEach((name, value) -> command.option("param", name + "=" + value));
        return command.where(runs).line();
    }

    /** Tells a method's story. */
    static String explain(Selection runs, String method) {
        return new Commands("explain", ShellWords.method(method)).where(runs).line();
    }

    private Commands where(Selection runs) {
        runs.selectors().forEach(selector -> option("where", selector));
        return this;
    }

    private Commands option(String name, String value) {
        words.addAll(List.of("--" + name, value));
        return this;
    }

    private String line() {
        return ShellWords.line(words);
    }
}
