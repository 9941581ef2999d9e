package dev.jitlake.lab.features;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * The instructions that a method can reach with given arguments, and the values at each. ASM's own analyzer follows
 * every branch; this one leaves out those that a constant rules out.
 */
final class Flow {
    private final MethodNode method;
    private final InsnList code;
    private final FactInterpreter interpreter;
    private final Map<Integer, Frame<Fact>> frames = new TreeMap<>();
    private final Map<Integer, Set<Integer>> successors = new HashMap<>();
    private final BitSet pending = new BitSet();
    private final BitSet canReturn = new BitSet();

    /** @throws AnalyzerException for subroutines, which no compiler has written since Java 6, and for invalid code */
    Flow(MethodNode method, List<Fact> parameters, FactInterpreter interpreter) throws AnalyzerException {
        this.method = method;
        this.code = method.instructions;
        this.interpreter = interpreter;
        try {
            reach(code.getFirst(), entry(parameters));
            for (int at = pending.nextSetBit(0); at >= 0; at = pending.nextSetBit(0)) {
                pending.clear(at);
                execute(code.get(at));
            }
        } catch (IndexOutOfBoundsException e) {
            throw new AnalyzerException(null, "the stack does not fit the code", e);
        }
        findReturns();
    }

    private Frame<Fact> entry(List<Fact> parameters) {
        Frame<Fact> frame = new Frame<>(method.maxLocals, method.maxStack);
        for (int slot = 0; slot < method.maxLocals; slot++) {
            frame.setLocal(slot, interpreter.newValue(null));
        }
        int slot = 0;
        for (Fact parameter : parameters) {
            frame.setLocal(slot, parameter);
            slot += parameter.size();
        }
        return frame;
    }

    private void execute(AbstractInsnNode instruction) throws AnalyzerException {
        if (instruction.getOpcode() == JSR) {
            throw new AnalyzerException(instruction, "a subroutine");
        }
        Frame<Fact> after = new Frame<>(frame(instruction));
        after.execute(instruction, interpreter);
        Set<Integer> next = new LinkedHashSet<>();
        for (AbstractInsnNode target : targets(instruction)) {
            next.add(reach(target, afterNullTest(instruction, target, after)));
        }
        successors.put(position(instruction), next);
        for (TryCatchBlockNode handler : handlers(instruction)) {
            Frame<Fact> caught = new Frame<>(frame(instruction));
            caught.clearStack();
            caught.push(new Fact(1, null, true, false, handler));
            reach(handler.handler, caught);
        }
    }

    /** On the way that a test has found a reference not to be null, the locals that hold it are not. */
    private Frame<Fact> afterNullTest(AbstractInsnNode instruction, AbstractInsnNode target, Frame<Fact> after) {
        if (!(instruction instanceof JumpInsnNode test)
                || test.getOpcode() != (target.equals(test.label) ? IFNONNULL : IFNULL)) {
            return after;
        }
        Object source = operand(test, 0).source();
        Frame<Fact> refined = new Frame<>(after);
        for (int slot = 0; slot < refined.getLocals(); slot++) {
            if (!source.equals(Fact.SEVERAL) && refined.getLocal(slot).source().equals(source)) {
                refined.setLocal(slot, refined.getLocal(slot).nonNull());
            }
        }
        return refined;
    }

    private int reach(AbstractInsnNode target, Frame<Fact> frame) throws AnalyzerException {
        int at = position(skipLabels(target));
        Frame<Fact> known = frames.putIfAbsent(at, new Frame<>(frame));
        if (known == null || known.merge(frame, interpreter)) {
            pending.set(at);
        }
        return at;
    }

