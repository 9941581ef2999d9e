package dev.jitlake.ingest.benchmark.jmh;

import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.ResultKey;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.TraceReader;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.Ids;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** JMH's JSON results. They name no process and no time, so a file is known by its entries. */
public final class Jmh implements TraceReader {
    private static final String FORMAT = ResultKey.JMH;
    private static final Pattern OPENING = Pattern.compile("\\s*+\\[\\s*+\\{");
    private static final Pattern OWN_KEY = Pattern.compile("\"(jmhVersion|primaryMetric|measurementBatchSize)\"\\s*+:");

    @Override
    public List<Probe> probe(Source source, byte[] head) throws IOException {
        String start = IOUtils.toString(Lines.decode(new ByteArrayInputStream(head)));
        if (!OPENING.matcher(start).lookingAt() || !OWN_KEY.matcher(start).find()) {
            return List.of();
        }
        try (Content content = source.open()) {
            Entries entries = new Entries(content);
            List<String> digests = new ArrayList<>();
            for (Entry entry = entries.next(); entry != null; entry = entries.next()) {
                digests.add(Entries.digest(entry));
            }
            if (digests.isEmpty()) {
                throw new NothingCompleteException(FORMAT, "cut short before its first result ends");
            }
            String all = String.join("", digests);
            String identity = (entries.isCutShort() ? Probe.TENTATIVE : "") + "jmh/" + Ids.run(all);
            MatchKey key = new ResultKey(FORMAT, 0, 0, 0, digests.stream().map(ResultKey.Result::ofDigest).toList());
            return List.of(new Probe(FORMAT, key, null, identity, null, digests.size()));
        }
    }

    @Override
    public List<RunPlan> assemble(List<Trace> files) {
        return List.of(new JmhRun(files.stream()
                .sorted(Comparator.comparingInt((Trace file) -> -(Integer) Objects.requireNonNull(file.probe().detail()))
                        .thenComparing(file -> file.probe().identity().startsWith(Probe.TENTATIVE)))
                .toList()));
    }
}
