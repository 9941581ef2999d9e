package dev.jitlake.ingest.openj9;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A line of {@code verbose={inlining}}. Methods other than the last on the line are named by a hash. */
sealed interface InlineLine {
    String TAG = "#INL:";
    String HASH = "(\\p{XDigit}{1,8})";
    String CALL = HASH + "@(-?[0-9]{1,9}) -> " + HASH + " bcsz=(-?[0-9]{1,9}) (.+)";
    Pattern OPENING = Pattern.compile(
            TAG + "\\s++([0-9]{1,9}) methods inlined into " + HASH + " (.+) @ (?:0x)?(\\p{XDigit}{1,16})");
    Pattern INLINED = Pattern.compile(TAG + "\\s++#([0-9]{1,9}): " + HASH + " #(-1|[0-9]{1,9}) inlined " + CALL);
    Pattern CALLED = Pattern.compile(TAG + "\\s++" + HASH + " (?:called|coldCalled) " + CALL);

    String rootHash();

    /** Begins the block of one compilation, whose code starts at {@code address}. */
    record Opening(String rootHash, int count, String method, String address) implements InlineLine {}

    /** A call that was inlined. Its {@code parent} is the index of the caller, or -1 for the root. */
    record Inlined(String rootHash, int index, int parent, Call call) implements InlineLine {}

    /** A call that is left after all optimisation. */
    record Called(String rootHash, Call call) implements InlineLine {}

    /** A site and its callee, whose {@code bytes} are negative if it is not resolved. */
    record Call(String callerHash, int offset, String calleeHash, int bytes, String callee) {
        private static Call of(Matcher line, int first) {
            return new Call(
                    line.group(first),
                    Integer.parseInt(line.group(first + 1)),
                    line.group(first + 2),
                    Integer.parseInt(line.group(first + 3)),
                    line.group(first + 4));
        }
    }

    /** Null if the line has none of the known shapes. */
    static @Nullable InlineLine parse(String text) {
        Matcher line = INLINED.matcher(text);
        if (line.matches()) {
            return new Inlined(
                    line.group(2), Integer.parseInt(line.group(1)), Integer.parseInt(line.group(3)), Call.of(line, 4));
        } else if (line.usePattern(CALLED).matches()) {
            return new Called(line.group(1), Call.of(line, 2));
        } else if (line.usePattern(OPENING).matches()) {
            return new Opening(
                    line.group(2), Integer.parseInt(line.group(1)), line.group(3), CompileLine.address(line.group(4)));
        }
        return null;
    }
}
