package dev.jitlake.cli.common;

import dev.jitlake.jobs.views.Selection;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --where} option of every command that asks a lake a question. */
public final class WhereOption {
    @Option(
            names = "--where",
            paramLabel = "KEY=VALUE",
            description = "Only the runs with this label, or this runtime, runtime_version, instrumentation or run_id."
                    + " A run must match every key; repeat a key to allow several values. KEY!=VALUE leaves runs out.")
    public List<String> selectors = new ArrayList<>();

    public Selection selection() {
        return Selection.of(selectors);
    }
}
