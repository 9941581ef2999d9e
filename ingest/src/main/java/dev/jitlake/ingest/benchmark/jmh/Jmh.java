package dev.jitlake.ingest.benchmark.jmh;

import dev.jitlake.ingest.trace.Content;
import dev.jitlake.ingest.trace.Family;
import dev.jitlake.ingest.trace.Lines;
import dev.jitlake.ingest.trace.NothingCompleteException;
import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.RunPlan;
import dev.jitlake.ingest.trace.Source;
import dev.jitlake.ingest.trace.Trace;
import dev.jitlake.schemas.Ids;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;

/** JMH's JSON results. They name no process and no time, so a file is known by its entries. */
public final class Jmh implements Family {
    private static final String FORMAT = "jmh-json";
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
            return List.of(new Probe(FORMAT, "jmh/" + digests.get(0), null, identity, null, all));
        }
    }

    @Override
    public List<RunPlan> assemble(List<Trace> related) {
        List<Trace> fullestFirst = new ArrayList<>(related);
        fullestFirst.sort(Comparator.comparing(Jmh::isCut)
                .thenComparing(trace -> -digestsOf(trace).length()));
        List<List<Trace>> runs = new ArrayList<>();
        for (Trace trace : fullestFirst) {
            runs.stream()
                    .filter(run -> isCut(trace) && digestsOf(run.get(0)).startsWith(digestsOf(trace)))
                    .findFirst()
                    .ifPresentOrElse(run -> run.add(trace), () -> runs.add(new ArrayList<>(List.of(trace))));
        }
        return runs.stream().<RunPlan>map(JmhRun::new).toList();
    }

    private static boolean isCut(Trace trace) {
        return trace.probe().identity().startsWith(Probe.TENTATIVE);
    }

    private static String digestsOf(Trace trace) {
        return String.valueOf(trace.probe().detail());
    }
}
