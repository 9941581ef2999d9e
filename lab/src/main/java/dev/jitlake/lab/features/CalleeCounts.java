package dev.jitlake.lab.features;

import static org.objectweb.asm.Opcodes.*;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Counts what the reached part of a callee does. */
final class CalleeCounts {
    private final Flow flow;
    private final Classes classes;
    private final Map<Feature, Long> counts = new EnumMap<>(Feature.class);
    private boolean isAfterCall;

    private CalleeCounts(Flow flow, Classes classes) {
        this.flow = flow;
        this.classes = classes;
    }

    static Map<Feature, Long> of(Flow callee, Classes classes) {
        return new CalleeCounts(callee, classes).count();
    }

    private Map<Feature, Long> count() {
        EnumSet.range(Feature.INSTRUCTIONS, Feature.RETURNS_REFERENCE).forEach(feature -> counts.put(feature, 0L));
        MethodNode method = flow.method();
        Set<Object> checked = new HashSet<>();
        for (AbstractInsnNode instruction : flow.reached()) {
            add(Feature.INSTRUCTIONS, 1);
            count(instruction);
            Fact used = Operands.dereferenced(flow, instruction);
            addIf(Feature.NULL_CHECKS, used != null && !used.isNonNull() && checked.add(used.source()));
        }
        add(
                Feature.DEAD_INSTRUCTIONS,
                Arrays.stream(method.instructions.toArray())
                        .filter(node -> node.getOpcode() >= 0 && !flow.isReached(node))
                        .count());
        add(Feature.LOOPS, flow.loops().size());
        add(
                Feature.HANDLERS,
                method.tryCatchBlocks.stream()
                        .map(block -> Flow.skipLabels(block.handler))
                        .filter(flow::isReached)
                        .distinct()
                        .count());
        int result = Type.getReturnType(method.desc).getSort();
        addIf(Feature.LOCKS, (method.access & ACC_SYNCHRONIZED) != 0);
        addIf(Feature.IS_STATIC, (method.access & ACC_STATIC) != 0);
        addIf(Feature.IS_CONSTRUCTOR, method.name.equals("<init>"));
        addIf(Feature.RETURNS_VALUE, result != Type.VOID);
        addIf(Feature.RETURNS_REFERENCE, result >= Type.ARRAY);
        return counts;
    }

    private void count(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        switch (opcode) {
            case NEW, NEWARRAY, ANEWARRAY, MULTIANEWARRAY -> {
                add(Feature.ALLOCATIONS, 1);
                addIf(Feature.ARRAY_ALLOCATIONS, opcode != NEW);
                addIf(Feature.THROWING_ALLOCATIONS, flow.canOnlyThrow(instruction));
            }
            case INVOKEVIRTUAL, INVOKESPECIAL, INVOKESTATIC, INVOKEINTERFACE, INVOKEDYNAMIC -> call(instruction);
            case TABLESWITCH, LOOKUPSWITCH -> {
                if (!flow.operand(instruction, 0).isConstant()) {
                    add(Feature.SWITCHES, 1);
                    add(Feature.SWITCH_CASES, flow.targetCount(instruction));
                }
            }
            case IRETURN, LRETURN, FRETURN, DRETURN, ARETURN, RETURN -> {
                add(Feature.RETURNS, 1);
                addIf(
                        Feature.NON_NULL_RETURNS,
                        opcode == ARETURN && Operands.isNonNull(flow, instruction, flow.operand(instruction, 0)));
                addIf(
                        Feature.CONSTANT_RETURNS,
                        opcode != RETURN && flow.operand(instruction, 0).isConstant());
            }
            case ATHROW -> add(Feature.THROWS, 1);
            case GETFIELD -> add(Feature.FIELD_LOADS, 1);
            case GETSTATIC -> addIf(Feature.STATIC_LOADS, !classes.isFinal((FieldInsnNode) instruction));
            case PUTFIELD, PUTSTATIC -> {
                add(Feature.FIELD_STORES, 1);
                if (Operands.storesReference(instruction)) {
                    referenceStore(instruction);
                }
            }
            case AASTORE -> {
                add(Feature.ARRAY_ACCESSES, 1);
                add(Feature.ARRAY_STORE_CHECKS, 1);
                referenceStore(instruction);
            }
            case CHECKCAST, INSTANCEOF ->
                addIf(Feature.TYPE_CHECKS, !flow.operand(instruction, 0).isConstant());
            case IDIV, LDIV, IREM, LREM -> add(Feature.DIVISIONS, 1);
            case MONITORENTER -> add(Feature.LOCKS, 1);
            default -> other(instruction);
        }
    }

    private void other(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof JumpInsnNode && flow.targetCount(instruction) > 1) {
            boolean isConstant = flow.operand(instruction, 0).isConstant()
                    && (opcode < IF_ICMPEQ
                            || opcode > IF_ACMPNE
                            || flow.operand(instruction, 1).isConstant());
            add(isConstant ? Feature.CONSTANT_BRANCHES : Feature.BRANCHES, 1);
        } else if (opcode >= IADD && opcode <= DCMPG) {
            AbstractInsnNode next = Flow.skipLabels(instruction.getNext());
            addIf(Feature.ARITHMETIC, opcode == IINC || !flow.operand(next, 0).isConstant());
        } else {
            addIf(Feature.ARRAY_ACCESSES, Operands.isArrayLoad(instruction) || Operands.isArrayStore(instruction));
        }
    }

    private void call(AbstractInsnNode instruction) {
        if (instruction instanceof MethodInsnNode call && classes.isIntrinsic(call)) {
            add(Feature.INTRINSIC_CALLS, 1);
            addIf(Feature.ARRAY_INTRINSIC_CALLS, call.desc.contains("[") || call.name.matches("arraycopy|clone"));
            return;
        }
        isAfterCall = true;
        add(Feature.CALLS, 1);
        add(Feature.CALL_ARGS, Operands.arguments(flow, instruction).size());
        addIf(Feature.VIRTUAL_CALLS, Operands.isVirtualCall(instruction));
        addIf(Feature.DYNAMIC_CALLS, instruction.getOpcode() == INVOKEDYNAMIC);
        addIf(Feature.THROWING_CALLS, flow.canOnlyThrow(instruction));
    }

    private void referenceStore(AbstractInsnNode store) {
        Fact target = Operands.dereferenced(flow, store);
        if (flow.operand(store, 0).isNull()) {
            add(Feature.NULL_STORES, 1);
        } else {
            boolean isFresh = target != null && target.isFresh() && !isAfterCall;
            add(isFresh ? Feature.FRESH_REFERENCE_STORES : Feature.REFERENCE_STORES, 1);
        }
    }

    private void addIf(Feature feature, boolean holds) {
        add(feature, holds ? 1 : 0);
    }

    private void add(Feature feature, long count) {
        counts.merge(feature, count, Long::sum);
    }
}
