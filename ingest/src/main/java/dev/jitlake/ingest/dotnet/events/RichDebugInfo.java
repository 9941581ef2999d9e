package dev.jitlake.ingest.dotnet.events;

import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;

/**
 * The inline tree that follows a compilation, in one or more events. The provider is private and may change, so a tree
 * that does not fit its compilation is left out.
 */
final class RichDebugInfo {
    private static final int HEADER_BYTES = 8;
    private static final int NODE_BYTES = 20;
    private static final int MAPPING_BYTES = 13;
    private static final int MAX_BYTES = 64 << 20;

    // Within a node, after the method's id. The child is the last one, and the sibling the one before.
    private static final int OFFSET = 8;
    private static final int CHILD = 12;
    private static final int SIBLING = 16;

    private final ByteArrayOutputStream pieces = new ByteArrayOutputStream(0);
    private int count;
    private boolean isWhole;

    /** Takes an event from its chunk number on. */
    void add(Payload event) throws CorruptTraceException {
        int chunk = event.i32();
        byte[] piece = event.bytesSince(event.skip(event.u32()));
        if ((chunk & Integer.MAX_VALUE) == count && pieces.size() < MAX_BYTES) {
            pieces.writeBytes(piece);
            count++;
            isWhole = chunk < 0;
        }
    }

    /** Gives each successful inline its parent, offset and token. Node k is the k-th of them. */
    boolean applyTo(Compile compile, Symbols symbols) {
        if (!isWhole || pieces.size() < HEADER_BYTES) {
            return false;
        }
        ByteBuffer data = ByteBuffer.wrap(pieces.toByteArray()).order(ByteOrder.LITTLE_ENDIAN);
        List<Decision> decisions = compile.decisions;
        int nodes = 1;
        for (Decision decision : decisions) {
            nodes += decision.isInlined() ? 1 : 0;
        }
        long length = HEADER_BYTES + (long) NODE_BYTES * nodes + MAPPING_BYTES * Integer.toUnsignedLong(data.getInt(4));
        int[] parents = new int[nodes];
        if (data.getInt(0) != nodes || data.limit() != length || !link(data, parents)) {
            return false;
        }
        int node = 1;
        for (Decision decision : decisions) {
            if (decision.isInlined()) {
                decision.definition = symbols.inlined(data.getLong(start(node)), decision.callee);
                decision.offset = Math.max(Decision.UNKNOWN, data.getInt(start(node) + OFFSET));
                decision.parentNode = parents[node++];
            }
        }
        return true;
    }

    /** On .NET 8 a refused inline ends a chain of siblings early, which leaves nodes without a parent. */
    private static boolean link(ByteBuffer data, int[] parents) {
        Arrays.fill(parents, Decision.UNKNOWN);
        for (int parent = 0; parent < parents.length; parent++) {
            for (int node = data.getInt(start(parent) + CHILD); node != 0; node = data.getInt(start(node) + SIBLING)) {
                if (node <= parent || node >= parents.length || parents[node] != Decision.UNKNOWN) {
                    return false;
                }
                parents[node] = parent;
            }
        }
        return true;
    }

    private static int start(int node) {
        return HEADER_BYTES + node * NODE_BYTES;
    }
}
