package dev.jitlake.schemas;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What may be stored of a BenchmarkDotNet job: its knobs, its runtime's name, and the harness's own switches and numbers.
 * A digest stands for all else, so that two jobs stay apart.
 */
public final class BenchmarkJobs {
    private static final Set<String> SCALARS = Set.of(("Affinity AllowVeryLargeObjects AnalyzeLaunchVariance"
                    + " BuildConfiguration Concurrent CpuGroups EvaluateOverhead Force HeapAffinitizeMask HeapCount"
                    + " InvocationCount IsMutator IterationCount IterationTime LargeAddressAware LaunchCount"
                    + " MaxAbsoluteError MaxIterationCount MaxRelativeError MaxTargetIterationCount"
                    + " MaxWarmupIterationCount MemoryRandomization MinInvokeCount MinIterationCount MinIterationTime"
                    + " MinTargetIterationCount MinWarmupIterationCount NoAffinitize RemoveOutliers RetainVm Server"
                    + " TargetCount UnrollFactor WarmupCount")
            .split(" "));
    private static final Set<String> NAMES =
            Set.of("Jit", "OutlierMode", "Platform", "PowerPlanMode", "RunStrategy", "Runtime", "Toolchain");
    private static final Set<String> TEXTS = Set.of("Clock", "EngineFactory", "NuGetReferences");

    /** Lists with commas, of which the items that set a knob are kept. */
    public static final List<String> LISTS = List.of("Arguments", "EnvironmentVariables");

    private static final Pattern SCALAR =
            Pattern.compile("True|False|Debug|Release|-?[0-9][0-9.,E+-]*+(\\h?\\p{L}{1,2})?");
    private static final Pattern NAME = Pattern.compile("[\\w .\\\\/:+()-]{1,200}");
    private static final Pattern PROPERTY = Pattern.compile("[/-]p:(Tiered\\w+)=((?i:true|false))");
    private static final Map<String, String> KNOB_OF_PROPERTY = Map.of(
            "TieredCompilation", "TieredCompilation",
            "TieredCompilationQuickJit", "TC_QuickJit",
            "TieredCompilationQuickJitForLoops", "TC_QuickJitForLoops",
            "TieredPGO", "TieredPGO");
    private static final Pattern LIST_IN_LABEL =
            Pattern.compile("(?s)(?:^|\\(|, )(?:" + String.join("|", LISTS) + ")=(.*?)(?=, \\w+=|\\)?\\z)");

    private BenchmarkJobs() {}

    public static boolean isSetting(String name) {
        return SCALARS.contains(name) || NAMES.contains(name) || TEXTS.contains(name) || LISTS.contains(name);
    }

    /** An unknown name may itself be a piece of a variable's value, so all those become one setting, {@code Other}. */
    public static SortedMap<String, String> allowed(SortedMap<String, String> settings) {
        SortedMap<String, String> kept = new TreeMap<>();
        List<String> others = new ArrayList<>();
        settings.forEach((name, value) -> {
            boolean isPlain = (SCALARS.contains(name) && SCALAR.matcher(value).matches())
                    || (NAMES.contains(name) && NAME.matcher(value).matches());
            if (isSetting(name)) {
                kept.put(name, LISTS.contains(name) ? allowedItems(value) : isPlain ? value : Ids.digest(value));
            } else {
                others.add(name + "=" + value);
            }
        });
        if (!others.isEmpty()) {
            kept.put("Other", Ids.digest(String.join(", ", others)));
        }
        return kept;
    }

    /** The knobs that a job sets. A variable outranks a property of the build. */
    public static SortedMap<String, String> knobs(Map<String, String> settings) {
        SortedMap<String, String> knobs = new TreeMap<>();
        for (String list : LISTS) {
            for (String item : settings.getOrDefault(list, "").split(",", -1)) {
                Map.Entry<String, String> knob = knobOf(item);
                if (knob != null) {
                    knobs.put(knob.getKey(), knob.getValue());
                }
            }
        }
        return knobs;
    }

    /** Whether a value of {@code benchmarks.job} has an argument or a variable that is no knob. */
    public static boolean exposes(String label) {
        return LIST_IN_LABEL
                .matcher(label)
                .results()
                .anyMatch(list -> !allowedItems(list.group(1)).equals(list.group(1)));
    }

    private static String allowedItems(String list) {
        List<String> kept = new ArrayList<>();
        List<String> others = new ArrayList<>();
        for (String item : list.split(",", -1)) {
            Map.Entry<String, String> knob = knobOf(item);
            if (knob == null) {
                others.add(item);
            } else {
                boolean hasPath = knob.getValue().startsWith("#");
                kept.add(hasPath ? item.substring(0, item.indexOf('=') + 1) + knob.getValue() : item);
            }
        }
        if (!others.isEmpty()) {
            kept.add(Ids.digest(String.join(",", others)));
        }
        return String.join(",", kept);
    }

    private static Map.@Nullable Entry<String, String> knobOf(String item) {
        Matcher property = PROPERTY.matcher(item);
        if (property.matches()) {
            String knob = KNOB_OF_PROPERTY.get(property.group(1));
            return knob == null ? null : Map.entry(knob, property.group(2).equalsIgnoreCase("true") ? "1" : "0");
        }
        int equals = item.indexOf('=');
        return equals < 0 ? null : Knobs.ofVariable(item.substring(0, equals), item.substring(equals + 1));
    }
}
