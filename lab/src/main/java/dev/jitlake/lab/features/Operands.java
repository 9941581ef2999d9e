package dev.jitlake.lab.features;

import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;

/** What an instruction does with the values on the stack. */
final class Operands {
    private Operands() {}

    static boolean isCall(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= INVOKEVIRTUAL && instruction.getOpcode() <= INVOKEDYNAMIC;
    }

    static boolean isVirtualCall(AbstractInsnNode instruction) {
        return instruction.getOpcode() == INVOKEVIRTUAL || instruction.getOpcode() == INVOKEINTERFACE;
    }

    static boolean isArrayLoad(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= IALOAD && instruction.getOpcode() <= SALOAD;
    }

    static boolean isArrayStore(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= IASTORE && instruction.getOpcode() <= SASTORE;
    }

    static boolean storesReference(AbstractInsnNode instruction) {
        return instruction instanceof FieldInsnNode field
                ? (field.getOpcode() == PUTFIELD || field.getOpcode() == PUTSTATIC)
                        && Type.getType(field.desc).getSort() >= Type.ARRAY
                : instruction.getOpcode() == AASTORE;
    }

    /** Those of a call, from the receiver on; none for another instruction. */
    static List<Fact> arguments(Flow flow, AbstractInsnNode instruction) {
        int count = instruction instanceof MethodInsnNode call
                ? Type.getArgumentCount(call.desc) + (call.getOpcode() == INVOKESTATIC ? 0 : 1)
                : instruction instanceof InvokeDynamicInsnNode call ? Type.getArgumentCount(call.desc) : 0;
        return IntStream.range(0, count)
                .mapToObj(number -> flow.operand(instruction, count - 1 - number))
                .toList();
    }

    /** The reference that must not be null, if there is one. */
    static @Nullable Fact dereferenced(Flow flow, AbstractInsnNode instruction) {
        return switch (instruction.getOpcode()) {
            case GETFIELD, ARRAYLENGTH, ATHROW, MONITORENTER -> flow.operand(instruction, 0);
            case PUTFIELD -> flow.operand(instruction, 1);
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKEINTERFACE ->
                arguments(flow, instruction).get(0);
            default ->
                isArrayLoad(instruction)
                        ? flow.operand(instruction, 1)
                        : isArrayStore(instruction) ? flow.operand(instruction, 2) : null;
        };
    }

    static boolean uses(Flow flow, AbstractInsnNode instruction, Object source) {
        Fact reference = dereferenced(flow, instruction);
        return reference != null && reference.source().equals(source) && !source.equals(Fact.SEVERAL);
    }

    /** Whether a value is known not to be null at an instruction, or the code up to there has used it. */
    static boolean isNonNull(Flow flow, AbstractInsnNode at, Fact value) {
        return value.isNonNull()
                || flow.reached().stream()
                        .anyMatch(earlier ->
                                flow.position(earlier) <= flow.position(at) && uses(flow, earlier, value.source()));
    }

    /** Whether the method stores, returns or throws a value, or passes it to a call after a position. */
    static boolean letsEscape(Flow flow, Object source, int after) {
        return flow.reached().stream().anyMatch(instruction -> switch (instruction.getOpcode()) {
            case PUTFIELD, PUTSTATIC, AASTORE, ARETURN, ATHROW ->
                flow.operand(instruction, 0).source().equals(source);
            default ->
                flow.position(instruction) > after
                        && arguments(flow, instruction).stream()
                                .anyMatch(argument -> argument.source().equals(source));
        });
    }
}
