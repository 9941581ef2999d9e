package dev.jitlake.ingest.jvm.classfile;

import dev.jitlake.ingest.jvm.RunMethod;
import java.util.BitSet;

/** What a class file says of one method's bytecode. */
final class Code {
    static final Code NATIVE = new Code(0, 0, new BitSet(), new char[0]);

    final int length;

    /** The operand stack and the locals, less the parameters. */
    final int stackSlots;

    private final BitSet invokes;

    /** Pairs of an offset and the line that begins there, in the file's order. */
    private final char[] lines;

    Code(int length, int stackSlots, BitSet invokes, char[] lines) {
        this.length = length;
        this.stackSlots = stackSlots;
        this.invokes = invokes;
        this.lines = lines;
    }

    /** Whether the byte at an offset is the opcode of a call. */
    boolean mayCallAt(int offset) {
        return invokes.get(offset);
    }

    /** As HotSpot finds it for a stack trace, or {@link RunMethod#UNKNOWN}. */
    int lineAt(int offset) {
        int line = RunMethod.UNKNOWN;
        for (int i = 0, best = 0; i < lines.length; i += 2) {
            if (lines[i] == offset) {
                return lines[i + 1];
            } else if (lines[i] < offset && lines[i] >= best) {
                best = lines[i];
                line = lines[i + 1];
            }
        }
        return line;
    }
}
