package dev.jitlake.ingest.jmh;

import dev.jitlake.ingest.benchmark.JsonText;
import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.ResultKey;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.reader.TraceReader;
import dev.jitlake.schemas.Ids;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;

/** JMH's JSON results. They name no process and no time, so a file is known by its entries. */
public final class Jmh implements TraceReader {
    private static final String FORMAT = ResultKey.JMH;
    private static final Pattern OPENING = Pattern.compile("\\s*+\\[\\s*+\\{");
    private static final Pattern OWN_KEY = Pattern.compile("\"(jmhVersion|primaryMetric|measurementBatchSize)\"\\s*+:");

    @Override
    public List<Probe> probe(Source source, byte[] head) throws IOException {
        String start = JsonText.startOf(head);
        if (!OPENING.matcher(start).lookingAt() || !OWN_KEY.matcher(start).find()) {
            return List.of();
        }
        try (Content content = source.open()) {
            List<String> digests = new ArrayList<>();
            boolean isWhole = Entries.forEach(content, (number, entry, fault) -> digests.add(Entries.digest(entry)));
            if (digests.isEmpty()) {
                throw new NothingCompleteException(FORMAT, "cut short before its first result ends");
            }
            String all = String.join("", digests);
            String identity = (isWhole ? "" : Probe.TENTATIVE) + "jmh/" + Ids.run(all);
            MatchKey key = new ResultKey(
                    FORMAT,
                    0,
                    0,
                    0,
                    digests.stream().map(ResultKey.Result::ofDigest).toList());
            return List.of(new Probe(FORMAT, key, null, identity, null, digests.size()));
        }
    }

    @Override
    public List<RunPlan> assemble(List<Trace> files) {
        return List.of(new JmhRun(files.stream()
                .sorted(Comparator.comparingInt((Trace file) -> -JmhRun.casesOf(file))
                        .thenComparing(file -> file.probe().identity().startsWith(Probe.TENTATIVE)))
                .toList()));
    }
}