    private List<? extends AbstractInsnNode> targets(AbstractInsnNode instruction) {
        int opcode = instruction.getOpcode();
        if (instruction instanceof JumpInsnNode jump) {
            Boolean isTaken = isTaken(jump);
            return isTaken == null
                    ? List.of(jump.getNext(), jump.label)
                    : List.of(isTaken ? jump.label : jump.getNext());
        } else if (instruction instanceof TableSwitchInsnNode table) {
            return operand(table, 0).constant() instanceof Integer key
                    ? List.of(key < table.min || key > table.max ? table.dflt : table.labels.get(key - table.min))
                    : with(table.labels, table.dflt);
        } else if (instruction instanceof LookupSwitchInsnNode lookup) {
            return operand(lookup, 0).constant() instanceof Integer key
                    ? List.of(lookup.keys.contains(key) ? lookup.labels.get(lookup.keys.indexOf(key)) : lookup.dflt)
                    : with(lookup.labels, lookup.dflt);
        }
        return isReturn(instruction) || opcode == ATHROW ? List.of() : List.of(instruction.getNext());
    }

    private static List<LabelNode> with(List<LabelNode> cases, LabelNode otherwise) {
        List<LabelNode> all = new ArrayList<>(cases);
        all.add(otherwise);
        return all;
    }

    /** Null if that varies. */
    private @Nullable Boolean isTaken(JumpInsnNode jump) {
        int opcode = jump.getOpcode();
        if (opcode == GOTO) {
            return true;
        }
        Fact top = operand(jump, 0);
        if (opcode == IFNULL || opcode == IFNONNULL) {
            return (top.isNull() || top.isNonNull()) ? top.isNull() == (opcode == IFNULL) : null;
        } else if (!(top.constant() instanceof Integer value)) {
            return null;
        } else if (opcode <= IFLE) {
            return holds(opcode, value, 0);
        } else {
            return operand(jump, 1).constant() instanceof Integer left
                    ? holds(opcode - IF_ICMPEQ + IFEQ, left, value)
                    : null;
        }
    }

    private static boolean holds(int test, int left, int right) {
        return switch (test) {
            case IFEQ -> left == right;
            case IFNE -> left != right;
            case IFLT -> left < right;
            case IFGE -> left >= right;
            case IFGT -> left > right;
            default -> left <= right;
        };
    }

    private void findReturns() {
        for (int known = -1; known < canReturn.cardinality(); ) {
            known = canReturn.cardinality();
            for (int at = code.size() - 1; at >= 0; at--) {
                Set<Integer> next = successors.get(at);
                if (next != null && (isReturn(code.get(at)) || next.stream().anyMatch(canReturn::get))) {
                    canReturn.set(at);
                }
            }
        }
    }

    static AbstractInsnNode skipLabels(AbstractInsnNode node) {
        return node.getOpcode() < 0 ? skipLabels(node.getNext()) : node;
    }

    static boolean isReturn(AbstractInsnNode instruction) {
        return instruction.getOpcode() >= IRETURN && instruction.getOpcode() <= RETURN;
    }

    MethodNode method() {
        return method;
    }

    /** In the order of the code. */
    List<AbstractInsnNode> reached() {
        return frames.keySet().stream().map(code::get).toList();
    }

    boolean isReached(AbstractInsnNode instruction) {
        return frames.containsKey(position(instruction));
    }

    int position(AbstractInsnNode instruction) {
        return code.indexOf(instruction);
    }

    /** The values before a reached instruction. */
    Frame<Fact> frame(AbstractInsnNode instruction) {
        return Objects.requireNonNull(frames.get(position(instruction)));
    }

    /** A value on the stack before an instruction; the top is 0. */
    Fact operand(AbstractInsnNode instruction, int fromTop) {
        Frame<Fact> frame = frame(instruction);
        return frame.getStack(frame.getStackSize() - 1 - fromTop);
    }

    int targetCount(AbstractInsnNode instruction) {
        return successors.getOrDefault(position(instruction), Set.of()).size();
    }

    boolean canOnlyThrow(AbstractInsnNode instruction) {
        return !canReturn.get(position(instruction));
    }

    List<TryCatchBlockNode> handlers(AbstractInsnNode instruction) {
        int at = position(instruction);
        return method.tryCatchBlocks.stream()
                .filter(block -> position(block.start) <= at && at < position(block.end))
                .toList();
    }

    /** For the first position of each loop, its last. */
    Map<Integer, Integer> loops() {
        Map<Integer, Integer> loops = new HashMap<>();
        successors.forEach(
                (from, next) -> next.stream().filter(to -> to <= from).forEach(to -> loops.merge(to, from, Math::max)));
        return loops;
    }
}
