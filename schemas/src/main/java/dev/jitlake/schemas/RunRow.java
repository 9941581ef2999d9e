package dev.jitlake.schemas;

import java.time.Instant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A run: one process, benchmark result set or derived research file. */
public final class RunRow implements Row {
    @Meaning("`process`, `results` (a benchmark result set) or `dataset` (a derived research file).")
    public final RunKind kind;

    @Meaning("`hotspot`, `coreclr` or `openj9`. NULL if the files do not say.")
    public final @Nullable String runtime;

    @Meaning("The runtime's own version text.")
    public @Nullable String runtimeVersion;

    @Meaning("Start of the process. OpenJ9 gives its local time without a zone, which is stored as if it were UTC.")
    public @Nullable Instant startedAt;

    @Meaning("Process id.")
    public @Nullable Long pid;

    @Meaning(
            "What was recording: `log`, `jfr`, `log+jfr`, ... Recording slows a compiler, so times compare only within one value.")
    public @Nullable String instrumentation;

    @Meaning(
            "From `--label`, `key=value` folder names and the capture manifest. OpenJ9's reader adds `jitserver_role`.")
    public final Map<String, String> labels;

    @Meaning(
            "JIT flags, knobs, CompileCommands and directives only. A JFR recording lists the defaults too; other files just what was set.")
    public final Map<String, String> flags;

    @Meaning("False if a file was cut short or is missing, or events were lost.")
    public boolean complete = true;

    @Meaning("Events that the runtime dropped. NULL if their number is unknown.")
    public @Nullable Long lostEvents;

    @Meaning(
            "True if the recording kept only compilations above a duration threshold. Jobs leave such runs out of their statistics.")
    public boolean isCensored;

    @Meaning("When the run was last written.")
    public Instant ingestedAt = Instant.EPOCH;

    @Meaning("Version of the reader that wrote the rows; it rises when a reader is corrected.")
    public int readerVersion;

    @Meaning(
            "The run's configuration: `release`, and what was set that steers its JIT, without defaults and what the machine chose. NULL in rows of lake format 1.")
    public @Nullable Map<String, String> jitSettings;

    public RunRow(RunKind kind, @Nullable String runtime, Map<String, String> labels, Map<String, String> flags) {
        this.kind = kind;
        this.runtime = runtime;
        this.labels = labels;
        this.flags = flags;
    }
}
