package dev.jitlake.ingest.jvm.classfile;

import com.carrotsearch.hppc.CharArrayList;
import dev.jitlake.ingest.jvm.RunMethod;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * What a class file says of one method's bytecode. An ingest keeps this for some 100,000 methods, so those of a class
 * share one array, in which each has: its length; its stack slots; the number of its lines; a bit for each offset with the
 * opcode of a call; and pairs of an offset and the line that begins there, in the file's order.
 */
final class Code {
    private static final int LENGTH = 0;
    private static final int SLOTS = 2;
    private static final int LINES = 4;
    private static final int CALLS = 6;

    static final Code NATIVE = new Code(new char[CALLS], 0);

    private final char[] all;
    private final int start;

    Code(char[] all, int start) {
        this.all = all;
        this.start = start;
    }

    /** Appends what a method's {@code Code} attribute says, and returns the length of its bytecode. */
    static int append(ClassReader reader, int method, int attribute, char[] scratch, CharArrayList all) {
        int parameters = (Type.getArgumentsAndReturnSizes(reader.readUTF8(method + 4, scratch)) >> 2)
                - ((reader.readUnsignedShort(method) & Opcodes.ACC_STATIC) != 0 ? 1 : 0);
        int slots = reader.readUnsignedShort(attribute + 6) + reader.readUnsignedShort(attribute + 8) - parameters;
        int length = reader.readInt(attribute + 10);
        int bytecode = attribute + 14;
        int attributes = bytecode + length + 2 + 8 * reader.readUnsignedShort(bytecode + length);
        int start = all.size();
        all.resize(start + CALLS + wordsFor(length));
        for (int offset = 0; offset < length; offset++) {
            int opcode = reader.readByte(bytecode + offset);
            if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEDYNAMIC) {
                all.buffer[start + CALLS + offset / Character.SIZE] |= (char) (1 << (offset % Character.SIZE));
            }
        }
        int lines = 0;
        for (int count = reader.readUnsignedShort(attributes), at = attributes + 2; count > 0; count--) {
            if ("LineNumberTable".equals(reader.readUTF8(at, scratch))) {
                int more = reader.readUnsignedShort(at + 6);
                for (int i = 0; i < 2 * more; i++) {
                    all.add((char) reader.readUnsignedShort(at + 8 + 2 * i));
                }
                lines += more;
            }
            at = ClassFile.after(reader, at);
        }
        put(all, start + LENGTH, length);
        put(all, start + SLOTS, slots);
        put(all, start + LINES, lines);
        return length;
    }

    private static int wordsFor(int length) {
        return (length + Character.SIZE - 1) / Character.SIZE;
    }

    private static void put(CharArrayList all, int at, int number) {
        all.set(at, (char) (number >> Character.SIZE));
        all.set(at + 1, (char) number);
    }

    private int get(int field) {
        return all[start + field] << Character.SIZE | all[start + field + 1];
    }

    int length() {
        return get(LENGTH);
    }

    /** The operand stack and the locals, less the parameters. */
    int stackSlots() {
        return get(SLOTS);
    }

    /** Whether the byte at an offset below the length is the opcode of a call. */
    boolean mayCallAt(int offset) {
        return (all[start + CALLS + offset / Character.SIZE] & (1 << (offset % Character.SIZE))) != 0;
    }

    /** As HotSpot finds it for a stack trace, or {@link RunMethod#UNKNOWN}. */
    int lineAt(int offset) {
        int line = RunMethod.UNKNOWN;
        int from = start + CALLS + wordsFor(length());
        for (int i = from, to = from + 2 * get(LINES), best = 0; i < to; i += 2) {
            if (all[i] == offset) {
                return all[i + 1];
            } else if (all[i] < offset && all[i] >= best) {
                best = all[i];
                line = all[i + 1];
            }
        }
        return line;
    }
}
