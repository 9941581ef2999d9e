package dev.jitlake.report;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The compilations that may be pooled: those of one runtime, configuration, compiler, tier and regime. */
record Group(
        @Nullable Object runtime,
        @Nullable Object configuration,
        @Nullable Object compiler,
        @Nullable Object tier,
        @Nullable Object tierName,
        @Nullable Object regime) {
    static final String CONFIGURATION = "configuration";

    /** The columns that every job with groups has. */
    static final List<String> COLUMNS = List.of("runtime", "compiler", "tier", "tier_name", "regime");

    static final Comparator<Group> TOP_TIER_FIRST = Comparator.comparing(group -> !group.isTopTier());

    private static final List<String> TOP_TIERS_OF_DOTNET = List.of("Tier1", "Tier1-OSR", "FullOpts");

    private static final Map<String, String> NAMES = Map.of(
            "hotspot", "HotSpot",
            "coreclr", ".NET",
            "openj9", "OpenJ9",
            "c1", "C1",
            "c2", "C2",
            "jvmci", "JVMCI",
            "c2 vs jvmci", "C2 vs JVMCI",
            "jvmci vs c2", "JVMCI vs C2",
            "ryujit", "RyuJIT",
            "testarossa", "Testarossa");

    static Group of(Line line) {
        return of(line, line.find(CONFIGURATION));
    }

    static Group ofAnyConfiguration(Line line) {
        return of(line, null);
    }

    private static Group of(Line line, @Nullable Object configuration) {
        return new Group(
                line.find("runtime"),
                configuration,
                line.find("compiler"),
                line.find("tier"),
                line.find("tier_name"),
                line.find("regime"));
    }

    /** Which clock timed a row and what was recording meanwhile; times compare only within one such text. */
    static String timing(Line line) {
        if (line.has("time_source") && line.is("instrumentation", line.text("time_source"))) {
            return line.text("time_source") + " times";
        }
        return line.has("time_source")
                ? line.text("time_source") + " times under "
                        + Objects.toString(line.get("instrumentation"), "unknown recording")
                : "";
    }

    boolean isDotnet() {
        return "coreclr".equals(runtime);
    }

    /** Whether its code is meant to stay. The lower tiers start fast or gather a profile. */
    boolean isTopTier() {
        if (isDotnet()) {
            return tierName != null && TOP_TIERS_OF_DOTNET.contains(tierName.toString());
        }
        // OpenJ9 leaves most methods at its level 2, warm.
        return "openj9".equals(runtime)
                ? tier instanceof Number level && level.intValue() >= 2
                : compiler != null && !"c1".equals(compiler);
    }

    String compilerName() {
        return nameOf(compiler, "(unknown compiler)");
    }

    /** What this runtime calls the input of its JIT. */
    String code() {
        return isDotnet() ? "IL" : "bytecode";
    }

    List<Line> in(Result result) {
        return result.lines().stream().filter(line -> of(line).equals(this)).toList();
    }

    /** As in "HotSpot C2, tier 4, natural, release=25". */
    String title() {
        String level = tierName != null ? ", " + tierName : tier != null ? ", tier " + tier : "";
        return nameOf(runtime, "Unknown runtime") + " " + compilerName() + level + ", "
                + Objects.toString(regime, "regime unknown")
                + (configuration == null ? "" : ", " + Text.visible(configuration.toString()));
    }

    static String nameOf(@Nullable Object key, String unknown) {
        return key == null ? unknown : NAMES.getOrDefault(key.toString(), key.toString());
    }
}
