package dev.jitlake.ingest.jvm;

import com.carrotsearch.hppc.IntIntHashMap;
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

    /** The offsets that rows refer to, as any site or as a call. */
    private @Nullable BitSet sites;

    private @Nullable BitSet calls;
    private @Nullable IntIntHashMap recordedLines;

    public @Nullable String sourceFile;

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
        sites = with(sites, offset);
        return use();
    }

    /** The same for a call, whose offset a class file of the same build must bear out. */
    Long useCallAt(int offset) {
        calls = with(calls, offset);
        return use();
    }

    private static @Nullable BitSet with(@Nullable BitSet offsets, int offset) {
        if (offset < 0 || offset > MAX_OFFSET) {
            return offsets;
        }
        BitSet all = offsets == null ? new BitSet() : offsets;
        all.set(offset);
        return all;
    }

    /** The first site at or after an offset, or -1. */
    public int nextSite(int from) {
        int site = sites == null ? -1 : sites.nextSetBit(from);
        int call = calls == null ? -1 : calls.nextSetBit(from);
        return site < 0 || (call >= 0 && call < site) ? call : site;
    }

    public boolean callsAt(int offset) {
        return calls != null && calls.get(offset);
    }

    /** A site that a recording names, with its line there or 0. */
    public void sawLine(int offset, int line) {
        sites = with(sites, offset);
        if (line > 0) {
            recordedLines = recordedLines == null ? new IntIntHashMap() : recordedLines;
            recordedLines.put(offset, recordedLines.getOrDefault(offset, line) == line ? line : SEVERAL);
        }
    }

    /** {@link #UNKNOWN} if a recording gave the site no line, and below that if it gave two. */
    public int recordedLine(int offset) {
        return recordedLines == null ? UNKNOWN : recordedLines.getOrDefault(offset, UNKNOWN);
    }
}
