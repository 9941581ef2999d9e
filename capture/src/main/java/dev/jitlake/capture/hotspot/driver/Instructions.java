package dev.jitlake.capture.hotspot.driver;

import java.nio.ByteBuffer;

/** Steps through a method's bytecode. */
final class Instructions {
    static final int LDC = 18;
    static final int LDC_W = 19;
    static final int LDC2_W = 20;
    static final int GETSTATIC = 178;
    static final int PUTSTATIC = 179;
    static final int GETFIELD = 180;
    static final int PUTFIELD = 181;
    static final int INVOKEVIRTUAL = 182;
    static final int INVOKESPECIAL = 183;
    static final int INVOKESTATIC = 184;
    static final int INVOKEINTERFACE = 185;
    static final int INVOKEDYNAMIC = 186;
    static final int NEW = 187;
    static final int ANEWARRAY = 189;
    static final int CHECKCAST = 192;
    static final int INSTANCEOF = 193;
    static final int MULTIANEWARRAY = 197;

    private static final int IINC = 132;
    private static final int TABLESWITCH = 170;
    private static final int LOOKUPSWITCH = 171;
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
            case LDC -> code[at + 1] & 0xFF;
            case INVOKEDYNAMIC -> intAt(at + 1);
            default -> (code[at + 1] & 0xFF) << 8 | (code[at + 2] & 0xFF);
        };
    }

    private int length() {
        int table = (at + 4) & ~3;
        return switch (opcode()) {
            case TABLESWITCH -> table - at + 12 + 4 * (intAt(table + 8) - intAt(table + 4) + 1);
            case LOOKUPSWITCH -> table - at + 8 + 8 * intAt(table + 4);
            case WIDE -> (code[at + 1] & 0xFF) == IINC ? 6 : 4;
            default -> LENGTHS.charAt(opcode()) - '0';
        };
    }

    private int intAt(int offset) {
        return ByteBuffer.wrap(code).getInt(offset);
    }
}
