package dev.jitlake.lab.tune.survey;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.sql.SqlJobs;
import java.util.List;
import java.util.Map;

/** Reads the rows of jobs without their notes, each of which would take a query out of the budget. */
final class Queries {
    private Queries() {}

    /** Of a {@code .sql} file of this package. */
    static List<Line> own(Analysis analysis, String name, Map<String, String> parameters) {
        return rows(analysis, SqlJobs.resource(Queries.class, name), parameters);
    }

    static List<Line> builtIn(Analysis analysis, String name, Map<String, String> parameters) {
        return rows(analysis, Jobs.find(name), parameters);
    }

    private static List<Line> rows(Analysis analysis, Job job, Map<String, String> parameters) {
        return Result.of(analysis.stream(job, parameters).rows()).lines();
    }
}
