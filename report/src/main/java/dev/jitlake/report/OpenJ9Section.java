package dev.jitlake.report;

import dev.jitlake.jobs.result.Note;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** OpenJ9's optimisation levels, and the traffic of a JITServer. */
final class OpenJ9Section {
    private OpenJ9Section() {}

    static Optional<Section> of(Facts facts) {
        if (!facts.hasRuntime("openj9")) {
            return Optional.empty();
        }
        List<JobTable> tables = Stream.of("levels", "jitserver-messages")
                .filter(job -> !facts.job(job).lines().isEmpty())
                .map(job -> JobTable.of(facts, job))
                .toList();
        return tables.isEmpty()
                ? Optional.empty()
                : Optional.of(new Section(
                        "openj9",
                        "OpenJ9",
                        "OpenJ9's levels and JITServer",
                        "What was compiled at each optimisation level, locally and on a server.",
                        List.of(),
                        List.of(),
                        tables,
                        List.of(Note.of(
                                "no-refusals",
                                "OpenJ9 prints no refusals, so its inlines are in no count of decisions and in no rate;"
                                        + " the job levels counts them."))));
    }
}
