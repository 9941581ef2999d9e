package dev.jitlake.ingest.openj9;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line that says that a compilation began, succeeded or failed.
 *
 * @param method as the log spells it
 * @param level null in the failures of releases up to 0.21
 * @param address where the code starts, without leading zeros
 */
record CompileLine(
        Kind kind,
        @Nullable Level level,
        String method,
        @Nullable String address,
        @Nullable Integer codeBytes,
        @Nullable String failure,
        Tokens tokens) {
    enum Kind {
        START,
        SUCCESS,
        FAILURE
    }

    private static final String LEVEL = "\\(([\\w -]{1,40})\\) ";
    private static final String RANGE = "(?:0x)?(\\p{XDigit}{8,16})-(?:0x)?(\\p{XDigit}{8,16})";
    private static final Pattern START = Pattern.compile(LEVEL + "Compiling ");
    private static final Pattern SUCCESS = Pattern.compile("\\+ " + LEVEL);
    private static final Pattern FAILURE =
            Pattern.compile("! (?:" + LEVEL + ")?(compThreadID=[0-9]+ )?(?:(Assertion Failure): )?");
    private static final Pattern CODE = Pattern.compile(" @ " + RANGE + "(?:/" + RANGE + ")?(?= |$)");
    private static final String UNTRANSLATED = "cannot be translated";
    private static final Pattern CAUSE = Pattern.compile("(?:" + UNTRANSLATED + "|time=[0-9]+us(.*?))"
            + "(?= (?:VmState|OptIdx|OptName|memLimit|freePhysicalMemory|mem|compThread|compThreadID)=|$)");

    /** Null for any other line, and for a damaged one. */
    static @Nullable CompileLine parse(String text) {
        return switch (text.charAt(0)) {
            case '(' -> start(text);
            case '+' -> success(text);
            case '!' -> failure(text);
            default -> null;
        };
    }

    /** Whether a line that {@link #parse} refuses was meant to end a compilation. */
    static boolean isDamaged(String text) {
        Matcher head = (text.startsWith("+") ? SUCCESS : FAILURE).matcher(text);
        return head.lookingAt()
                && head.group(1) != null
                && Level.of(head.group(1)).isKnown();
    }

    private static @Nullable CompileLine start(String text) {
        Matcher head = START.matcher(text);
        int end = head.lookingAt() ? MethodNames.endOfName(text, head.end()) : -1;
        if (end < 0) {
            return null;
        }
        String method = text.substring(head.end(), end);
        return new CompileLine(
                Kind.START, Level.of(head.group(1)), method, null, null, null, new Tokens(text.substring(end)));
    }

    private static @Nullable CompileLine success(String text) {
        Matcher head = SUCCESS.matcher(text);
        int end = head.lookingAt() ? MethodNames.endOfName(text, head.end()) : -1;
        if (end < 0) {
            return null;
        }
        Level level = Level.of(head.group(1));
        String method = text.substring(head.end(), end);
        Matcher code = CODE.matcher(text).region(end, text.length());
        if (!code.lookingAt()) {
            return level.isCacheHit()
                    ? new CompileLine(Kind.SUCCESS, level, method, null, null, null, new Tokens(text.substring(end)))
                    : null;
        }
        long warm = length(code.group(1), code.group(2));
        long cold = code.group(3) == null ? 0 : length(code.group(3), code.group(4));
        if (warm < 0 || cold < 0) {
            return null;
        }
        Tokens tokens = new Tokens(text.substring(code.end()));
        return new CompileLine(Kind.SUCCESS, level, method, address(code.group(1)), (int) (warm + cold), null, tokens);
    }

    private static @Nullable CompileLine failure(String text) {
        Matcher head = FAILURE.matcher(text);
        int end = head.lookingAt() ? MethodNames.endOfName(text, head.end()) : -1;
        Matcher cause = CAUSE.matcher(text);
        if (end < 0 || !cause.find(end)) {
            return null;
        }
        boolean isTimed = cause.group(1) != null;
        String why = isTimed ? cause.group(1).strip() : UNTRANSLATED;
        String rest = text.substring(end, isTimed ? cause.start(1) : cause.start()) + text.substring(cause.end());
        return new CompileLine(
                Kind.FAILURE,
                head.group(1) == null ? null : Level.of(head.group(1)),
                text.substring(head.end(), end),
                null,
                null,
                why.isEmpty() ? head.group(3) : why,
                new Tokens(head.group(2) == null ? rest : rest + " " + head.group(2)));
    }

    /** Negative if the two cannot bound a method. */
    private static long length(String start, String end) {
        long length = Long.parseUnsignedLong(end, 16) - Long.parseUnsignedLong(start, 16);
        return start.length() == end.length() && length < Integer.MAX_VALUE / 2 ? length : -1;
    }

    static String address(String digits) {
        return Long.toHexString(Long.parseUnsignedLong(digits, 16));
    }

    boolean isAotCompile() {
        return isCounted() && level != null && level.text().startsWith("AOT ");
    }

    /** Whether the console statistics count it among the compilations of its level. */
    boolean isCounted() {
        return kind == Kind.SUCCESS && level != null && !level.isLoad() && !level.isCacheHit();
    }
}
