package dev.jitlake.cli;

import dev.jitlake.jobs.Analysis;
import dev.jitlake.jobs.tree.InlineTree;
import dev.jitlake.jobs.tree.Trees;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.io.Writer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
        name = "tree",
        description = "Show the inline trees of a method, with sizes and reasons, highest tier first.",
        footer = {"", "Example:", "  jitlake tree HashMap::putVal --compiler c2"})
final class TreeCommand implements Callable<Integer> {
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

    @Option(names = "--compile-id", paramLabel = "ID", description = "Only the compilations with this id.")
    @Nullable
    Integer compileId;

    @Option(names = "--limit", paramLabel = "N", description = "The most trees to show. Default: 20.")
    int limit = 20;

    @Mixin
    SnapshotOption lake;

    @Mixin
    WhereOption where;

    @Mixin
    OutputOptions output;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        if (limit < 1) {
            throw new UsageException("--limit must be 1 or more");
        }
        try (Analysis analysis = Analysis.open(lake.lake(), where.selection())) {
            Trees found = Trees.of(analysis, method, filters(), limit);
            int status;
            if (output.isForReading()) {
                Long drawn = output.writeText(spec.commandLine(), out -> draw(found.trees(), out));
                status = drawn == null ? ExitStatus.FAILED : ExitStatus.DONE;
            } else {
                status = output.write(found.rows(), spec.commandLine());
            }
            if (found.matching() > limit) {
                OutputOptions.printNotes(
                        List.of("Showing " + limit + " of " + found.matching()
                                + " trees; raise --limit, or narrow with --where, --compiler or --tier."),
                        spec.commandLine().getErr());
            }
            return status;
        }
    }

    private Map<String, String> filters() {
        Map<String, String> filters = new HashMap<>();
        if (compiler != null) {
            filters.put("compiler", compiler.toLowerCase(Locale.ROOT));
        }
        if (tier != null) {
            filters.put("tier", tier.toString());
        }
        if (compileId != null) {
            filters.put("compile_id", compileId.toString());
        }
        return filters;
    }

    private static long draw(List<InlineTree> trees, Writer out) throws IOException {
        String separator = "";
        for (InlineTree tree : trees) {
            out.write(separator + String.join("\n", tree.draw()) + "\n");
            separator = "\n";
        }
        return trees.size();
    }
}
