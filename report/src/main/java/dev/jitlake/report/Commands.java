package dev.jitlake.report;

import dev.jitlake.jobs.output.ShellWords;
import dev.jitlake.jobs.result.Result.Line;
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

    /** Prints the tree of the compilation with a row's {@code run_id} and {@code compile_id}. */
    static String tree(String root, Line row) {
        return new Commands("tree", ShellWords.method(root))
                .option("where", "run_id=" + row.text("run_id"))
                .option("compile-id", row.text("compile_id"))
                .line();
    }

    /** Prints a method's trees; if there are sides, the merged ones of a row's compiler and tier. */
    static String trees(Selection runs, String method, Map<String, String> sides, Line row) {
        Commands command = new Commands("tree", ShellWords.method(method));
        new TreeMap<>(sides).forEach(command::option);
        for (String column : List.of("compiler", "tier")) {
            if (!sides.isEmpty() && row.has(column)) {
                command.option(column, row.text(column));
            }
        }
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
