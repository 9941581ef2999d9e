package dev.jitlake.jobs.sql;

import dev.jitlake.jobs.compare.Sides;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.views.ComparedTables;
import dev.jitlake.jobs.views.Parameter;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Loads a job from a {@code .sql} file. A block comment that says {@code include NAME} stands for another such file. */
public final class SqlJobs {
    private static final Pattern INCLUDE = Pattern.compile("/\\* include ([\\w/-]+) \\*/");

    private SqlJobs() {}

    /** The job in the resource folder {@code sql/}. */
    public static Optional<Job> builtIn(String name) {
        return Optional.ofNullable(name.matches("[a-z0-9-]+") ? SqlText.builtIn("sql/" + name) : null)
                .map(sql -> of(name, sql, SqlText::builtIn));
    }

    /** A built-in comparing job's answer for sides that no selectors describe. */
    public static Result compare(String name, Analysis analysis, Sides sides, Map<String, String> parameters) {
        String sql = withIncludes(Objects.requireNonNull(SqlText.builtIn("sql/" + name)), SqlText::builtIn);
        List<Parameter> own = new SqlJob(name, sql).job().parameters();
        return ComparingJob.answer(name, sql, analysis, Parameter.valuesOf(name, own, parameters), sides);
    }

    /** A user's job. */
    public static Job file(String path) {
        return of(path, SqlText.read(Path.of(path)), SqlText::builtIn);
    }

    /** The job in a resource beside a class, for queries that serve code and are not listed. */
    public static Job resource(Class<?> owner, String name) {
        return resource(owner, name, Map.of());
    }

    /** The same, with some texts to include in the place of files. */
    public static Job resource(Class<?> owner, String name, Map<String, String> parts) {
        Function<String, @Nullable String> beside =
                other -> parts.containsKey(other) ? parts.get(other) : SqlText.resource(owner, other + ".sql");
        return of(name, Objects.requireNonNull(beside.apply(name), name), beside);
    }

    private static Job of(String name, String text, Function<String, @Nullable String> parts) {
        String sql = withIncludes(text, parts);
        return ComparedTables.areUsedBy(sql) ? ComparingJob.of(name, sql) : new SqlJob(name, sql).job();
    }

    private static String withIncludes(String sql, Function<String, @Nullable String> parts) {
        return INCLUDE.matcher(sql).replaceAll(mark -> {
            String part = parts.apply(mark.group(1));
            return Matcher.quoteReplacement(part == null ? mark.group() : withIncludes(part, parts));
        });
    }
}
