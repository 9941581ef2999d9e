package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A result file, followed by those that hold only a part of it. */
record JmhRun(List<Trace> traces) implements RunPlan {
    @Override
    public String runId() {
        return Ids.run(traces.get(0).probe().identity());
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        Trace file = traces.get(0);
        Set<@Nullable String> runtimes = new HashSet<>();
        Set<@Nullable String> versions = new HashSet<>();
        Set<Map<String, String>> settings = new HashSet<>();
        Set<Map<String, String>> configurations = new HashSet<>();
        try (Content content = file.open()) {
            boolean isWhole = Entries.forEach(content, (number, entry, fault) -> {
                new CaseRows(number, entry, fault).write(sink);
                Map<String, String> given =
                        entry.settings(file.source().setting().compilerFiles());
                settings.add(given);
                configurations.add(entry.configuration(given));
                runtimes.add(entry.runtime());
                versions.add(entry.vmVersion());
            });
            if (!isWhole) {
                int cases = casesOf(file);
                file.partial("result " + (cases + 1) + ": cut short; kept the " + cases + " before it");
            }
        }
        for (Trace copy : traces.subList(1, traces.size())) {
            copy.remark("holds only results that " + file.source().name() + " has too");
        }
        RunRow run = new RunRow(RunKind.RESULTS, only(runtimes), labels, Configuration.ofCases(settings));
        run.jitSettings = Configuration.ofCases(configurations);
        run.runtimeVersion = only(versions);
        run.complete = !file.isPartial();
        return run;
    }

    /** How many whole results the probe has found. */
    static int casesOf(Trace file) {
        return (Integer) Objects.requireNonNull(file.probe().detail());
    }

    /** With {@code @Fork(jvm = ...)} the cases of one file can differ. */
    private static @Nullable String only(Set<@Nullable String> values) {
        return values.size() == 1 ? values.iterator().next() : null;
    }
}
