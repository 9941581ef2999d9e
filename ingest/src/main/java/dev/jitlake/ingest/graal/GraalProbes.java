package dev.jitlake.ingest.graal;

import com.carrotsearch.hppc.IntHashSet;
import dev.jitlake.ingest.plan.CompileKey;
import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.Prefixes;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.schemas.Ids;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Recognises an optimization log. A file of nothing but its lines is one compiler thread's, as {@code Directory} writes
 * them. With {@code Stdout}, all threads write to one text, which Graal begins with a line of its own.
 */
public final class GraalProbes {
    /** How much other output may stand before the first compilation. */
    private static final int MAX_LEAD_BYTES = 1 << 20;

    /** Enough for their ids and profiles to tell apart two runs of one program. */
    private static final int COMPILES_IN_IDENTITY = 16;

    /** A capture puts this line first. */
    private static final Pattern PROCESS = Pattern.compile("Graal's log of process ([0-9]{1,18}) at [0-9]+");

    private GraalProbes() {}

    public static @Nullable Probe probe(Source source, byte[] head) throws IOException {
        if (!Lines.isText(head) || !hasCompilation(source)) {
            return null;
        }
        List<CompileKey.Mark> marks = new ArrayList<>();
        IntHashSet ids = new IntHashSet();
        String identity = "";
        boolean isOfThread = false;
        long pid = MatchKey.UNKNOWN;
        try (Content content = source.open()) {
            OptimizationLog log = new OptimizationLog(content);
            while (log.nextLine()) {
                PrintedMethod root = log.root();
                isOfThread |= root != null && identity.isEmpty();
                identity = ids.size() < COMPILES_IN_IDENTITY ? Ids.run(identity, log.line()) : identity;
                if (root == null) {
                    Matcher process = PROCESS.matcher(log.line());
                    pid = process.matches() ? Long.parseLong(process.group(1)) : pid;
                    continue;
                }
                int id = log.compileId();
                if (root.isTypeExact() && CompileKey.isSampledOfJvmci(id, ids.size())) {
                    marks.add(new CompileKey.Mark(
                            id, root.type().digest(root.name()), MatchKey.UNKNOWN, MatchKey.UNKNOWN));
                }
                if (!ids.add(id)) {
                    throw new CorruptTraceException(
                            source,
                            log.position(),
                            "compilation " + id + " comes twice, so several processes wrote to this file;"
                                    + " give each its own OptimizationLogPath, or record with jitlake capture");
                }
            }
        }
        if (ids.isEmpty()) {
            return null;
        }
        String format = isOfThread ? CompileKey.GRAAL_THREAD_LOG : CompileKey.GRAAL_LOG;
        MatchKey key = new CompileKey(format, pid, MatchKey.UNKNOWN, true, List.of(), marks, Prefixes.NONE);
        // The last line of a shorter copy may be cut.
        String kind = ids.size() > COMPILES_IN_IDENTITY ? "" : Probe.TENTATIVE;
        return new Probe(format, key, null, kind + "graal/" + identity, null, null);
    }

    private static boolean hasCompilation(Source source) throws IOException {
        try (Content content = source.open()) {
            String lead = IOUtils.toString(Lines.decode(new ByteArrayInputStream(content.readNBytes(MAX_LEAD_BYTES))));
            return lead.contains("\"inliningTree\"")
                    && OptimizationLog.START.matcher(lead).find();
        }
    }
}
