package dev.jitlake.jobs.diff;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.compare.Measure;
import dev.jitlake.jobs.compare.Sides;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.views.Parameter;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The comparison that some parameters of the job {@code diff} describe. Its steps are kept, so asking again is quick. */
public record Diff(Analysis analysis, Map<String, String> parameters, Sides sides) {
    public static final String JOB = "diff";

    public static Diff of(Analysis analysis, Map<String, String> parameters) {
        Map<String, Object> values = Parameter.valuesOf(JOB, job(JOB).parameters(), parameters);
        return new Diff(analysis, parameters, Sides.of(ComparedRun.allOf(analysis), values));
    }

    public Result totals() {
        return analysis.run(job(JOB), parameters);
    }

    /** The rows of {@code diff-methods}. */
    List<Line> methods(Measure measure, int top) {
        Map<String, String> ranking = new HashMap<>(parameters);
        ranking.put("measure", measure.column);
        ranking.put("top", Integer.toString(top));
        return analysis.run(job("diff-methods"), ranking).lines();
    }

    private static Job job(String name) {
        return SqlJobs.builtIn(name).orElseThrow();
    }
}
