package dev.jitlake.cli.tune;

import dev.jitlake.lab.tune.TuneOptions;
import dev.jitlake.lab.tune.program.HotSpotProgram;
import dev.jitlake.lab.tune.program.Program;
import picocli.CommandLine.Command;

/** {@code jitlake tune hotspot}. */
@Command(
        name = "hotspot",
        sortOptions = false,
        customSynopsis = "jitlake tune hotspot [OPTIONS] --out DIR -- java ...",
        description = {
            "Search HotSpot's inlining flags, and for speed its directives, by running a program many times.",
            "The best candidate is confirmed on fresh runs, or else nothing is recommended."
        },
        footer = {
            "",
            "Examples:",
            "  jitlake tune hotspot --budget 5m --out tuned -- java -jar app.jar",
            "  jitlake tune hotspot --goal jit-time --out tuned -- javac @sources.txt",
            "  jitlake tune hotspot --metric '([0-9]+) ms' --out tuned -- ./run.sh"
        })
final class TuneHotspotCommand extends TuneCommand {
    @Override
    Program program(TuneOptions options) {
        return new HotSpotProgram(command, options.goal(), options.metric(), options.out());
    }
}
