package dev.jitlake.schemas;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Which of HotSpot's flags may be stored, which of them steer the JIT, and how their values are spelled. */
public final class HotSpotFlags {
    /** What all CompileCommands say about compiling, wherever they came from. */
    public static final String COMMANDS = "CompileCommand";

    /** What the directives file says about compiling. */
    public static final String DIRECTIVES = "CompilerDirectives";

    /** The prefix under which Graal's options, which are system properties, count as flags. */
    public static final String GRAAL = "graal.";

    /** The flags whose value is worth storing even if nobody set it. */
    private static final Pattern LISTED = Pattern.compile(
            "Inlin|Tier|Compil|^C1|^CICompiler|NodeLimit|TrivialSize|MethodLimit|HugeMethod|TypeProfile|TypeSpeculation"
                    + "|EscapeAnalysis$|^Eliminate|Unroll|SuperWord|MaxVectorSize|StringConcat|CodeCacheSize|OnStackReplace"
                    + "|JVMCI|^Use(CHA|AVX|SSE|Interpreter|CompressedOops|CompactObjectHeaders|[A-Za-z0-9]{1,10}GC)$|^WhiteBoxAPI$");

    /** The families of the others that steer. {@code flags.tsv} names many more, one by one. */
    private static final Pattern STEERING = Pattern.compile(
            "Intrinsic|Vector|Loop|^Opto|^Optimize|CodeCache|CodeHeapSize|^AllocatePrefetch|AVX|RTM|Alignment$|^Stress"
                    + "|Instructions?$|^Use(AES|APX|CLMUL|FMA|GraalJIT|LSE|SHA|SVE|SIMD\\w+|X[Mm][Mm]\\w+|Unaligned\\w+)$"
                    + "|^AOT(Replay|Record)Training$|^ConditionalMoveLimit$|^Special|CardMarks?$|^Use(DivMod|FPUForSpilling)$");

    /** The options of Graal's inliner, and of the optimizations that shape the graphs whose nodes it counts. */
    private static final Pattern STEERING_GRAAL = Pattern.compile(
            "Inlin|Intrinsi|MaximumDesiredSize|LowLevelGraphSize|CompilerConfiguration|\\.Opt[A-Z]|Loop|Unroll|Peel"
                    + "|Escape|Vector|Duplication|ConditionalElimination|NeverExecutedCode|TypeCheck|ExceptionProbability");

    private static final Pattern RECORDING = Pattern.compile(
            "Print|Trace(?!InFastThrow)|Verify|Dump|Debug|Abort|Inject|Replay(?!Training)|Priority|ThreadStack|(^|\\.)Log"
                    + "|EventLog|\\.Show|^WhiteBoxAPI$|^CompilerDirectivesLimit$|^Compile(CommandFile|Only)$|DirectivesFile$");

    /** Unless it is known that they were set, these are taken as the machine's choice. */
    private static final Pattern ERGONOMIC = Pattern.compile(
            "CICompilerCount\\w*|\\w*CodeCacheSize|\\w*CodeHeapSize|SegmentedCodeCache|Use(AVX|SSE|SVE|CompressedOops)"
                    + "|MaxVectorSize|Use(Serial|G1|ParallelOld|ParNew)GC");

    /** The flags that {@code CompileThresholdScaling} changes. */
    private static final Pattern SCALED = Pattern.compile("CompileThreshold|Tier[0-9]+\\w*(Threshold|NotifyFreqLog)");

    /** Only a list of all flags has these together. */
    private static final List<String> NEVER_SET = List.of("UseCompiler", "TieredRateUpdateMaxTime", "Tier3DelayOn");

    private static final Map<String, String> IMPLIED_BY_XCOMP = Map.of(
            "BackgroundCompilation", "false",
            "ClipInlining", "false",
            "Tier3InvokeNotifyFreqLog", "0",
            "Tier4InvocationThreshold", "0");
    private static final Map<String, String> IMPLIED_BY_XINT =
            Map.of("TieredCompilation", "false", "UseLoopCounter", "false", "UseOnStackReplacement", "false");

    private static final Pattern INTRINSICS = Pattern.compile("[+-]?_\\w++(?:,[+-]?_\\w++)*+");
    private static final Map<String, Pattern> TEXTS = Map.of(
            "CompilationMode",
            Pattern.compile("default|normal|quick-only|high-only|high-only-quick-internal"),
            "DisableIntrinsic",
            INTRINSICS,
            "ControlIntrinsic",
            INTRINSICS,
            "graal.CompilerConfiguration",
            Pattern.compile("economy|community|enterprise"));

    /** The VM reads 010 as ten. */
    private static final Pattern INTEGER = Pattern.compile("(-?)(?:0x([0-9a-f]{1,16})|([0-9]{1,20}))([kmgt]?)");

    private static final Pattern DECIMAL =
            Pattern.compile("-?([0-9]{1,20}\\.?[0-9]{0,30}|\\.[0-9]{1,30})(e[+-]?[0-9]{1,2})?");

    private static final Pattern COLLECTOR = Pattern.compile("Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC");

    /** More than a VM has. Every run of a corpus asks about the same ones. */
    private static final int REMEMBERED_NAMES = 5000;

