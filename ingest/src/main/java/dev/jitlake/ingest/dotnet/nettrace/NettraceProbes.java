package dev.jitlake.ingest.dotnet.nettrace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jitlake.ingest.dotnet.clr.ClrMethod;
import dev.jitlake.ingest.dotnet.eventpipe.EventListener;
import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.dotnet.eventpipe.TraceHeader;
import dev.jitlake.ingest.dotnet.events.EventKind;
import dev.jitlake.ingest.dotnet.events.JitEvents;
import dev.jitlake.ingest.plan.MethodKey;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.util.regex.Pattern;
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

    /** The first look through a trace, which takes only the code that the JIT made, for the trace's key. */
    private record LoadedCode(MethodKey.Builder key) implements EventListener<EventKind> {
        @Override
        public @Nullable EventKind kindOf(String provider, int eventId) {
            return EventKind.of(provider, eventId) == EventKind.CODE_LOADED ? EventKind.CODE_LOADED : null;
        }

        @Override
        public void event(EventKind kind, long thread, long ticks, int stack, Payload event) throws IOException {
            event.skip(3 * Long.BYTES); // The ids of method and module, and the address.
            int bytes = event.i32();
            int token = event.i32();
            if ((event.i32() & JitEvents.JITTED) != 0) {
                key.add(new ClrMethod(event.text(), event.text(), null).shortName(), token, bytes);
            }
        }
    }

    private NettraceProbes() {}

    /** Null for a file of another kind. */
    public static @Nullable Probe probe(Source source, byte[] head) throws IOException {
        String start = new String(head, 0, Math.min(head.length, 64), ISO_8859_1);
        if (start.startsWith(VERSION_6_AND_LATER) && head.length > VERSION_6_AND_LATER.length()) {
            throw refusal(source, "a nettrace v" + (head[VERSION_6_AND_LATER.length()] & 0xFF) + " file");
        } else if (!start.startsWith(MAGIC)) {
            if (head.length > 0 && ETW.matcher(source.fileName()).matches()) {
                throw refusal(source, "an ETW trace (.etl)");
            } else if (start.startsWith(SERIALIZER)) {
                throw refusal(source, "a .netperf trace, of .NET Core 2");
            }
            return null;
        } else if (!start.startsWith(MAGIC + SERIALIZER) && !(MAGIC + SERIALIZER).startsWith(start)) {
            throw new CorruptTraceException(source, "byte " + MAGIC.length(), "no header of nettrace 4, 5 or 6");
        }
        try (Content content = source.open()) {
            NettraceFile file = new NettraceFile(content);
            TraceHeader header = file.header;
            String format = NettraceFile.FORMAT;
            String identity = format + "/" + header.pid() + "/" + header.startedAt() + "/" + header.startTicks();
            MethodKey.Builder key = new MethodKey.Builder();
            file.read(new LoadedCode(key));
            return new Probe(format, key.build(format, header.startedAt().toEpochMilli()), null, identity, null, null);
        }
    }

    private static CorruptTraceException refusal(Source source, String what) {
        return new CorruptTraceException(
                source, what + ", which jitlake does not read; for nettrace 4 or 5, " + ADVICE);
    }
}
