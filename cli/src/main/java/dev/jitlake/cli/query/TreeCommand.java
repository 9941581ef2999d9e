package dev.jitlake.cli.query;

import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.cli.common.SidesOption;
import dev.jitlake.cli.common.SnapshotCommand;
import dev.jitlake.cli.common.WhereOption;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.FoundTrees;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "tree",
        description = {
            "Show the inline trees of a method, with sizes and reasons, highest tier first.",
            "With --base and --head, show the two sides' trees merged."
        },
        footer = {
            "",
            "Examples:",
            "  jitlake tree HashMap::putVal --compiler c2",
            "  jitlake tree HashMap::putVal --base build=old --head build=new"
        })
public final class TreeCommand extends SnapshotCommand implements Callable<Integer> {
    @Parameters(
            paramLabel = "METHOD",
            description = "java.lang.String::hashCode, String::hashCode or hashCode; * stands for any text.")
    String method;

    @Option(names = "--compiler", paramLabel = "NAME", description = "Only this compiler, such as c2.")
    @Nullable
    String compiler;

    @Option(names = "--tier", paramLabel = "N", description = "Only this tier.")
    @Nullable
    Integer tier;

    @Option(
            names = "--regime",
            paramLabel = "NAME",
            description = "Only this regime, or all. Default: all but recorder.")
    @Nullable
    String regime;

    @Option(names = "--compile-id", paramLabel = "ID", description = "Only the compilations with this id.")
    @Nullable
    Integer compileId;

    @Option(names = "--limit", paramLabel = "N", description = "The most trees to show. Default: 20.")
    @Nullable
    Integer limit;

    @Mixin
    WhereOption where;

    @Mixin
    SidesOption sides;

    @Mixin
    OutputOptions output;

    @Override
    public Integer call() {
        Map<String, String> options = options();
        try (Analysis analysis = open(where.selection())) {
            FoundTrees found = FoundTrees.of(analysis, method, options);
            int status = output.isForReading() && output.columns.isEmpty()
                    ? draw(found)
                    : output.write(analysis, found.table(), this);
            printNotes(found.notes());
            return status;
        }
    }

    private int draw(FoundTrees found) {
        Long drawn = output.writeText(this, out -> {
            found.drawTo(out);
            return found.trees().size();
        });
        return drawn == null ? ExitStatus.FAILED : ExitStatus.DONE;
    }

    private Map<String, String> options() {
        Map<String, String> options = new HashMap<>(sides.parameters());
        options.put("compiler", compiler);
        options.put("tier", Objects.toString(tier, null));
        options.put("regime", regime);
        options.put("compile_id", Objects.toString(compileId, null));
        options.put("limit", Objects.toString(limit, null));
        options.values().removeIf(Objects::isNull);
        return options;
    }
}
