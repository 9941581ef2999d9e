package dev.jitlake.cli.query;

import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.SnapshotCommand;
import dev.jitlake.cli.common.WhereOption;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.story.Explanation;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = {
            "Say what the JIT did with a method, what is wrong, and what to try next.",
            "It tells of one method in one run, and says so if the name fits others."
        },
        footer = {
            "",
            "Examples:",
            "  jitlake explain HashMap::putVal",
            "  jitlake explain 'String::indexOf(I)' --where target=javac --all",
            "  jitlake explain HashMap::putVal --format json"
        })
public final class ExplainCommand extends SnapshotCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "METHOD",
            description = "java.lang.String::indexOf, String::indexOf or indexOf; * stands for any text."
                    + " The start of a signature picks an overload: 'indexOf(I)'.")
    String method;

    @Option(
            names = "--id",
            paramLabel = "METHOD_ID",
            description = "The method with this id, among like-named ones such as a class's lambdas.")
    @Nullable
    Long id;

    @Option(names = "--all", description = "Show every entry, and not only what fits one screen. Data has them all.")
    boolean all;

    @Mixin
    WhereOption where;

    @Mixin
    OutputOptions output;

    @Override
    public Integer call() {
        try (Analysis analysis = open(where.selection())) {
            Explanation explanation = Explanation.of(analysis, method, id, this::onThisLake);
            if (!output.isForReading() || !output.columns.isEmpty()) {
                return output.write(analysis, explanation.table(), this);
            }
            Long written = output.writeText(this, out -> {
                out.write(all ? explanation.text() : explanation.screen());
                return 1;
            });
            printNotes(explanation.notes());
            return written == null ? ExitStatus.FAILED : ExitStatus.DONE;
        }
    }
}
