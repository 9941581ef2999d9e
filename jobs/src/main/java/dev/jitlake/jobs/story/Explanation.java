package dev.jitlake.jobs.story;

import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.story.Story.Entry;
import dev.jitlake.jobs.story.Story.Finding;
import dev.jitlake.jobs.story.Story.Section;
import dev.jitlake.jobs.story.Story.Step;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code jitlake explain} shows: the story of the method that a name most likely means. It outlives its lake. */
public final class Explanation {
    private static final List<String> COLUMNS = List.of("""
            section place kind text command site_method source_file line call_offset callee root compile_id compiler tier
            tier_name regime status is_osr started_ns ended_ns fate code_bytes reason flag bytes_over morphism receivers
            type_name n call_count samples sampled_bytes first_ns last_ns method signature method_id run_id""".split("\\s+"));

    private final Teller teller;
    private final long method;
    private final List<Note> notes;

    private Explanation(Teller teller, long method, List<Note> notes) {
        this.teller = teller;
        this.method = method;
        this.notes = notes;
    }

    /**
     * Explains a method.
     *
     * @param method a full name or its end, which may go on with the start of a signature; {@code *} stands for any text
     * @param id its {@code method_id}, if the name is not enough
     * @param onThisLake adds to a printed command what it needs to find the lake
     */
    public static Explanation of(
            Analysis analysis, String method, @Nullable Long id, UnaryOperator<String> onThisLake) {
        Choice choice = Choice.of(analysis, method, id);
        List<Note> notes = new ArrayList<>(choice.notes());
        notes.addAll(analysis.overRuns(Set.of(choice.run().id()), () -> new Queries(analysis).notes("compilations")));
        return new Explanation(new Teller(analysis, choice.run(), onThisLake), choice.method(), List.copyOf(notes));
    }

    /** What else the name could mean, and what the run lacks. */
    public List<Note> notes() {
        return notes;
    }

    /** The story, cut so that it fits one screen together with its notes. */
    public String screen() {
        return Screen.fitted(most -> teller.tell(method, most), Note.texts(notes));
    }

    /** The whole story. */
    public String text() {
        return Screen.whole(teller.tell(method, Integer.MAX_VALUE));
    }

    /** The whole story as one row for each sentence, with its names and numbers in columns. */
    public Result table() {
        Story story = teller.tell(method, Integer.MAX_VALUE);
        List<Line> lines = new ArrayList<>();
        lines.add(line(story, "summary", 1, plain("summary", story.summary(), null)));
        int place = 0;
        for (Finding finding : story.findings()) {
            lines.add(line(story, "findings", ++place, finding.what()));
            for (Step step : finding.next()) {
                lines.add(line(story, "findings", place, plain("next", step.text(), step.command())));
            }
        }
        for (Section section : story.sections()) {
            place = 0;
            for (Entry entry : section.entries()) {
                lines.add(line(story, section.name(), ++place, entry));
            }
        }
        Stream<Note> unknown = story.unknown().stream().map(text -> Note.of("blind-spot", text));
        return new Result(COLUMNS, lines, Stream.concat(unknown, notes.stream()).toList());
    }

    private static Entry plain(String kind, String text, @Nullable String command) {
        return new Entry(kind, "", text, List.of(), null, command == null ? Map.of() : Map.of("command", command));
    }

    private static Line line(Story story, String section, long place, Entry entry) {
        Map<String, @Nullable Object> values = new HashMap<>(entry.facts());
        values.put("section", section);
        values.put("place", place);
        values.put("kind", entry.kind());
        values.put("text", entry.text());
        values.put("compile_id", entry.compileId());
        values.put("method", story.method().name());
        values.put("signature", story.method().signature());
        values.put("method_id", story.method().id());
        values.put("run_id", story.run().id());
        return new Line(
                COLUMNS, COLUMNS.stream().<@Nullable Object>map(values::get).toList());
    }
}
