package dev.jitlake.ingest.dotnet.listing;

import dev.jitlake.ingest.dotnet.clr.ClrMethod;
import org.jspecify.annotations.Nullable;

/**
 * A method as the JIT prints it: {@code Ns.Type`1[int]:Name[long](int,byref):bool:this}.
 *
 * @param typeArguments the method's own, without brackets; empty if it has none
 * @param parameters with their parentheses
 * @param result what follows them, which JitDisasmSummary leaves out
 */
public record JitName(String text, String type, String name, String typeArguments, String parameters, String result) {
    /** Null for a text of another shape, such as the {@code callee} and {@code <unknown>} of some builds. */
    static @Nullable JitName parse(String text) {
        int colon = text.indexOf(':');
        int close = text.lastIndexOf(')');
        int open = close < 0 ? -1 : opening(text, close, '(');
        if (colon < 0 || open <= colon + 1) {
            return null;
        }
        int bracket = text.charAt(open - 1) == ']' ? opening(text, open - 1, '[') : -1;
        boolean isGeneric = bracket > colon + 1;
        return new JitName(
                text,
                text.substring(0, colon),
                text.substring(colon + 1, isGeneric ? bracket : open),
                isGeneric ? text.substring(bracket + 1, open - 1) : "",
                text.substring(open, close + 1),
                text.substring(close + 1));
    }

    private static int opening(String text, int close, char opener) {
        int depth = 0;
        for (int at = close; at >= 0; at--) {
            if (text.charAt(at) == text.charAt(close)) {
                depth++;
            } else if (text.charAt(at) == opener && --depth == 0) {
                return at;
            }
        }
        return -1;
    }

    public ClrMethod method() {
        return new ClrMethod(type, name, parameters + result);
    }
}
