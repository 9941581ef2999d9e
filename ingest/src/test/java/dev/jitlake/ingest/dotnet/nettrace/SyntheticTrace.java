package dev.jitlake.ingest.dotnet.nettrace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16LE;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/**
 * A made-up trace of one thread, with uncompressed record headers, which no real file has shown. Each event takes a
 * microsecond. A method is written {@code Type::Name}, and after a space its signature if that is not {@code void ()}.
 */
final class SyntheticTrace {
    private static final String RUNTIME = "Microsoft-Windows-DotNETRuntime";
    private static final int FULL_OPTS = 2 << 7 | 0x8;

    private final ByteArrayOutputStream file = new ByteArrayOutputStream();
    private final List<String> kinds = new ArrayList<>();
    private int sequence;
    private long ticks;
    private long module = 1;
    private int stack;

    SyntheticTrace() {
        this(42);
    }

    SyntheticTrace(int pid) {
        file.writeBytes("Nettrace\24\0\0\0!FastSerialization.1".getBytes(ISO_8859_1));
        begin("Trace");
        file.writeBytes(pack((short) 2025, (short) 1, (short) 3, (short) 1, 0L, 0L, 1_000_000L, 8, pid, 1, 0));
        file.write(6);
    }

    /** Little-endian numbers, terminated UTF-16 texts, and bytes as they are. */
    static byte[] pack(Object... fields) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        for (Object field : fields) {
            if (field instanceof Number number) {
                int width = field instanceof Long ? 8 : field instanceof Integer ? 4 : 2;
                out.write(
                        ByteBuffer.allocate(8)
                                .order(ByteOrder.LITTLE_ENDIAN)
                                .putLong(number.longValue())
                                .array(),
                        0,
                        width);
            } else {
                out.writeBytes(field instanceof byte[] bytes ? bytes : (field + "\0").getBytes(UTF_16LE));
            }
        }
        return out.toByteArray();
    }

    static byte[] name(String method) {
        String[] parts = method.split("::| ", 3);
        return pack(parts[0], parts[1], parts.length > 2 ? parts[2] : "void  ()");
    }

    private void begin(String name) {
        file.writeBytes(pack(new byte[] {5, 5, 1}, 2, 2, name.length(), name.getBytes(ISO_8859_1), new byte[] {6}));
    }

    private void block(String name, int kind, int number, byte[] payload) {
        byte[] record = pack(
                kind,
                number,
                7L,
                7L,
                0,
                stack,
                ticks,
                new byte[32],
                payload.length,
                payload,
                new byte[-payload.length & 3]);
        block(name, pack((short) 20, (short) 0, 0L, 0L, record.length, record));
    }

    private void block(String name, byte[] content) {
        begin(name);
        file.writeBytes(pack(content.length, new byte[-file.size() & 3], content, new byte[] {6}));
    }

    SyntheticTrace event(String provider, int id, Object... fields) {
        if (!kinds.contains(provider + id)) {
            kinds.add(provider + id);
            block("MetadataBlock", 0, 0, pack(kinds.size(), RUNTIME + provider, id, "", 0L, 0, 5, 0));
        }
        ticks++;
        block("EventBlock", kinds.indexOf(provider + id) + 1, ++sequence, pack(fields));
        return this;
    }

    /** The events that follow happen in the code of the method with this row. */
    SyntheticTrace below(int row) {
        block("StackBlock", pack(++stack, 1, Long.BYTES, 0x1000L * row + 8));
        return this;
    }

    SyntheticTrace lose(int events) {
        sequence += events;
        return this;
    }

    SyntheticTrace module(long id, String path) {
        return event("", 152, id, 0L, 0, 0, path, "", (short) 0, new byte[16]);
    }

    /** The methods that follow are of this module. */
    SyntheticTrace in(long id) {
        module = id;
        return this;
    }

    /** @param row of its token, and with the module its id */
    SyntheticTrace start(int row, String method, int ilBytes) {
        return event("", 145, module << 32 | row, module, 0x06000000 + row, ilBytes, name(method));
    }

    SyntheticTrace end(int row, String method) {
        return event("", 143, module << 32 | row, module, 0x1000L * row, 64, 0x06000000 + row, FULL_OPTS, name(method));
    }

    SyntheticTrace inlined(String root, String callee) {
        return event("", 185, name(root), name(root), name(callee));
    }

    SyntheticTrace refused(String root, String callee, String reason) {
        return event("", 192, name(root), name(root), name(callee), 0, reason);
    }

    SyntheticTrace treePiece(int row, int chunk, byte[] piece) {
        return event("Private", 189, (short) 0, module << 32 | row, 0L, 0L, chunk, piece.length, piece);
    }

    byte[] bytes() {
        return pack(file.toByteArray(), new byte[] {1});
    }
}
