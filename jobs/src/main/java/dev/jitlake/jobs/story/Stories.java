package dev.jitlake.jobs.story;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The stories of many methods, a run at a time, so that memory follows the largest run and not the lake. */
public final class Stories {
    private Stories() {}

    /** The runs that have methods: the latest of each program and configuration first, and their repeats last. */
    public static List<Story.Run> runs(Analysis analysis) {
        return new Queries(analysis)
                .lines("runs").stream()
                        .map(row -> new Story.Run(row.text("run_id"), title(row)))
                        .toList();
    }

    private static String title(Line run) {
        String runtime = Stream.of(run.get("runtime"), run.get("runtime_version"))
                .filter(Objects::nonNull)
                .map(Object::toString)
                .collect(joining(" "));
        return Stream.of(run.get("program_id"), runtime, run.get("configuration"), run.get("instrumentation"))
                .map(part -> Objects.toString(part, ""))
                .filter(part -> !part.isEmpty() && !part.equals("run " + run.text("run_id")))
                .collect(joining(", "));
    }

    /**
     * Tells the stories of a run's methods, the most sampled first.
     *
     * @param ids the methods, or null for all
     */
    public static void each(
            Analysis analysis, Story.Run run, @Nullable Set<Long> ids, int entriesPerSection, Consumer<Story> reader) {
        Teller teller = new Teller(analysis, run, command -> command);
        for (Story.Method method : teller.methods()) {
            if (ids == null || ids.contains(method.id())) {
                reader.accept(teller.tell(method.id(), entriesPerSection));
            }
        }
    }
}
