package dev.jitlake.cli.query;

import dev.jitlake.cli.common.SnapshotCommand;
import dev.jitlake.cli.common.WhereOption;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.schemas.UsageException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "sql",
        description = "Run a SQL query on the lake's tables and views.",
        footer = {"", "Example:", "  jitlake sql \"SELECT reason, count(*) FROM inlines GROUP BY reason\""})
public final class SqlCommand extends SnapshotCommand implements Callable<Integer> {
    @Parameters(
            arity = "0..1",
            paramLabel = "QUERY",
            description = "The query. 'jitlake schema' explains the tables and views.")
    @Nullable
    String query;

    @Option(names = "--file", paramLabel = "FILE", description = "Read the query from this file.")
    @Nullable
    Path file;

    @Mixin
    WhereOption where;

    @Mixin
    OutputOptions output;

    /** Whether a command line has a query whose first line is a comment, which would pass for an option. */
    public static boolean opensWithComment(String[] args) {
        return args.length > 0
                && args[0].equals("sql")
                && Stream.of(args).anyMatch(word -> word.startsWith("--") && word.contains("\n"));
    }

    @Override
    public Integer call() {
        if ((query == null) == (file == null)) {
            throw new UsageException("give either a query or --file");
        }
        try (Analysis analysis = open(where.selection())) {
            return output.write(
                    analysis,
                    analysis.stream(query != null ? query : SqlText.read(Objects.requireNonNull(file))),
                    this);
        }
    }
}
