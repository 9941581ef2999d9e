package dev.jitlake.lab.features;

import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * A call instruction in the flow of its caller.
 *
 * @param above the call by which the caller was inlined; null in the root, and where that has no class file
 */
record Call(
        Flow flow, AbstractInsnNode instruction, @Nullable Call above) {
    List<Fact> arguments() {
        return Operands.arguments(flow, instruction);
    }

    /** The arguments as the callee sees them. One that the caller has used, as a receiver is, is not null. */
    List<Fact> parameters() {
        List<Fact> parameters = new ArrayList<>();
        for (Fact argument : arguments()) {
            parameters.add(argument.asParameter(parameters.size(), Operands.isNonNull(flow, instruction, argument)));
        }
        return parameters;
    }

    /** @param callee its flow with these arguments, if it has bytecode */
    Map<Feature, Long> features(@Nullable Flow callee) {
        Map<Feature, Long> features = new EnumMap<>(Feature.class);
        List<Fact> arguments = arguments();
        AbstractInsnNode next = Flow.skipLabels(instruction.getNext());
        features.put(Feature.ARG_COUNT, (long) arguments.size());
        features.put(
                Feature.CONSTANT_ARGS,
                arguments.stream().filter(Fact::isConstant).count());
        features.put(
                Feature.FRESH_ARGS, arguments.stream().filter(Fact::isFresh).count());
        if (callee != null) {
            long dying = 0;
            for (int number = 0; number < arguments.size(); number++) {
                dying += one(diesHere(number) && !Operands.letsEscape(callee, number, -1));
            }
            features.put(Feature.DYING_ARGS, dying);
            boolean staysParted = callee.reached().stream().anyMatch(Operands::isCall)
                    || (!arguments.isEmpty() && followsCallSinceAllocation(0));
            features.put(Feature.FREED_STORES, staysParted ? 0 : freshStoresAfter());
            features.put(Feature.FREED_CHECKS, freedChecks(callee));
        }
        features.put(Feature.IS_VIRTUAL, one(Operands.isVirtualCall(instruction)));
        features.put(Feature.IS_INTERFACE, one(instruction.getOpcode() == INVOKEINTERFACE));
        features.put(Feature.RESULT_UNUSED, one(next.getOpcode() == POP || next.getOpcode() == POP2));
        features.put(Feature.RESULT_TESTED, one(next instanceof JumpInsnNode && next.getOpcode() != GOTO));
        features.put(Feature.RESULT_CAST, one(next.getOpcode() == CHECKCAST));
        features.put(Feature.RESULT_RETURNED, one(Flow.isReturn(next)));
        features.put(Feature.IN_LOOP, sum(Call::loops));
        features.put(Feature.IN_TRY, sum(Call::handlers));
        features.put(Feature.BEFORE_THROW, one(sum(call -> one(call.flow.canOnlyThrow(call.instruction))) > 0));
        features.put(Feature.LIVE_VALUES, sum(Call::liveValues));
        features.put(
                Feature.CALLS_AFTER,
                sum(call -> call.later().stream().filter(Operands::isCall).count()));
        return features;
    }

    private boolean diesHere(int number) {
        Fact argument = arguments().get(number);
        if (!argument.isFresh() || Operands.letsEscape(flow, argument.source(), position())) {
            return false;
        }
        return !(argument.source() instanceof Integer parameter) || (above != null && above.diesHere(parameter));
    }

    /** Whether an argument is new, and another call stands between its allocation and this one. */
    private boolean followsCallSinceAllocation(int number) {
        Fact argument = arguments().get(number);
        if (!argument.isFresh()) {
            return false;
        } else if (argument.source() instanceof Integer parameter
                && above != null
                && above.followsCallSinceAllocation(parameter)) {
            return true;
        }
        int from = argument.source() instanceof AbstractInsnNode allocation ? flow.position(allocation) : -1;
        return flow.reached().stream()
                .filter(Operands::isCall)
                .mapToInt(flow::position)
                .anyMatch(call -> from < call && call < position());
    }

    /** Up to the next call, which may be in a method above. */
    private long freshStoresAfter() {
        long stores = 0;
        for (AbstractInsnNode later : later()) {
            if (Operands.isCall(later)) {
                return stores;
            }
            Fact target = Operands.dereferenced(flow, later);
            stores += one(Operands.storesReference(later) && target != null && target.isFresh());
        }
        return stores + (above == null ? 0 : above.freshStoresAfter());
    }

    private long freedChecks(Flow callee) {
        List<AbstractInsnNode> returns =
                callee.reached().stream().filter(Flow::isReturn).toList();
        long freed = one(usesResult()
                && returns.stream()
                        .allMatch(exit -> exit.getOpcode() == ARETURN
                                && Operands.isNonNull(callee, exit, callee.operand(exit, 0))));
        for (Fact parameter : parameters()) {
            freed += one(!parameter.isNonNull()
                    && returns.stream().allMatch(exit -> Operands.isNonNull(callee, exit, parameter))
                    && usesLater(arguments().get((Integer) parameter.source()).source()));
        }
        return freed;
    }

    private boolean usesResult() {
        return usesLater(instruction)
                || (above != null
                        && Flow.skipLabels(instruction.getNext()).getOpcode() == ARETURN
                        && above.usesResult());
    }

    private boolean usesLater(Object source) {
        return later().stream().anyMatch(later -> Operands.uses(flow, later, source));
    }

    private long sum(ToLongFunction<Call> count) {
        return count.applyAsLong(this) + (above == null ? 0 : above.sum(count));
    }

    private long loops() {
        return flow.loops().entrySet().stream()
                .filter(loop -> loop.getKey() <= position() && position() <= loop.getValue())
                .count();
    }

    private long handlers() {
        return flow.handlers(instruction).size() + one((flow.method().access & ACC_SYNCHRONIZED) != 0);
    }

    /** What stays on the stack, and the locals that later code reads before it writes them. */
    private long liveValues() {
        Set<Integer> seen = new HashSet<>();
        long live = (long) flow.frame(instruction).getStackSize() - arguments().size();
        for (AbstractInsnNode later : later()) {
            if (later instanceof VarInsnNode local && seen.add(local.var) && local.getOpcode() <= ALOAD) {
                live += one(!flow.frame(instruction).getLocal(local.var).isConstant());
            }
        }
        return live;
    }

    private List<AbstractInsnNode> later() {
        List<AbstractInsnNode> reached = flow.reached();
        return reached.subList(reached.indexOf(instruction) + 1, reached.size());
    }

    private int position() {
        return flow.position(instruction);
    }

    private static long one(boolean holds) {
        return holds ? 1 : 0;
    }
}