    private static final Map<String, Boolean> IS_LISTED = new ConcurrentHashMap<>();
    private static final Map<String, Boolean> STEERS = new ConcurrentHashMap<>();

    private HotSpotFlags() {}

    private static boolean remembered(Map<String, Boolean> known, String name, Predicate<String> test) {
        return known.size() < REMEMBERED_NAMES ? known.computeIfAbsent(name, test::test) : test.test(name);
    }

    /** Whether {@code runs.flags} has a flag's value from a recording even if it was not set. */
    public static boolean isListed(String name) {
        return remembered(IS_LISTED, name, HotSpotFlags::matchesListed);
    }

    private static boolean matchesListed(String name) {
        return !name.startsWith(GRAAL)
                && LISTED.matcher(name).find()
                && !name.contains("Stress")
                && (name.equals("WhiteBoxAPI") || !RECORDING.matcher(name).find());
    }

    /** Whether setting a flag can change what is compiled, when, or into which code. */
    public static boolean steers(String name) {
        return remembered(STEERS, name, HotSpotFlags::matchesSteering);
    }

    private static boolean matchesSteering(String name) {
        boolean isOfJit = name.startsWith(GRAAL)
                ? STEERING_GRAAL.matcher(name).find()
                : FlagDefaults.knows(name)
                        || LISTED.matcher(name).find()
                        || STEERING.matcher(name).find();
        return isOfJit && !RECORDING.matcher(name).find();
    }

    public static boolean isErgonomic(String name) {
        return ERGONOMIC.matcher(name).matches();
    }

    /** A value as the VM understands it. Null unless it is a switch, a number or a word of that flag: a text may be a secret. */
    public static @Nullable String canonical(String name, String value) {
        Pattern words = TEXTS.get(name);
        if (words != null) {
            String list = String.join(",", value.strip().split("[,\\s]+"));
            return words.matcher(list).matches() ? list : null;
        }
        String text = value.toLowerCase(Locale.ROOT);
        Matcher integer = INTEGER.matcher(text);
        if (integer.matches()) {
            BigInteger number = integer.group(2) != null
                    ? new BigInteger(integer.group(1) + integer.group(2), 16)
                    : new BigInteger(integer.group(1) + integer.group(3));
            int shift = integer.group(4).isEmpty() ? 0 : 10 * ("kmgt".indexOf(integer.group(4)) + 1);
            return number.shiftLeft(shift).toString();
        } else if (DECIMAL.matcher(text).matches()) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text.equals("true") || text.equals("false") ? text : null;
    }

    /** Those of the flags that were set which steer and are not known to be at their default. */
    static SortedMap<String, String> steering(Map<String, String> set, @Nullable Integer jdk) {
        SortedMap<String, String> flags = new TreeMap<>();
        set.forEach((name, given) -> {
            String value = name.equals(COMMANDS) || name.equals(DIRECTIVES) ? given : canonical(name, given);
            if (value != null && steers(name)) {
                flags.put(name, value);
            }
        });
        Map<String, String> all = Map.copyOf(flags);
        flags.entrySet().removeIf(flag -> isDefault(flag.getKey(), flag.getValue(), jdk, all));
        return flags;
    }

    private static boolean isDefault(String name, String value, @Nullable Integer jdk, Map<String, String> flags) {
        Map<String, String> implied = "false".equals(flags.get("UseCompiler"))
                ? IMPLIED_BY_XINT
                : "false".equals(flags.get("UseInterpreter")) ? IMPLIED_BY_XCOMP : Map.of();
        if (implied.containsKey(name)) {
            return value.equals(implied.get(name));
        } else if (name.equals("CompilationMode")) {
            return value.equals("default") || value.equals("normal");
        } else if (jdk == null) {
            return false;
        } else if (COLLECTOR.matcher(name).matches()) {
            return value.equals(String.valueOf(name.equals(jdk > 8 ? "UseG1GC" : "UseParallelGC")));
        }
        return FlagDefaults.isDefault(name, value, jdk, flags);
    }

    /**
     * Those of a row's flags that can have been set. A recording lists all flags, and {@code runs.flags} does not keep
     * their origins, so there only a flag with a known default that the VM does not adjust can tell.
     */
    static Map<String, String> setAmong(Map<String, String> flags, @Nullable Integer jdk) {
        if (!flags.keySet().containsAll(NEVER_SET)) {
            return flags;
        }
        String scaling = canonical("CompileThresholdScaling", flags.getOrDefault("CompileThresholdScaling", "1"));
        Map<String, String> set = new TreeMap<>(flags);
        set.keySet()
                .removeIf(name -> jdk == null
                        || isErgonomic(name)
                        || (!"1".equals(scaling) && SCALED.matcher(name).matches())
                        || (FlagDefaults.of(name, jdk, flags) == null
                                && !cannotBeDefault(name, flags.getOrDefault(name, ""))));
        return set;
    }

    private static boolean cannotBeDefault(String name, String value) {
        // The default of MaxInlineLevel rose in an update of JDK 11.
        return name.equals("MaxInlineLevel")
                ? !value.equals("9") && !value.equals("15")
                : name.equals(COMMANDS)
                        || name.equals(DIRECTIVES)
                        || (name.matches("Use(Parallel|Z|Shenandoah|Epsilon|ConcMarkSweep)GC") && value.equals("true"));
    }
}
