package dev.jitlake.ingest.dotnet.metadata;

import java.nio.ByteBuffer;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The shape of a method's IL. RyuJIT goes by it in two ways that its events leave out. */
public enum Flow {
    /** No conditional branch and few calls: from .NET 10 on, the inliner treats it as if it had a profile. */
    STRAIGHT,

    /** Neither of the others. */
    FORWARD,

    /** A branch goes backward: under dynamic PGO, its first compilation is already instrumented. */
    LOOP;

    private static final int MAX_STRAIGHT_CALLS = 9;

    // Opcodes, from ECMA-335 III.1.2.1.
    private static final int CALL = 0x28;
    private static final int CALLI = 0x29;
    private static final int BR_S = 0x2B;
    private static final int BR = 0x38;
    private static final int SWITCH = 0x45;
    private static final int CALLVIRT = 0x6F;
    private static final int LEAVE = 0xDD;
    private static final int LEAVE_S = 0xDE;
    private static final int TWO_BYTES = 0xFE;

    /** As a table of sizes spells it. */
    public String text() {
        return name().toLowerCase(Locale.ROOT);
    }

    static @Nullable Flow named(String text) {
        for (Flow flow : values()) {
            if (flow.text().equals(text)) {
                return flow;
            }
        }
        return null;
    }

    /** Null if the instructions overrun the body, as those that an obfuscator has encrypted do. */
    static @Nullable Flow of(ByteBuffer image, int start, int length) {
        if (length > image.limit() - start) {
            return null;
        }
        int end = start + length;
        boolean hasCondition = false;
        int calls = 0;
        for (int at = start; at < end; ) {
            int opcode = image.get(at++) & 0xFF;
            long operand = operandBytes(opcode);
            if (opcode == TWO_BYTES && at < end) {
                operand = operandBytes(opcode << 8 | (image.get(at++) & 0xFF));
            } else if (opcode == SWITCH && at + Integer.BYTES <= end) {
                operand = Integer.BYTES * Integer.toUnsignedLong(image.getInt(at));
                at += Integer.BYTES;
            }
            if (operand > end - at) {
                return null;
            }
            boolean isJump = opcode == BR_S || opcode == BR || opcode == LEAVE || opcode == LEAVE_S;
            if (isJump || (opcode > BR_S && opcode <= SWITCH)) {
                hasCondition |= !isJump;
                for (int target = at; target < at + operand; target += Integer.BYTES) {
                    if ((operand == 1 ? image.get(target) : image.getInt(target)) < 0) {
                        return LOOP;
                    }
                }
            }
            calls += opcode == CALL || opcode == CALLI || opcode == CALLVIRT ? 1 : 0;
            at += (int) operand;
        }
        return hasCondition || calls > MAX_STRAIGHT_CALLS ? FORWARD : STRAIGHT;
    }

    private static int operandBytes(int opcode) {
        if (opcode >= BR_S && opcode <= SWITCH) {
            return opcode < BR ? 1 : 4;
        }
        return switch (opcode) {
            case 0x0E, 0x0F, 0x10, 0x11, 0x12, 0x13, 0x1F, LEAVE_S, 0xFE12, 0xFE19 -> 1;
            case 0xFE09, 0xFE0A, 0xFE0B, 0xFE0C, 0xFE0D, 0xFE0E -> 2;
            case 0x20, 0x22, 0x27, CALL, CALLI, CALLVIRT, 0x70, 0x71, 0x72, 0x73, 0x74, 0x75, 0x79 -> 4;
            case 0x7B, 0x7C, 0x7D, 0x7E, 0x7F, 0x80, 0x81, 0x8C, 0x8D, 0x8F, 0xA3, 0xA4, 0xA5 -> 4;
            case 0xC2, 0xC6, 0xD0, LEAVE, 0xFE06, 0xFE07, 0xFE15, 0xFE16, 0xFE1C -> 4;
            case 0x21, 0x23 -> 8;
            default -> 0;
        };
    }
}
