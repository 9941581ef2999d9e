package dev.jitlake.schemas;

import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The knobs of .NET that steer its JIT. They are named without their prefix, and their numbers are in decimal. */
public final class Knobs {
    private static final Pattern STEERING = Pattern.compile(
            "(Jit|AltJit|Tiered|TC_|OSR_|ReadyToRun)\\w*|ZapDisable|MaxVectorTBitWidth|PreferredVectorBitWidth"
                    + "|Enable(HWIntrinsic|AES|AVX\\w*|APX\\w*|Arm64\\w+|BMI[12]|FMA|GFNI|LZCNT|MOVBE|V?PCLMULQDQ|POPCNT|SSS?E\\w*"
                    + "|VAES|X86Serialize|Embedded\\w+|IncompleteISAClass|MultiRegLocals|EHWriteThru|WriteXorExecute)");
    private static final Pattern RECORDING =
            Pattern.compile("Disasm|Dump|Print|StdOut|TimeLog|LogFile|Report|JitOrder|MemStats|Telemetry");

    /** These take a file's name or a set of methods. All others take a number. */
    private static final Set<String> TEXTS = Set.of(
            "JitName",
            "JitPath",
            "AltJit",
            "AltJitName",
            "AltJitPath",
            "JitInlineReplayFile",
            "JitStressModeNames",
            "JitMinOptsName",
            "ReadyToRun_ExcludeList");

    /** The runtime reads these in decimal, and all others in hexadecimal. */
    private static final Set<String> DECIMAL = Set.of("MaxVectorTBitWidth", "PreferredVectorBitWidth");

    private static final Pattern VARIABLE = Pattern.compile("(?i:DOTNET|COMPlus)_(\\w+)");

    /** @param since the first release that has this default; 0 for all */
    private record Default(int since, String value) {}

    private static final Map<String, Default> DEFAULTS = Map.ofEntries(
            Map.entry("TieredCompilation", new Default(0, "1")),
            Map.entry("TieredPGO", new Default(8, "1")),
            Map.entry("ReadyToRun", new Default(0, "1")),
            Map.entry("TC_QuickJit", new Default(0, "1")),
            Map.entry("TC_QuickJitForLoops", new Default(7, "1")),
            Map.entry("TC_OnStackReplacement", new Default(7, "1")),
            Map.entry("TC_CallCountThreshold", new Default(0, "30")),
            Map.entry("EnableHWIntrinsic", new Default(0, "1")),
            Map.entry("JitMinOpts", new Default(0, "0")),
            Map.entry("JitNoInline", new Default(0, "0")),
            Map.entry("JitAggressiveInlining", new Default(0, "0")),
            Map.entry("JitInlinePolicyModel", new Default(0, "0")),
            Map.entry("JitInlinePolicyProfile", new Default(0, "0")),
            Map.entry("JitInlineBudget", new Default(10, "22")),
            Map.entry("JitExtDefaultPolicy", new Default(6, "1")),
            Map.entry("JitExtDefaultPolicyMaxIL", new Default(6, "128")),
            Map.entry("JitExtDefaultPolicyMaxILProf", new Default(6, "1024")),
            Map.entry("JitExtDefaultPolicyMaxILRoot", new Default(10, "256")),
            Map.entry("JitExtDefaultPolicyMaxBB", new Default(6, "7")));

    private Knobs() {}

    /** In the latest release, for a knob whose default is declared here. */
    public static String defaultOf(String name) {
        return Objects.requireNonNull(DEFAULTS.get(name), name).value;
    }

    public static boolean steers(String name) {
        return STEERING.matcher(name).matches() && !RECORDING.matcher(name).find();
    }

    /** The knob that an environment variable sets. Null if it is none that steers the JIT, or the value is none of its. */
    public static Map.@Nullable Entry<String, String> ofVariable(String variable, String value) {
        Matcher prefixed = VARIABLE.matcher(variable);
        if (!prefixed.matches()) {
            return null;
        }
        String name = prefixed.group(1);
        boolean isHexadecimal = !TEXTS.contains(name) && !DECIMAL.contains(name);
        String canonical = canonical(name, isHexadecimal ? "0x" + value.replaceFirst("^0[xX]", "") : value);
        return canonical == null ? null : Map.entry(name, canonical);
    }

    /** Those of some names and values that are knobs which steer the JIT, and so may be stored. */
    public static SortedMap<String, String> among(Map<String, String> settings) {
        SortedMap<String, String> knobs = new TreeMap<>();
        settings.forEach((name, given) -> {
            String value = canonical(name, given);
            if (value != null) {
                knobs.put(name, value);
            }
        });
        return knobs;
    }

    static SortedMap<String, String> steering(Map<String, String> settings, @Nullable Integer release) {
        SortedMap<String, String> knobs = among(settings);
        DEFAULTS.forEach((name, usual) -> {
            if (usual.since <= (release == null ? 0 : release)) {
                knobs.remove(name, usual.value);
            }
        });
        return knobs;
    }

    private static @Nullable String canonical(String name, String value) {
        String text = value.toLowerCase(Locale.ROOT);
        if (!steers(name)) {
            return null;
        } else if (TEXTS.contains(name)) {
            return value.matches("[\\w .*:;#-]+") ? value : Ids.digest(value);
        } else if (text.equals("true") || text.equals("false")) {
            return text.equals("true") ? "1" : "0";
        } else if (text.matches("0x[0-9a-f]{1,8}")) {
            return Integer.toString(Integer.parseUnsignedInt(text.substring(2), 16));
        }
        // A knob has 32 bits, so ffffffff and -1 are one value.
        return text.matches("[+-]?[0-9]{1,10}") ? Integer.toString((int) Long.parseLong(text)) : null;
    }
}
