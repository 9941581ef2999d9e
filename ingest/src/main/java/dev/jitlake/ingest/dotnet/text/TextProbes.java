package dev.jitlake.ingest.dotnet.text;

import dev.jitlake.ingest.dotnet.listing.Compile;
import dev.jitlake.ingest.dotnet.listing.Listing;
import dev.jitlake.ingest.dotnet.listing.Outline;
import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.MethodKey;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises RyuJIT's text outputs by their content. */
public final class TextProbes {
    private TextProbes() {}

    /** One probe for each process that wrote to the file; none if it holds no listing. */
    public static List<Probe> probe(Source source, byte[] head, Spool spool) throws IOException {
        Outline outline = Lines.isText(head) ? Outline.of(source) : null;
        if (outline == null) {
            return List.of();
        } else if (outline.processes() == 1) {
            return List.of(probe(source, outline, outline.identity(), null));
        }
        List<Probe> probes = new ArrayList<>();
        Set<String> identities = new HashSet<>();
        for (Map.Entry<Integer, Source.Opener> text :
                ProcessTexts.of(source, outline, spool).entrySet()) {
            int number = text.getKey() + 1;
            Probe.Slice slice = Probe.Slice.ofProcess(number, text.getValue());
            Outline own = Outline.of(source.inside(slice.name(), slice.content()));
            if (own != null && !identities.add(own.identity())) {
                // A deterministic program prints the same again, and that is a further run, not a copy.
                slice = Probe.Slice.ofProcess(number, ProcessTexts.signed(slice.content(), slice.name(), spool));
                probes.add(probe(source, own, own.identity() + "/" + number, slice));
            } else if (own != null) {
                probes.add(probe(source, own, own.identity(), slice));
            }
        }
        return probes;
    }

    private static Probe probe(Source file, Outline outline, String identity, Probe.@Nullable Slice slice)
            throws IOException {
        String format = Listing.formatOf(outline.listings);
        MethodKey.Builder key = new MethodKey.Builder();
        Source text = slice == null ? file : file.inside(slice.name(), slice.content());
        Merge merge = new Merge(List.of(text), null);
        if (slice == null) {
            merge.scans.get(0).requireEntry(file, format);
        }
        for (Compile compile : merge.compiles) {
            key.add(compile.root.shortName(), compile.root.token, compile.codeBytes);
        }
        return new Probe(format, key.build(format, MatchKey.UNKNOWN), null, identity, slice, null);
    }

    /** Whether a value of {@code files.format} names a listing that the JIT prints among other output. */
    public static boolean isOfConsole(String format) {
        return Listing.of(format).stream()
                .anyMatch(listing -> listing != Listing.TIME_LOG && listing != Listing.DATASET);
    }
}
