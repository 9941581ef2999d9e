package dev.jitlake.jobs.session;

import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.views.Parameter;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * One question to a lake, answered with one table.
 *
 * @param about how to read the table, in Markdown; may be empty
 * @param answer is given a checked value for each parameter; {@link Analysis#run} is the way to call it
 */
public record Job(
        String name,
        String question,
        String about,
        List<Parameter> parameters,
        BiFunction<Analysis, Map<String, Object>, Result> answer) {}
