package dev.jitlake.ingest.dotnet.nettrace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.dotnet.eventpipe.TraceHeader;
import dev.jitlake.ingest.plan.MethodKey;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.NothingCompleteException;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Recognises a .nettrace file, and refuses by name the relatives that are not read. */
public final class NettraceProbes {
    public static final String FORMAT = "nettrace";

    static final String ADVICE = "record with jitlake capture dotnet, or with dotnet-trace collect --providers"
            + " Microsoft-Windows-DotNETRuntime:0x5000001018:5";

    private static final String MAGIC = "Nettrace";
    private static final String SERIALIZER = "\24\0\0\0!FastSerialization.1";
    private static final String VERSION_6_AND_LATER = MAGIC + "\0\0\0\0";

    /** ETW files have no magic number. */
    private static final Pattern ETW = Pattern.compile("(?i).*\\.etlx?(\\.(gz|zst))?");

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
            TraceHeader header = file.header();
            if (header == null) {
                throw new NothingCompleteException(
                        FORMAT, "byte " + content.position() + ": cut short within its header");
            }
            String identity = FORMAT + "/" + header.pid() + "/" + header.startedAt() + "/" + header.startTicks();
            MethodKey.Builder key = new MethodKey.Builder();
            file.read(header, new LoadedCode(key));
            return new Probe(FORMAT, key.build(FORMAT, header.startedAt().toEpochMilli()), null, identity, null, header);
        }
    }

    private static CorruptTraceException refusal(Source source, String what) {
        return new CorruptTraceException(
                source, what + ", which jitlake does not read; for nettrace 4 or 5, " + ADVICE);
    }
}
