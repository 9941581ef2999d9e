package dev.jitlake.ingest.hotspot;

import dev.jitlake.schemas.Ids;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks the flags that bear on the JIT. Only numbers and switches are kept, since a text may be a secret. */
final class JitFlags {
    private static final Pattern RELEVANT = Pattern.compile(
            "Inlin|Tier|Compil|^C1|^CICompiler|NodeLimit|TrivialSize|MethodLimit|HugeMethod|TypeProfile|TypeSpeculation"
                    + "|EscapeAnalysis$|^Eliminate|Unroll|SuperWord|MaxVectorSize|StringConcat|CodeCacheSize|OnStackReplace"
                    + "|JVMCI|^Use(CHA|AVX|SSE|Interpreter|CompressedOops|CompactObjectHeaders|[A-Za-z0-9]{1,10}GC)$|^WhiteBoxAPI$");
    private static final Pattern DIAGNOSTIC =
            Pattern.compile("Print|Trace|Verify|Stress|Dump|Debug|Abort|Inject|Replay|Priority|ThreadStack|^Log");
    private static final Pattern ARGUMENT =
            Pattern.compile("-XX:([+-])(\\w+)|-XX:(\\w+)=(-?[0-9][0-9a-fA-Fx.]{0,30}[kKmMgG]?)");
    private static final Map<String, String> SHORTHANDS = Map.of(
            "-Xcomp", "-XX:-UseInterpreter", "-Xbatch", "-XX:-BackgroundCompilation", "-Xint", "-XX:-UseCompiler");
    private static final Memo<Boolean> SEEN = new Memo<>(14);

    private JitFlags() {}

    static boolean isRelevant(String name) {
        long hash = Ids.method(name);
        Boolean relevant = SEEN.get(hash);
        return relevant != null
                ? relevant
                : SEEN.put(
                        hash,
                        RELEVANT.matcher(name).find()
                                && !DIAGNOSTIC.matcher(name).find());
    }

    /** @param prefix what the words lack of a command line's form: {@code -XX:} for those of a flags file */
    static void addArguments(String words, String prefix, Map<String, String> flags) {
        for (String word : words.split(" ")) {
            Matcher flag = ARGUMENT.matcher(SHORTHANDS.getOrDefault(word, prefix + word));
            if (flag.matches()) {
                boolean isSwitch = flag.group(1) != null;
                String name = flag.group(isSwitch ? 2 : 3);
                if (isRelevant(name)) {
                    flags.put(name, isSwitch ? String.valueOf(flag.group(1).equals("+")) : flag.group(4));
                }
            }
        }
    }

    static int integer(Map<String, String> flags, String name, int otherwise) {
        try {
            return flags.containsKey(name) ? Integer.decode(flags.get(name)) : otherwise;
        } catch (NumberFormatException e) {
            return otherwise;
        }
    }
}
