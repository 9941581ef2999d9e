package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.Identity;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A run's methods, under the ids that they have in HotSpot's traces too. */
final class MethodNames {
    /** The address that ends a hidden class's name. Older releases print it without {@code 0x}. */
    private static final Pattern ADDRESS = Pattern.compile("/(?:0x|(?=[0-9]))(\\p{XDigit}{8,16})$");

    private final RunMethods methods = new RunMethods();
    private final Map<String, RunMethod> byText = new HashMap<>();

    /**
     * Where the {@code class.name(descriptor)} that begins at an index ends, or -1. A name may hold blanks and
     * parentheses, so it is the return type that tells.
     */
    static int endOfName(String text, int from) {
        for (int at = text.indexOf(')', from); at >= 0; at = text.indexOf(')', at)) {
            int close = at++;
            while (text.startsWith("[", at)) {
                at++;
            }
            if (text.startsWith("L", at)) {
                at = text.indexOf(';', at);
            } else if (at == text.length() || "BCDFIJSZV".indexOf(text.charAt(at)) < 0) {
                continue;
            }
            if (at < 0) {
                return -1;
            } else if (++at == text.length() || text.charAt(at) == ' ') {
                return text.lastIndexOf('.', text.lastIndexOf('(', close)) > from ? at : -1;
            }
        }
        return -1;
    }

    /** A callee, whose name the JIT may have cut at 500 bytes. */
    RunMethod callee(String text) {
        return byText.computeIfAbsent(text, unused -> of(text, null));
    }

    RunMethod root(String text, Tokens tokens) {
        RunMethod method = of(text, tokens.j9m);
        if (tokens.isThunk) {
            // One archetype stands for the bodies of many handles.
            method.name = method.name.spelledAs(text, Identity.AMBIGUOUS);
        }
        return method;
    }

    private RunMethod of(String text, @Nullable String j9m) {
        int open = text.indexOf('(') < 0 ? text.length() : text.lastIndexOf('(');
        int dot = text.lastIndexOf('.', open);
        JvmType type = JvmType.of(typeOf(text.substring(0, Math.max(dot, 0)), j9m));
        JvmMethod name = JvmMethod.of(type, text.substring(dot + 1, open), text.substring(open));
        return methods.of(
                name.spelledAs(text, endOfName(text, 0) == text.length() ? name.identity() : Identity.NAME_ONLY));
    }

    /** OpenJ9 mostly prints zeros for a hidden class's address, so only the method's own tells two lambdas apart. */
    private static String typeOf(String text, @Nullable String j9m) {
        Matcher address = ADDRESS.matcher(text);
        if (!address.find()) {
            return text;
        }
        boolean takesJ9m = address.group(1).matches("0+") && j9m != null && j9m.matches("\\p{XDigit}{8,16}");
        return text.substring(0, address.start()) + "/0x"
                + (j9m != null && takesJ9m ? j9m : address.group(1)).toLowerCase(Locale.ROOT);
    }

    void emit(RowSink sink) {
        methods.byClass().stream()
                .flatMap(List::stream)
                .filter(RunMethod::isUsed)
                .forEach(method -> sink.add(method.toRow()));
    }
}
