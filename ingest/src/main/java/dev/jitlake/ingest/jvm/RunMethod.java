package dev.jitlake.ingest.jvm;

import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What one run has shown about a method. */
public final class RunMethod {
    public static final int UNKNOWN = CallSite.UNKNOWN;
    private static final int SEVERAL = -2;
    private static final int MAX_OFFSET = 0xffff;

    public JvmMethod name;

    /** Whether a row refers to it. */
    boolean used;

    /** It is on a sampled stack of the program's, or in one of the program's inline trees. */
    public boolean isUsedByProgram;

    public boolean isSizedByClassFile;

    boolean forceInline;

    /** C1 refused it for its size or depth, and so never came to the test of its stack. */
    public boolean stackUntested;

    /** Boxed once, for all the rows that refer to it. */
    private final Long id;

    private int bytes = UNKNOWN;

    /** The offsets that rows refer to. */
    private @Nullable BitSet sites;

    RunMethod(JvmMethod name) {
        this.name = name;
        this.id = name.id();
    }

    /** Two class loaders, or a redefinition, can give one name two lengths. */
    public void sawBytes(int length) {
        if (length != UNKNOWN) {
            bytes = bytes == UNKNOWN || bytes == length ? length : SEVERAL;
        }
    }

    public void sawBytesInClassFile(int length) {
        isSizedByClassFile |= length != UNKNOWN && bytes == UNKNOWN;
        sawBytes(length);
    }

    /** The bytecode length, or {@link #UNKNOWN}. */
    public int bytes() {
        return Math.max(bytes, UNKNOWN);
    }

    /** The id, for a row that refers to the method. */
    public Long use() {
        used = true;
        return id;
    }

    /** The id, for a row that refers to a site in the method; the site then gets its source line. */
    public Long useAt(int offset) {
        if (offset >= 0 && offset <= MAX_OFFSET) {
            sites = sites == null ? new BitSet() : sites;
            sites.set(offset);
        }
        return use();
    }
}
