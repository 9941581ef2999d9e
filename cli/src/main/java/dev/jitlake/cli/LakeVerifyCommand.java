package dev.jitlake.cli;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.lake.upkeep.Verification;
import java.io.PrintWriter;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

@Command(
        name = "verify",
        description = {
            "Check the log, the files' checksums and row counts, and the references between tables.",
            "Ends with status 1 if anything is wrong. It changes no row."
        },
        footer = {"", "Example:", "  jitlake lake verify --at paper-2027"})
final class LakeVerifyCommand implements Callable<Integer> {
    @Mixin
    SnapshotOption lake;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        Verification result = Verification.of(lake.lake());
        PrintWriter out = spec.commandLine().getOut();
        if (result.problems().isEmpty()) {
            out.println("Commit " + result.version() + " is sound: " + Text.count(result.parts(), "file") + ", "
                    + Text.count(result.rows(), "row") + ", " + Text.bytes((double) result.bytes()));
            return ExitStatus.DONE;
        }
        out.println("Commit " + result.version() + " has "
                + Text.count(result.problems().size(), "problem") + ":");
        result.problems().forEach(problem -> out.println("  " + Text.visible(problem)));
        return ExitStatus.FAILED;
    }
}
