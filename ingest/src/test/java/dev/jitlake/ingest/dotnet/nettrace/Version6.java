package dev.jitlake.ingest.dotnet.nettrace;

import static dev.jitlake.ingest.dotnet.nettrace.SyntheticTrace.pack;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.ingest.dotnet.eventpipe.EventListener;
import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.dotnet.eventpipe.TraceHeader;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Source;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** Synthetic files of version 6, made of the events of a real trace of an earlier version. */
final class Version6 implements EventListener<Integer> {
    private static final int EVENTS_IN_A_BLOCK = 500;
    private static final long NATIVE_PID = 9;

    private record Event(int kind, long thread, long ticks, byte[] stack, byte[] payload) {}

    final TraceHeader header;

    private final ByteArrayOutputStream metadata = new ByteArrayOutputStream();
    private final List<Event> events = new ArrayList<>();
    private final Map<Integer, byte[]> stacks = new HashMap<>();
    private int kinds;

    Version6(Source real) throws IOException {
        try (Content content = real.open()) {
            NettraceFile file = new NettraceFile(content);
            header = file.header;
            file.read(this);
        }
    }

    @Override
    public Integer kindOf(String provider, int id) {
        byte[] noFieldsAndAGuid = pack((short) 0, (short) 17, bytes(7), new byte[16]);
        metadata.writeBytes(
                row(varint(++kinds), text(provider), varint(id), text("Unknown(" + id + ")"), noFieldsAndAGuid));
        return kinds;
    }

    @Override
    public void stack(int id, long[] addresses) {
        ByteArrayOutputStream stack = new ByteArrayOutputStream();
        for (long address : addresses) {
            stack.writeBytes(pack(address));
        }
        stacks.put(id, stack.toByteArray());
    }

    @Override
    public void stacksExpire() {
        stacks.clear();
    }

    @Override
    public void event(Integer kind, long thread, long ticks, int stack, Payload payload) throws IOException {
        byte[] content = payload.bytesSince(payload.skip(payload.remaining()));
        events.add(new Event(kind, thread, ticks, Objects.requireNonNullElse(stacks.get(stack), new byte[0]), content));
    }

    /** As the format has it for one process: plain headers, threads that number their own events, a later minor version. */
    byte[] ofOneProcess() {
        ByteArrayOutputStream file = start(pack(1, text("ProcessId"), text(Long.toString(header.pid()))));
        file.writeBytes(block(99, bytes(1, 2, 3)));
        Map<Long, Integer> sequences = new HashMap<>();
        for (Event event : events) {
            int sequence = sequences.merge(event.thread, 1, Integer::sum);
            if (sequence == 1) {
                file.writeBytes(
                        block(6, row(varint(event.thread), bytes(1), text("worker"), bytes(4), text("k"), text("v"))));
            }
            byte[] record = pack(
                    event.kind,
                    sequence,
                    event.thread,
                    event.thread,
                    0,
                    1,
                    event.ticks,
                    0,
                    event.payload.length,
                    event.payload);
            file.writeBytes(block(5, 1, 1, event.stack.length, event.stack));
            file.writeBytes(block(2, (short) 20, (short) 0, 0L, 0L, record.length, record));
        }
        sequences.forEach((thread, last) -> file.writeBytes(block(7, varint(thread), varint(last))));
        return pack(file.toByteArray(), 0);
    }

    /**
     * As one-collect writes: every event is captured by the thread of index 0, each block has a table of its own, and
     * the losses stand at the end. Each process raises all the events, in turn with the others.
     */
    byte[] ofCollectLinux(int lost, long... pids) {
        ByteArrayOutputStream file = start(pack(1, text("HardwareThreadCount"), text("2")));
        file.writeBytes(
                block(3, (short) 0, row(varint(kinds + 1), text("Universal.Events"), varint(1), text("cpu"), 0)));
        int count = 0;
        for (int from = 0; from < events.size(); from += EVENTS_IN_A_BLOCK) {
            List<List<Long>> threads = new ArrayList<>(List.of(List.of(0L, 0L), List.of(NATIVE_PID, NATIVE_PID)));
            ByteArrayOutputStream records = new ByteArrayOutputStream();
            records.writeBytes(compressed(kinds + 1, 1, 0, bytes(1)));
            count = 1;
            long ticks = 0;
            for (Event event : events.subList(from, Math.min(events.size(), from + EVENTS_IN_A_BLOCK))) {
                for (long pid : pids) {
                    List<Long> thread = List.of(pid, event.thread);
                    if (!threads.contains(thread)) {
                        threads.add(thread);
                    }
                    records.writeBytes(
                            compressed(event.kind, threads.indexOf(thread), event.ticks - ticks, event.payload));
                    ticks = event.ticks;
                    count++;
                }
            }
            file.writeBytes(pack(block(4, 0L, 1, 0), block(5, 1, 1, Long.BYTES, -4096L)));
            for (int index = 0; index < threads.size(); index++) {
                List<Long> thread = threads.get(index);
                file.writeBytes(
                        block(6, row(varint(index), bytes(2), varint(thread.get(0)), bytes(3), varint(thread.get(1)))));
            }
            file.writeBytes(block(8, 1, 1, bytes(0x80 | 10, 1)));
            file.writeBytes(block(2, (short) 20, (short) 1, 0L, 0L, records.toByteArray()));
        }
        byte[] last = lost == 0 ? block(4, 0L, 1, 0) : block(4, 0L, 1, 1, varint(0), varint(count + lost));
        return pack(file.toByteArray(), last, 0);
    }

    private static byte[] compressed(int kind, int thread, long ticks, byte[] payload) {
        return pack(
                bytes(0xDF),
                varint(kind),
                bytes(0, 0, 1),
                varint(thread),
                bytes(1),
                varint(ticks),
                bytes(1),
                varint(payload.length),
                payload);
    }

    private ByteArrayOutputStream start(byte[] keys) {
        ZonedDateTime at = header.startedAt().atZone(ZoneOffset.UTC);
        byte[] day = pack((short) at.getYear(), (short) at.getMonthValue(), (short) 0, (short) at.getDayOfMonth());
        byte[] time = pack((short) at.getHour(), (short) at.getMinute(), (short) at.getSecond(), (short)
                (at.getNano() / 1_000_000));
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.writeBytes(pack("Nettrace".getBytes(UTF_8), 0, 6, 1));
        file.writeBytes(block(1, day, time, header.startTicks(), header.ticksPerSecond(), Long.BYTES, keys));
        file.writeBytes(block(3, (short) 2, bytes(0, 0), metadata.toByteArray()));
        return file;
    }

    private static byte[] block(int kind, Object... fields) {
        byte[] content = pack(fields);
        return pack(kind << 24 | content.length, content);
    }

    private static byte[] row(Object... fields) {
        byte[] content = pack(fields);
        return pack((short) content.length, content);
    }

    private static byte[] text(String text) {
        return pack(varint(text.getBytes(UTF_8).length), text.getBytes(UTF_8));
    }

    private static byte[] varint(long value) {
        return value >>> 7 == 0 ? bytes((int) value) : pack(bytes((int) value | 0x80), varint(value >>> 7));
    }

    private static byte[] bytes(int... values) {
        byte[] bytes = new byte[values.length];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) values[i];
        }
        return bytes;
    }
}
