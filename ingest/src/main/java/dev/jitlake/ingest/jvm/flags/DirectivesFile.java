package dev.jitlake.ingest.jvm.flags;

import dev.jitlake.ingest.jvm.flags.Directives.Block;
import dev.jitlake.ingest.jvm.flags.Directives.Directive;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads a directives file. It is JSON only roughly: keys may be bare or repeated, and comments and last commas are allowed. */
final class DirectivesFile {
    private static final Pattern TOKEN =
            Pattern.compile("//[^\\n]*+|/\\*(?s:.*?)(?:\\*/|\\z)|\"([^\"]*+)\"|([\\w.+-]++)|([{}\\[\\]:])");

    private DirectivesFile() {}

    /** The VM has accepted the text, so this looks for no faults. */
    static Directives read(String text) {
        Directives directives = new Directives();
        Directive directive = null;
        List<Block> blocks = List.of();
        String key = "";
        boolean expectsValue = false;
        boolean isInList = false;
        int depth = 0;
        for (Matcher token = TOKEN.matcher(text); token.find(); ) {
            String word = token.group(1) != null ? token.group(1) : token.group(2);
            String sign = token.group(3);
            if (word != null && !expectsValue && !isInList) {
                key = word;
            } else if (word != null && directive != null) {
                if (key.equals("match")) {
                    directive.match(word);
                } else {
                    for (Block block : blocks) {
                        block.set(key, word);
                    }
                }
            } else if ("{".equals(sign) || "}".equals(sign)) {
                depth += sign.equals("{") ? 1 : -1;
                directive = sign.equals("{") && depth == 1 ? directives.add() : directive;
                if (directive != null) {
                    blocks = depth == 1
                            ? List.of(directive.c1, directive.c2)
                            : List.of(key.equals("c1") ? directive.c1 : directive.c2);
                }
            } else if ("[".equals(sign) || "]".equals(sign)) {
                isInList = sign.equals("[") && depth > 0;
            }
            if (word != null || sign != null) {
                expectsValue = ":".equals(sign);
            }
        }
        return directives;
    }
}
