package dev.jitlake.jobs.learn;

import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** The measured inlines of one sweep or research file, as vectors of what the inliner knew before each. */
final class Trials {
    static final String IL_BYTES = "ILSize";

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

    /**
     * An inline.
     *
     * @param vector its position among the distinct input vectors
     * @param group what it shares a fold with
     * @param estimate RyuJIT's own, or NaN
     */
    record Trial(int vector, String group, double change, double estimate) {}

    final List<String> inputs;

    /** The columns that someone added to a research file. Any may have been measured after the inline. */
    final List<String> unknown;

    final List<double[]> vectors = new ArrayList<>();
    final List<Trial> all = new ArrayList<>();
    final String foldsBy;

    Trials(List<Line> lines) {
        List<Map<String, Double>> values = lines.stream().map(Trials::valuesOf).toList();
        // A column that some rows lack would need a made-up value there.
        List<String> columns = values.get(0).keySet().stream()
                .filter(name -> !isAmong(NO_INPUT, name))
                .filter(name -> values.stream().allMatch(row -> row.containsKey(name)))
                .sorted()
                .toList();
        // In a sweep, the JIT printed every column itself, and a changed JIT may observe more.
        boolean isResearchFile = lines.get(0).has("run_id");
        unknown = columns.stream()
                .filter(name -> isResearchFile && !isAmong(OBSERVATION, name))
                .toList();
        inputs = columns.stream().filter(name -> !unknown.contains(name)).toList();
        boolean hasBenchmarks =
                lines.stream().map(line -> line.get("benchmark")).distinct().count() > 1;
        foldsBy = hasBenchmarks ? "benchmark" : "root_token";
        Map<List<Double>, Integer> positions = new HashMap<>();
        for (int i = 0; i < lines.size(); i++) {
            List<Double> vector = inputs.stream().map(values.get(i)::get).toList();
            int position = positions.computeIfAbsent(vector, unused -> vectors.size());
            if (position == vectors.size()) {
                vectors.add(vector.stream().mapToDouble(Double::doubleValue).toArray());
            }
            Line line = lines.get(i);
            double estimate = values.get(i).getOrDefault(BUILT_IN, Double.NaN) / 10;
            all.add(new Trial(position, String.valueOf(line.get(foldsBy)), line.number("size_delta_bytes"), estimate));
        }
    }

    private static boolean isAmong(Pattern names, String name) {
        return names.matcher(name.replaceAll("[ _]", "")).matches();
    }

    private static Map<String, Double> valuesOf(Line line) {
        Map<String, Double> values = new HashMap<>();
        if (line.get("features") instanceof Map<?, ?> features) {
            features.forEach((name, value) -> {
                if (value instanceof Number number) {
                    values.put(String.valueOf(name), number.doubleValue());
                }
            });
        }
        if (line.has("il_bytes")) {
            values.put(IL_BYTES, line.number("il_bytes"));
        }
        if (line.has("is_force_inline")) {
            values.put(FORCE_INLINE, line.isTrue("is_force_inline") ? 1.0 : 0.0);
        }
        return values;
    }

    List<String> groups() {
        return all.stream().map(Trial::group).distinct().sorted().toList();
    }
}
