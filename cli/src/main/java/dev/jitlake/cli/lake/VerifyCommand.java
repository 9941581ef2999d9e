package dev.jitlake.cli.lake;

import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.SnapshotCommand;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.lake.upkeep.Verification;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "verify",
        description = {
            "Check the log, the files' checksums and row counts, and the references between tables.",
            "Ends with status 1 if anything is wrong. It changes no row."
        },
        footer = {"", "Example:", "  jitlake lake verify --at paper-2027"})
final class VerifyCommand extends SnapshotCommand implements Callable<Integer> {
    @Override
    public Integer call() {
        Verification result = Verification.of(lake());
        if (result.problems().isEmpty()) {
            out().println("Commit " + result.version() + " is sound: " + Text.count(result.parts(), "file") + ", "
                    + Text.count(result.rows(), "row") + ", " + Text.bytes((double) result.bytes()));
            return ExitStatus.DONE;
        }
        out().println("Commit " + result.version() + " has "
                + Text.count(result.problems().size(), "problem") + ":");
        result.problems().forEach(problem -> out().println("  " + Text.visible(problem)));
        return ExitStatus.FAILED;
    }
}
