package dev.jitlake.ingest.jvm;

import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A class, under one name whichever of the VM's spellings it came in.
 *
 * @param name with dots; a hidden class ends in {@code /0x...} where the trace gives its address
 * @param withoutAddress as JFR on JDK 8 and 11 knows it
 * @param stable without the address and the counter, which differ from run to run
 */
public record JvmType(
        String raw,
        String name,
        String withoutAddress,
        String stable,
        String namespace,
        String simpleName,
        boolean hidden) {
    /** The log has {@code X/0x1f}; JFR has {@code X+0x1f}, and up to JDK 17 an identity hash after that. */
    private static final Pattern SUFFIX =
            Pattern.compile("(?:[+.](0x[0-9a-f]{8,16})(?:\\.[0-9]{1,10})?|\\.([0-9]{1,10}))$");

    private static final Pattern GENERATED =
            Pattern.compile("\\$\\$Lambda(\\$[0-9]+)?$|^java\\.lang\\.invoke\\.LambdaForm\\$[A-Z]{2,4}[0-9]*$");

    /** An obfuscator may name a class {@code a.1}, but hardly {@code a.123456}. */
    private static final int HASH_DIGITS = 6;

    private static final Map<String, String> PRIMITIVES = Map.of(
            "void", "V", "boolean", "Z", "byte", "B", "char", "C", "short", "S", "int", "I", "long", "J", "float", "F",
            "double", "D");

    private static final DecodeCache<JvmType> KNOWN = new DecodeCache<>(15);
    private static final DecodeCache<String> TEXTS = new DecodeCache<>(15);

    public static JvmType of(String raw) {
        int hash = raw.hashCode();
        JvmType known = KNOWN.get(hash);
        return known != null && known.raw.equals(raw) ? known : KNOWN.put(hash, parse(raw));
    }

    private static JvmType of(String raw, String name, String withoutAddress, String stable, boolean hidden) {
        int dot = stable.lastIndexOf('.');
        return new JvmType(
                raw,
                name,
                withoutAddress,
                stable,
                shared(stable.substring(0, Math.max(dot, 0))),
                stable.substring(dot + 1),
                hidden);
    }

    private static JvmType parse(String raw) {
        String dotted = raw.replace('/', '.');
        int lastPart = dotted.lastIndexOf('.') + 1;
        boolean numbered = lastPart < dotted.length() && Character.isDigit(dotted.charAt(lastPart));
        return numbered || dotted.contains("Lambda") || dotted.contains("+0x")
                ? maybeHidden(raw, dotted)
                : of(raw, dotted, dotted, dotted, false);
    }

    private static JvmType maybeHidden(String raw, String dotted) {
        Matcher suffix = SUFFIX.matcher(dotted);
        boolean hasSuffix = suffix.find();
        String base = hasSuffix ? dotted.substring(0, suffix.start()) : dotted;
        String address = hasSuffix ? suffix.group(1) : null;
        Matcher generated = GENERATED.matcher(base);
        boolean isGenerated = generated.find();
        if (!isGenerated && address == null && (!hasSuffix || suffix.group(2).length() < HASH_DIGITS)) {
            return of(raw, dotted, dotted, dotted, false);
        }
        String stable = isGenerated && generated.group(1) != null ? base.substring(0, generated.start(1)) : base;
        return of(raw, address == null ? base : base + "/" + address, base, stable, true);
    }

    /** One instance for a name or descriptor that many methods have: less memory, and a hash code computed once. */
    static String shared(String text) {
        String known = TEXTS.get(text.hashCode());
        return known != null && known.equals(text) ? known : TEXTS.put(text.hashCode(), text);
    }

    /** As in Java source: {@code int[]} for {@code [I}. */
    public String sourceName() {
        int dimensions = name.lastIndexOf('[') + 1;
        if (dimensions == 0) {
            return name;
        }
        String element = name.substring(dimensions);
        return PRIMITIVES.entrySet().stream()
                        .filter(primitive -> primitive.getValue().equals(element))
                        .map(Map.Entry::getKey)
                        .findFirst()
                        .orElseGet(() -> element.replaceFirst("^L(.*);$", "$1"))
                + "[]".repeat(dimensions);
    }

    /** Of a method of this class, by what every kind of trace spells alike. */
    public int digest(String methodName) {
        return 31 * stable.hashCode() + methodName.hashCode();
    }

    /** The descriptor of a type that the log names as {@code int}, {@code [B} or {@code java.lang.String}. */
    public static String descriptor(String name, boolean primitive) {
        if (primitive) {
            return PRIMITIVES.getOrDefault(name, name);
        }
        String slashed = name.replace('.', '/');
        return slashed.startsWith("[") ? slashed : "L" + slashed + ";";
    }
}
