package dev.jitlake.ingest.dotnet.nettrace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jitlake.ingest.dotnet.clr.ClrMethod;
import dev.jitlake.ingest.dotnet.eventpipe.EventListener;
import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.dotnet.eventpipe.ProcessView;
import dev.jitlake.ingest.dotnet.eventpipe.TraceHeader;
import dev.jitlake.ingest.dotnet.events.EventKind;
import dev.jitlake.ingest.dotnet.events.JitEvents;
import dev.jitlake.ingest.plan.MethodKey;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Recognises a .nettrace file, and refuses by name the relatives that are not read. */
public final class NettraceProbes {
    static final String ADVICE = "record with jitlake capture dotnet, or with dotnet-trace collect --providers"
            + " Microsoft-Windows-DotNETRuntime:0x5000001018:5";

    private static final String MAGIC = "Nettrace";
    private static final String SERIALIZER = "\24\0\0\0!FastSerialization.1";
    private static final String VERSION_6_AND_LATER = MAGIC + "\0\0\0\0";

    /** ETW files have no magic number. */
    private static final Pattern ETW = Pattern.compile("(?i).*\\.etlx?(\\.(gz|zst))?");

    /** Each is a further pass over the file. */
    private static final int MAX_PROCESSES = 100;

    /** The first look through a trace, which takes only the code that the JIT made, for the key of each process. */
    private static final class LoadedCode implements EventListener<EventKind> {
        final Map<Long, MethodKey.Builder> keys = new TreeMap<>();
        private long pid;

        LoadedCode(long pid) {
            this.pid = pid;
        }

        @Override
        public boolean entersProcess(long next) {
            pid = next;
            return true;
        }

        @Override
        public @Nullable EventKind kindOf(String provider, int eventId) {
            return EventKind.of(provider, eventId) == EventKind.CODE_LOADED ? EventKind.CODE_LOADED : null;
        }

        @Override
        public void event(EventKind kind, long thread, long ticks, int stack, Payload event) throws IOException {
            MethodKey.Builder key = keys.computeIfAbsent(pid, unused -> new MethodKey.Builder());
            if (keys.size() > MAX_PROCESSES) {
                throw event.corrupt(
                        "holds more than " + MAX_PROCESSES + " processes of .NET, the limit; record with --process-id");
            }
            event.skip(3 * Long.BYTES); // The ids of method and module, and the address.
            int bytes = event.i32();
            int token = event.i32();
            if ((event.i32() & JitEvents.JITTED) != 0) {
                key.add(new ClrMethod(event.text(), event.text(), null).shortName(), token, bytes);
            }
        }
    }

    private NettraceProbes() {}

    /** One probe for each process of .NET in the trace; none for a file of another kind. */
    public static List<Probe> probe(Source source, byte[] head) throws IOException {
        String start = new String(head, 0, Math.min(head.length, 64), ISO_8859_1);
        if (!start.startsWith(MAGIC)) {
            if (head.length > 0 && ETW.matcher(source.fileName()).matches()) {
                throw refusal(source, "an ETW trace (.etl)");
            } else if (start.startsWith(SERIALIZER)) {
                throw refusal(source, "a .netperf trace, of .NET Core 2");
            }
            return List.of();
        } else if (Stream.of(MAGIC + SERIALIZER, VERSION_6_AND_LATER)
                .noneMatch(known -> start.startsWith(known) || known.startsWith(start))) {
            throw new CorruptTraceException(source, "byte " + MAGIC.length(), "no header of nettrace 4, 5 or 6");
        }
        try (Content content = source.open()) {
            return processes(source, new NettraceFile(content));
        }
    }

    private static List<Probe> processes(Source source, NettraceFile file) throws IOException {
        TraceHeader header = file.header;
        String format = NettraceFile.FORMAT;
        LoadedCode code = new LoadedCode(header.pid());
        NettraceFile.Totals totals = file.read(code);
        if (code.keys.isEmpty() && (header.pid() != TraceHeader.NO_PID || !header.isVersion6())) {
            code.keys.put(header.pid(), new MethodKey.Builder());
        } else if (code.keys.isEmpty() && totals.cutShort()) {
            throw new NothingCompleteException(format, "byte " + totals.bytes() + ": cut short before any compilation");
        } else if (code.keys.isEmpty()) {
            throw new CorruptTraceException(source, "no process in it has events of the .NET JIT; " + ADVICE);
        }
        List<Probe> probes = new ArrayList<>();
        code.keys.forEach((pid, key) -> probes.add(new Probe(
                format,
                key.build(format, header.startedAt().toEpochMilli()),
                null,
                format + "/" + pid + "/" + header.startedAt() + "/" + header.startTicks(),
                pid == header.pid() && code.keys.size() == 1
                        ? null
                        : new Probe.Slice("process " + pid, new ProcessView(source, pid)),
                Recording.of(totals))));
        return probes;
    }

    private static CorruptTraceException refusal(Source source, String what) {
        return new CorruptTraceException(source, what + ", which jitlake does not read; for a nettrace, " + ADVICE);
    }
}
