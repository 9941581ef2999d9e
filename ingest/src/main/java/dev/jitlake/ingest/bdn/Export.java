package dev.jitlake.ingest.bdn;

import static java.util.Objects.requireNonNullElse;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.ingest.benchmark.Modality;
import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.ResultKey;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Probe;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one file, or one of its tables, says about a run. */
final class Export {
    private static final int MAX_CASES = 100_000;
    private static final Pattern EARLY_VERSION = Pattern.compile("0\\.([0-9]|1[01]|12\\.0)\\b.*");

    Format format;
    final List<Case> cases = new ArrayList<>();

    /** Where and how the file is cut short or damaged. */
    final List<String> losses = new ArrayList<>();

    final List<String> remarks = new ArrayList<>();

    /** BenchmarkDotNet's. */
    @Nullable
    String version;

    /** Set by a log that shows its age only in its punctuation. */
    boolean looksEarly;

    /** Set by a log that begins, or ends, within its run. */
    boolean lacksStart;

    boolean lacksEnd;

    /** Where its share of a file with several tables begins. */
    long firstLine = 1;

    Export(Format format) {
        this.format = format;
    }

    /** @param fault names the case's place in a message */
    void add(Case one, Function<String, CorruptTraceException> fault) throws CorruptTraceException {
        if (cases.size() == MAX_CASES) {
            throw fault.apply("more than " + MAX_CASES + " cases, the limit");
        }
        one.format = format;
        cases.add(one);
    }

    /** The edition of the MValue that the writer of this export computed. */
    Modality modality() {
        boolean isEarly =
                version == null ? looksEarly : EARLY_VERSION.matcher(version).matches();
        return isEarly ? Modality.EARLY : Modality.CURRENT;
    }

    List<Case> measured() {
        return Case.measured(cases);
    }

    MatchKey key() {
        List<Case> measured = measured();
        List<Case> backwards = new ArrayList<>(measured);
        Collections.reverse(backwards);
        return new ResultKey(
                format.text,
                Objects.hashCode(version),
                lacksStart ? ofFirstClass(measured) : 0,
                lacksEnd ? ofFirstClass(backwards) : 0,
                measured.stream().map(Case::result).toList());
    }

    private static int ofFirstClass(List<Case> cases) {
        return (int)
                cases.stream().takeWhile(one -> one.isOfSameClass(cases.get(0))).count();
    }

    /** Comes from what was read, so that separators and line ends do not change it. A log changes it as it grows. */
    String identity() {
        HashStream64 hash = Hashing.xxh3_64().hashStream().putString(String.valueOf(version));
        for (Case one : cases) {
            Stream.of(one.type, one.method, one.job.label(true), one.params)
                    .forEach(part -> hash.putString(String.valueOf(part)));
            Stream.of(Metric.MEAN, Metric.ERROR, Metric.STDDEV, Metric.ALLOCATED)
                    .forEach(metric -> hash.putDouble(requireNonNullElse(one.value(metric), -1.0)));
            Stream.of(Metric.METHODS_JITTED, Metric.METHODS_TIERED, Metric.JIT_ALLOCATED, Metric.CODE_SIZE)
                    .forEach(metric -> hash.putLong(requireNonNullElse(one.count(metric), -1L)));
        }
        return Probe.TENTATIVE + format.text + "/" + HexFormat.of().toHexDigits(hash.getAsLong());
    }
}
