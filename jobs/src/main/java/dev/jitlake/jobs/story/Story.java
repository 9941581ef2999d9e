package dev.jitlake.jobs.story;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One method in one run, in the order of reading. Every text is plain, and may hold names from the trace.
 *
 * @param summary its size, where it ended up and its share of the samples
 * @param share of the run's CPU samples, those in its own bytecode; null if the run has none
 * @param findings what is wrong, the weightiest first
 * @param sections the evidence; none is empty
 * @param unknown what the trace cannot tell, which is the same for all methods of a run
 */
public record Story(
        Run run,
        Method method,
        String summary,
        @Nullable Double share,
        List<Finding> findings,
        List<Section> sections,
        List<String> unknown) {

    /** A run, with its program, runtime and configuration in words. */
    public record Run(String id, String title) {}

    /** A method by its {@code method_id} and {@code full_name}. Texts call it by its label, which has no namespace. */
    public record Method(long id, String name, @Nullable String signature, String label) {}

    /** Something wrong, and what to try, the most promising first. */
    public record Finding(Entry what, List<Step> next) {}

    /** Its command is a line or a VM's option, quoted for a shell, and null for a change in the code. */
    public record Step(String text, @Nullable String command) {}

    /**
     * One kind of evidence.
     *
     * @param name a word for programs, such as {@code refused}
     * @param entries the most telling of its {@code total} entries
     * @param command prints them all
     */
    public record Section(String name, String title, List<Entry> entries, int total, String command) {}

    /**
     * One line of a story.
     *
     * @param kind what it is about, for programs: {@code megamorphic}, {@code compilation}, ...
     * @param lead a time or a source line, to stand in a column before the text; may be empty
     * @param named the methods whose labels are in the text
     * @param compileId the compilation whose tree shows it
     * @param facts the text's names and numbers, by column; an unknown one is absent
     */
    public record Entry(
            String kind,
            String lead,
            String text,
            List<Method> named,
            @Nullable Long compileId,
            Map<String, Object> facts) {}
}
