package dev.jitlake.cli;

import dev.jitlake.jobs.Analysis;
import dev.jitlake.jobs.Answer;
import dev.jitlake.jobs.tree.Drawing;
import dev.jitlake.jobs.tree.MergedTrees;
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
    SidesOption sides;

    @Mixin
    OutputOptions output;

    @Spec
    CommandSpec spec;

    @Override
    public Integer call() {
        if (limit < 1) {
            throw new UsageException("--limit must be 1 or more");
        }
        Map<String, String> filters = filters();
        if (filters.containsKey("base") && compileId != null) {
            throw new UsageException(
                    "--compile-id does not apply to a comparison, which takes each run's last compilation");
        }
        try (Analysis analysis = lake.open(where.selection())) {
            if (filters.containsKey("base")) {
                MergedTrees found = MergedTrees.of(analysis, method, filters, limit);
                return show(found.trees(), found.rows(), found.matching(), found.notes());
            }
            Trees found = Trees.of(analysis, method, filters, limit);
            return show(found.trees(), found.rows(), found.matching(), List.of());
        }
    }

    private int show(List<? extends Drawing> trees, Answer rows, long matching, List<String> notes) {
        int status;
        if (output.isForReading()) {
            Long drawn = output.writeText(spec.commandLine(), out -> draw(trees, out));
            status = drawn == null ? ExitStatus.FAILED : ExitStatus.DONE;
        } else {
            status = output.write(rows, spec.commandLine());
        }
        OutputOptions.printNotes(notes, spec.commandLine().getErr());
        if (matching > limit) {
            OutputOptions.printNotes(
                    List.of("Showing " + limit + " of " + matching
                            + " trees; raise --limit, or narrow with --where, --compiler or --tier."),
                    spec.commandLine().getErr());
        }
        return status;
    }

    private Map<String, String> filters() {
        Map<String, String> filters = new HashMap<>(sides.parameters());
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

    private static long draw(List<? extends Drawing> trees, Writer out) throws IOException {
        String separator = "";
        for (Drawing tree : trees) {
            out.write(separator + String.join("\n", tree.draw()) + "\n");
            separator = "\n";
        }
        return trees.size();
    }
}
