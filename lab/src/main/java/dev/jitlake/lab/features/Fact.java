package dev.jitlake.lab.features;

import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.analysis.Value;

/**
 * What is known of a value in a frame.
 *
 * @param constant an Integer, a {@link Constant}, or null if the value varies
 * @param isFresh the tree allocated it
 * @param source equal for two values that are the same: an instruction, a parameter's number, or a {@link Field}
 */
record Fact(int size, @Nullable Object constant, boolean isNonNull, boolean isFresh, Object source) implements Value {
    /** The source of a value that comes by several paths. */
    static final Object SEVERAL = "several";

    enum Constant {
        NULL,
        /** Of a value that only the VM knows, or that decides no branch here. */
        OTHER
    }

    /** The source of what is loaded from a field. */
    record Field(Object owner, String name) {}

    static Fact varying(int size, Object source) {
        return new Fact(size, null, false, false, source);
    }

    static Fact constant(int size, Object constant, Object source) {
        return new Fact(size, constant, constant != Constant.NULL, false, source);
    }

    boolean isConstant() {
        return constant != null;
    }

    boolean isNull() {
        return constant == Constant.NULL;
    }

    Fact nonNull() {
        return new Fact(size, constant, true, isFresh, source);
    }

    /** This value as a callee sees it. */
    Fact asParameter(int number, boolean wasUsed) {
        return new Fact(size, constant, isNonNull || wasUsed, isFresh, number);
    }

    Fact merge(Fact other) {
        boolean isSame = source.equals(other.source);
        boolean isSameConstant =
                constant != null && constant.equals(other.constant) && (isSame || constant != Constant.OTHER);
        return new Fact(
                Math.min(size, other.size),
                isSameConstant ? constant : null,
                isNonNull && other.isNonNull,
                isFresh && other.isFresh && isSame,
                isSame ? source : SEVERAL);
    }

    @Override
    public int getSize() {
        return size;
    }
}
