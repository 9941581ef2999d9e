package dev.jitlake.capture.hotspot.driver;

import java.nio.ByteBuffer;
import org.objectweb.asm.Opcodes;

/** Steps through a method's bytecode. */
final class Instructions {
    // ASM leaves these out of its Opcodes.
    static final int LDC2_W = 20;
    private static final int WIDE = 196;

    /** The length of each instruction by opcode, 50 to a line; 0 where it varies. */
    private static final String LENGTHS = "11111111111111112323322222111111111111111111111111"
            + "11112222211111111111111111111111111111111111111111"
            + "11111111111111111111111111111111311111111111111111"
            + "11133333333333333332001111113333333553231133110433"
            + "55";

    private final byte[] code;
    private int at = -1;

    Instructions(byte[] code) {
        this.code = code;
    }

    boolean next() {
        at = at < 0 ? 0 : at + length();
        return at < code.length;
    }

    int opcode() {
        return code[at] & 0xFF;
    }

    /** The operand of an instruction that refers to the constant pool, as JVMCI numbers it. */
    int index() {
        return switch (opcode()) {
            case Opcodes.LDC -> code[at + 1] & 0xFF;
            case Opcodes.INVOKEDYNAMIC -> intAt(at + 1);
            default -> (code[at + 1] & 0xFF) << 8 | (code[at + 2] & 0xFF);
        };
    }

    private int length() {
        int table = (at + 4) & ~3;
        return switch (opcode()) {
            case Opcodes.TABLESWITCH -> table - at + 12 + 4 * (intAt(table + 8) - intAt(table + 4) + 1);
            case Opcodes.LOOKUPSWITCH -> table - at + 8 + 8 * intAt(table + 4);
            case WIDE -> (code[at + 1] & 0xFF) == Opcodes.IINC ? 6 : 4;
            default -> LENGTHS.charAt(opcode()) - '0';
        };
    }

    private int intAt(int offset) {
        return ByteBuffer.wrap(code).getInt(offset);
    }
}
