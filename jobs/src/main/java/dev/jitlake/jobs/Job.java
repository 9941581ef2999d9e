package dev.jitlake.jobs;

import java.util.List;
import java.util.Map;

/** One question to a lake, answered with one table. */
public interface Job {
    String name();

    String question();

    /** How to read the table, in Markdown; may be empty. */
    String about();

    List<Parameter> parameters();

    /** Answers the question, given a checked value for each parameter. {@link Analysis#run} is the way to call it. */
    Answer answer(Analysis analysis, Map<String, Object> values);
}
