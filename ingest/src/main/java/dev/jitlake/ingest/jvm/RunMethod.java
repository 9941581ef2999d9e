package dev.jitlake.ingest.jvm;

import com.carrotsearch.hppc.IntIntHashMap;
import dev.jitlake.schemas.MethodRow;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What one run has shown about a method. */
public final class RunMethod {
    public static final int UNKNOWN = CallSite.UNKNOWN;
    private static final int SEVERAL = -2;
    private static final int MAX_OFFSET = 0xffff;

    public JvmMethod name;

    boolean isEntered;

    /** Whether a row refers to it. */
    private boolean used;

    /** It is on a sampled stack of the program's, or in one of the program's inline trees. */
    public boolean isUsedByProgram;

    public boolean isSizedByClassFile;

    boolean forceInline;

    /** C1 refused it for its size or depth, and so never came to the test of its stack. */
    public boolean stackUntested;

    /** Boxed once, for all the rows that refer to it. */
    private final Long id;

    private int bytes = UNKNOWN;

    /** Two bits for each offset: whether rows refer to it as any site, and as a call. */
    private @Nullable BitSet sites;

    private @Nullable IntIntHashMap recordedLines;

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

    /** Whether the run has shown no other length. */
    public boolean mayHaveBytes(int length) {
        return bytes == UNKNOWN || bytes == length;
    }

    /** The id, for a row that refers to the method. */
    public Long use() {
        used = true;
        return id;
    }

    public boolean isUsed() {
        return used;
    }

    /** The id, for a row that refers to a site in the method; the site then gets its source line. */
    public Long useAt(int offset) {
        mark(offset, 0);
        return use();
    }

    /** The same for a call, whose offset a class file of the same build must bear out. */
    Long useCallAt(int offset) {
        mark(offset, 1);
        return use();
    }

    private void mark(int offset, int bit) {
        if (offset >= 0 && offset <= MAX_OFFSET) {
            if (sites == null) {
                sites = new BitSet();
            }
            sites.set(2 * offset + bit);
        }
    }

    /** The first site at or after an offset, or -1. */
    public int nextSite(int from) {
        return sites == null ? -1 : sites.nextSetBit(2 * from) >> 1;
    }

    public boolean callsAt(int offset) {
        return sites != null && sites.get(2 * offset + 1);
    }

    /** A site that a recording names, with its line there or 0. */
    public void sawLine(int offset, int line) {
        mark(offset, 0);
        if (line > 0) {
            recordedLines = recordedLines == null ? new IntIntHashMap() : recordedLines;
            recordedLines.put(offset, recordedLines.getOrDefault(offset, line) == line ? line : SEVERAL);
        }
    }

    /** Without what only a class file can tell. */
    public MethodRow toRow() {
        MethodRow row = name.toRow();
        row.bytecodeBytes = bytes() == UNKNOWN ? null : bytes();
        row.isForceInline = forceInline ? true : null;
        return row;
    }

    /** {@link #UNKNOWN} if a recording gave the site no line, and below that if it gave two. */
    public int recordedLine(int offset) {
        return recordedLines == null ? UNKNOWN : recordedLines.getOrDefault(offset, UNKNOWN);
    }
}
