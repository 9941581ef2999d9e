package dev.jitlake.jobs.learn;

import dev.jitlake.jobs.learn.Trials.Measurement;
import dev.jitlake.jobs.result.Result.Line;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The trials of one limit sweep or research file, whose columns are not all known before the inline. */
final class DumpedTrials {
    private static final String IL_BYTES = "ILSize";
    private static final String FORCE_INLINE = "IsForceInline";
    private static final String BUILT_IN = "ModelCodeSizeEstimate";

    /** Measured outcomes, the JIT's learned models, and its two estimates of the whole root after the inline. */
    private static final Pattern NO_INPUT =
            Pattern.compile("(?i).*(Delta|Pct|InstRetired|RootCall).*|Confidence|Model.*|SizeEstimate|TimeEstimate");

    /** What RyuJIT's policies print of a call before they inline it. */
    private static final Pattern OBSERVATION = Pattern.compile("(?i)ILSize|Maxstack|(Callsite)?Depth|HasSimd"
            + "|Callsite(Frequency|Weight)|(Arg[0-5]|Return)(Type|Size)|Call(ee|site)NativeSizeEstimate"
            + "|(Instruction|LoadStore|Block|(Arg|Local)(Access)?|(Int|Float)Constant|(Simple|Complex|Overflow)Math"
            + "|((Int|Float)(Array)?|(Ref|Struct)Array|(Static)?Field)(Load|Store)|StructOperation|ObjectModel"
            + "|LoadAddress|Throw|Return|Call)Count"
            + "|Is(ForceInline|(Instance|Class)Ctor|FromPromotableValueClass|MostlyLoadStore|SameThis)"
            + "|LooksLikeWrapperMethod|(Arg|Constant|ConstantArg)FeedsConstantTest|ArgFeedsRangeCheck"
            + "|CallerHasNew(Array|Obj)|Callee(DoesNotReturn|HasGCStruct)");

    private DumpedTrials() {}

    static Trials of(List<Line> lines) {
        List<Map<String, Double>> values =
                lines.stream().map(DumpedTrials::valuesOf).toList();
        // A column that some rows lack would need a made-up value there.
        List<String> columns = values.get(0).keySet().stream()
                .filter(name -> !isAmong(NO_INPUT, name))
                .filter(name -> values.stream().allMatch(row -> row.containsKey(name)))
                .sorted()
                .toList();
        // In a sweep, the JIT printed every column itself, and a changed JIT may observe more.
        boolean isResearchFile = lines.get(0).is("source", "research");
        List<String> unknown = columns.stream()
                .filter(name -> isResearchFile && !isAmong(OBSERVATION, name))
                .toList();
        List<String> inputs =
                columns.stream().filter(name -> !unknown.contains(name)).toList();
        boolean hasBenchmarks =
                lines.stream().map(line -> line.get("benchmark")).distinct().count() > 1;
        String foldsBy = hasBenchmarks ? "benchmark" : "root_token";
        List<Measurement> measurements = IntStream.range(0, lines.size())
                .mapToObj(at -> new Measurement(
                        values.get(at),
                        String.valueOf(lines.get(at).get(foldsBy)),
                        null,
                        lines.get(at).number("size_delta_bytes"),
                        values.get(at).getOrDefault(BUILT_IN, Double.NaN) / 10))
                .toList();
        String remark = unknown.isEmpty() ? null : "Left out as possible outcomes: " + String.join(", ", unknown) + ".";
        return new Trials(inputs, IL_BYTES, measurements, foldsBy, remark);
    }

    private static boolean isAmong(Pattern names, String name) {
        return names.matcher(name.replaceAll("[ _]", "")).matches();
    }

    private static Map<String, Double> valuesOf(Line line) {
        Map<String, Double> values = Trials.featuresOf(line);
        if (line.has("il_bytes")) {
            values.put(IL_BYTES, line.number("il_bytes"));
        }
        if (line.has("is_force_inline")) {
            values.put(FORCE_INLINE, line.isTrue("is_force_inline") ? 1.0 : 0.0);
        }
        return values;
    }
}
