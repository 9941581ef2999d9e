package dev.jitlake.lab.features;

import static org.objectweb.asm.Opcodes.*;

import dev.jitlake.lab.features.Fact.Constant;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;
import org.objectweb.asm.tree.analysis.Interpreter;

/** Carries constants, new objects and sources through the instructions, as a compiler's parser does. */
final class FactInterpreter extends Interpreter<Fact> {
    /** Static finals that are true unless an option says otherwise, and that guard much of the JDK's code. */
    private static final Set<String> TRUE_BY_DEFAULT = Set.of("$assertionsDisabled", "COMPACT_STRINGS");

    private static final BasicValue ANY = BasicValue.UNINITIALIZED_VALUE;

    /** It knows the size of each result, whatever the operands. */
    private final BasicInterpreter sizes = new BasicInterpreter();

    private final Classes classes;

    FactInterpreter(Classes classes) {
        super(ASM9);
        this.classes = classes;
    }

    @Override
    public Fact newValue(@Nullable Type type) {
        return Fact.varying(type == null ? 1 : type.getSize(), Fact.SEVERAL);
    }

    @Override
    public Fact newOperation(AbstractInsnNode instruction) throws AnalyzerException {
        int opcode = instruction.getOpcode();
        int size = sizes.newOperation(instruction).getSize();
        if (opcode == NEW) {
            return fresh(instruction);
        } else if (instruction instanceof FieldInsnNode field) {
            Fact.Field source = new Fact.Field(field.owner, field.name);
            return classes.isFinal(field)
                    ? Fact.constant(size, TRUE_BY_DEFAULT.contains(field.name) ? 1 : Constant.OTHER, source)
                    : Fact.varying(size, source);
        }
        Object constant = Constant.OTHER;
        if (opcode == ACONST_NULL) {
            constant = Constant.NULL;
        } else if (opcode >= ICONST_M1 && opcode <= ICONST_5) {
            constant = opcode - ICONST_0;
        } else if (instruction instanceof IntInsnNode push) {
            constant = push.operand;
        } else if (instruction instanceof LdcInsnNode load && load.cst instanceof Integer) {
            constant = load.cst;
        }
        return Fact.constant(size, constant, instruction);
    }

    private static Fact fresh(AbstractInsnNode allocation) {
        return new Fact(1, null, true, true, allocation);
    }

    @Override
    public Fact copyOperation(AbstractInsnNode instruction, Fact value) {
        return value;
    }

    @Override
    public Fact unaryOperation(AbstractInsnNode instruction, Fact value) throws AnalyzerException {
        int opcode = instruction.getOpcode();
        int size = sizeOf(sizes.unaryOperation(instruction, ANY));
        if (opcode == CHECKCAST) {
            return value;
        } else if (opcode == NEWARRAY || opcode == ANEWARRAY) {
            return fresh(instruction);
        } else if (instruction instanceof FieldInsnNode field) {
            return Fact.varying(size, new Fact.Field(value.source(), field.name));
        } else if (instruction instanceof IincInsnNode step && value.constant() instanceof Integer before) {
            return Fact.constant(size, before + step.incr, instruction);
        } else if (opcode == INSTANCEOF && value.isNull()) {
            return Fact.constant(size, 0, instruction);
        }
        return value.isConstant() ? Fact.constant(size, Constant.OTHER, instruction) : Fact.varying(size, instruction);
    }

    @Override
    public Fact binaryOperation(AbstractInsnNode instruction, Fact left, Fact right) throws AnalyzerException {
        int opcode = instruction.getOpcode();
        int size = sizeOf(sizes.binaryOperation(instruction, ANY, ANY));
        if (!left.isConstant() || !right.isConstant() || (opcode >= IALOAD && opcode <= SALOAD)) {
            return Fact.varying(size, instruction);
        }
        return Fact.constant(
                size,
                left.constant() instanceof Integer a && right.constant() instanceof Integer b
                        ? fold(opcode, a, b)
                        : Constant.OTHER,
                instruction);
    }

    private static Object fold(int opcode, int a, int b) {
        return switch (opcode) {
            case IADD -> a + b;
            case ISUB -> a - b;
            case IMUL -> a * b;
            case IAND -> a & b;
            case IOR -> a | b;
            case IXOR -> a ^ b;
            case ISHL -> a << b;
            case ISHR -> a >> b;
            case IUSHR -> a >>> b;
            default -> Constant.OTHER;
        };
    }

    @Override
    public Fact ternaryOperation(AbstractInsnNode instruction, Fact array, Fact index, Fact value) {
        return value;
    }

    @Override
    public Fact naryOperation(AbstractInsnNode instruction, List<? extends Fact> values) throws AnalyzerException {
        return instruction.getOpcode() == MULTIANEWARRAY
                ? fresh(instruction)
                : Fact.varying(sizeOf(sizes.naryOperation(instruction, List.of())), instruction);
    }

    @Override
    public void returnOperation(AbstractInsnNode instruction, Fact value, Fact expected) {}

    @Override
    public Fact merge(Fact earlier, Fact later) {
        return earlier.merge(later);
    }

    /** A frame drops the result of an instruction that has none. */
    private static int sizeOf(@Nullable BasicValue result) {
        return result == null ? 1 : result.getSize();
    }
}
