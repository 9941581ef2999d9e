package dev.jitlake.ingest.jvm;

import com.carrotsearch.hppc.IntHashSet;

/**
 * Keeps the compile ids of a process distinct. Early JDK 7 numbers its OSR compiles from 1 as well, so the later of two
 * compiles with one number is moved out of the way. No other JDK's ids change.
 */
public final class CompileIds {
    private static final int APART = 1_000_000_000;

    private final IntHashSet ofOsr = new IntHashSet();
    private final IntHashSet ofOthers = new IntHashSet();
    private final IntHashSet shared = new IntHashSet();

    /** The id for a compile that the VM announces under a number. */
    public int assign(int number, boolean isOsr) {
        if ((isOsr ? ofOthers : ofOsr).contains(number)) {
            shared.add(number);
        } else {
            (isOsr ? ofOsr : ofOthers).add(number);
        }
        return find(number, isOsr);
    }

    /** The id of a compile that the VM refers to. */
    public int find(int number, boolean isOsr) {
        return shared.contains(number) && (isOsr ? ofOthers : ofOsr).contains(number) ? number + APART : number;
    }
}
