package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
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
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The richest export of a launch, followed by those that hold no more. */
record JmhRun(List<Trace> traces) implements RunPlan {
    private static final int MAX_NAMED = 3;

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
        Consumer<Entry> describe = entry -> {
            Map<String, String> given = entry.settings(file.source().setting().compilerFiles());
            settings.add(given);
            configurations.add(entry.configuration(given));
            runtimes.add(entry.runtime());
            versions.add(entry.vmVersion());
        };
        if (file.probe().detail() instanceof Launch launch) {
            writeText(file, launch, sink, describe);
        } else {
            writeJson(file, sink, describe);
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

    private static void writeJson(Trace file, RowSink sink, Consumer<Entry> describe) throws IOException {
        try (Content content = file.open()) {
            boolean isWhole = Entries.forEach(content, (number, entry, fault) -> {
                new CaseRows(number, entry, fault).write(sink);
                describe.accept(entry);
            });
            if (!isWhole) {
                int cases = casesOf(file);
                file.partial("result " + (cases + 1) + ": cut short; kept the " + cases + " before it");
            }
        }
    }

    private static void writeText(Trace file, Launch launch, RowSink sink, Consumer<Entry> describe)
            throws IOException {
        int number = 0;
        for (PrintedCase printed : launch.cases()) {
            Entry entry = printed.entry();
            new CaseRows(++number, entry, cause -> new CorruptTraceException(file.source(), printed.benchmark, cause))
                    .asPrinted(printed)
                    .write(sink);
            describe.accept(entry);
        }
        launch.losses.stream().limit(MAX_NAMED).forEach(file::partial);
        launch.failed().stream()
                .limit(MAX_NAMED)
                .forEach(name -> file.remark("left out a case of " + name + " that has no result"));
        file.hash(); // That notes a compressed stream that is cut short.
    }

    /** How many whole results the probe has found. */
    static int casesOf(Trace file) {
        Object detail = Objects.requireNonNull(file.probe().detail());
        return detail instanceof Launch launch ? launch.cases().size() : (Integer) detail;
    }

    /** With {@code @Fork(jvm = ...)} the cases of one file can differ. */
    private static @Nullable String only(Set<@Nullable String> values) {
        return values.size() == 1 ? values.iterator().next() : null;
    }
}
