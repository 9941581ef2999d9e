package dev.jitlake.jobs.session;

import dev.jitlake.jobs.result.AnswerColumns;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.views.Parameter;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * One question to a lake, answered with one table.
 *
 * @param about how to read the table, in Markdown; may be empty
 * @param choosesMethods whether it applies {@code include} and {@code exclude} itself, by the view
 *     {@code left_out_methods}, and so wants its tables whole
 * @param shows the columns for a terminal
 * @param answer is given a checked value for each parameter; {@link Analysis#run} is the way to call it
 */
public record Job(
        String name,
        String question,
        String about,
        List<Parameter> parameters,
        boolean choosesMethods,
        AnswerColumns shows,
        BiFunction<Analysis, Map<String, Object>, Result> answer) {
    public Job(
            String name,
            String question,
            String about,
            List<Parameter> parameters,
            boolean choosesMethods,
            BiFunction<Analysis, Map<String, Object>, Result> answer) {
        this(name, question, about, parameters, choosesMethods, AnswerColumns.ALL, answer);
    }

    public Job(
            String name,
            String question,
            String about,
            List<Parameter> parameters,
            BiFunction<Analysis, Map<String, Object>, Result> answer) {
        this(name, question, about, parameters, false, answer);
    }

    /** This job with what a SQL job says in its header lines {@code shows} and {@code groups}. */
    public Job showing(String columns, String groups) {
        return new Job(name, question, about, parameters, choosesMethods, AnswerColumns.of(columns, groups), answer);
    }
}
