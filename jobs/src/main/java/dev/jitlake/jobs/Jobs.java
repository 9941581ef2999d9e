package dev.jitlake.jobs;

import dev.jitlake.jobs.benchmark.BenchmarkDiff;
import dev.jitlake.jobs.benchmark.Tradeoff;
import dev.jitlake.jobs.cost.CostModel;
import dev.jitlake.jobs.learn.InlineModel;
import dev.jitlake.jobs.learn.PolicyTree;
import dev.jitlake.jobs.learn.TrainingSet;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.trend.Trend;
import dev.jitlake.jobs.whatif.WhatIf;
import dev.jitlake.jobs.whatif.WhatIfCheck;
import dev.jitlake.schemas.Spelling;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Finds jobs. A built-in SQL job is a file in the resource folder {@code sql/}, and needs no entry anywhere. */
public final class Jobs {
    private static final String FOLDER = "dev/jitlake/jobs/sql";
    private static final String SUFFIX = ".sql";

    /** The jobs that are more than one query. */
    private static final List<Job> IN_JAVA = List.of(
            BenchmarkDiff.JOB,
            Tradeoff.JOB,
            Trend.JOB,
            CostModel.JOB,
            InlineModel.JOB,
            PolicyTree.JOB,
            TrainingSet.JOB,
            WhatIf.JOB,
            WhatIfCheck.JOB);

    private Jobs() {}

    /** The built-in jobs, by name. */
    public static List<Job> builtIn() {
        try {
            Path code = Path.of(Jobs.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(code)) {
                return in(code.resolve(FOLDER));
            }
            try (FileSystem jar = FileSystems.newFileSystem(code)) {
                return in(jar.getPath(FOLDER));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** A built-in job by its name, or a user's by a path that ends in {@code .sql}. */
    public static Job find(String name) {
        if (name.toLowerCase(Locale.ROOT).endsWith(SUFFIX)) {
            return SqlJobs.file(name);
        }
        return IN_JAVA.stream()
                .filter(job -> job.name().equals(name))
                .findFirst()
                .or(() -> SqlJobs.builtIn(name))
                .orElseThrow(() -> {
                    List<String> names = builtIn().stream().map(Job::name).toList();
                    return new UsageException("there is no job '" + name + "'"
                            + Spelling.hint(name, names, "give a .sql file or one of: " + String.join(", ", names)));
                });
    }

    private static List<Job> in(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            Stream<Job> inSql = files.map(file -> file.getFileName().toString())
                    .filter(file -> file.endsWith(SUFFIX))
                    .map(file -> find(file.substring(0, file.length() - SUFFIX.length())));
            return Stream.concat(inSql, IN_JAVA.stream())
                    .sorted(Comparator.comparing(Job::name))
                    .toList();
        }
    }
}
