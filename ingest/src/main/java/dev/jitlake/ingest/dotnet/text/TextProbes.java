package dev.jitlake.ingest.dotnet.text;

import dev.jitlake.ingest.plan.MatchKey;
import dev.jitlake.ingest.plan.MethodKey;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.ingest.reader.Trace;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises RyuJIT's text outputs by their content. */
public final class TextProbes {
    /** What a probe hands on to the assembly of runs. */
    record Listings(Set<Listing> all) implements Serializable {}

    private TextProbes() {}

    /** One probe for each process that wrote to the file; none if it holds no listing. */
    public static List<Probe> probe(Source source, byte[] head, Spool spool) throws IOException {
        Outline outline = Lines.isText(head) ? Outline.of(source) : null;
        if (outline == null) {
            return List.of();
        } else if (outline.processes() == 1) {
            TextScan.requireEntry(source, Listing.formatOf(outline.listings));
            return List.of(probe(source, outline, outline.identity(), null));
        }
        List<Probe> probes = new ArrayList<>();
        Set<String> identities = new HashSet<>();
        List<Source.Opener> texts = ProcessTexts.of(source, outline, spool);
        for (int i = 0; i < texts.size(); i++) {
            Probe.Slice slice = Probe.Slice.ofProcess(i + 1, texts.get(i));
            Outline own = Outline.of(source.inside(slice.name(), slice.content()));
            if (own != null && !identities.add(own.identity())) {
                // A deterministic program prints the same again, and that is a further run, not a copy.
                slice = Probe.Slice.ofProcess(i + 1, ProcessTexts.signed(slice.content(), slice.name(), spool));
                probes.add(probe(source, own, own.identity() + "/" + (i + 1), slice));
            } else if (own != null) {
                probes.add(probe(source, own, own.identity(), slice));
            }
        }
        return probes;
    }

    private static Probe probe(Source file, Outline outline, String identity, Probe.@Nullable Slice slice) throws IOException {
        String format = Listing.formatOf(outline.listings);
        MethodKey.Builder key = new MethodKey.Builder();
        for (Compile compile : new Merge(List.of(slice == null ? file : file.inside(slice.name(), slice.content()))).alone().compiles) {
            JitName name = compile.root.name;
            key.add(name == null ? null : name.method().shortName(), compile.root.token, compile.codeBytes);
        }
        return new Probe(format, key.build(format, MatchKey.UNKNOWN), null, identity, slice, new Listings(outline.listings));
    }

    /** The run of the texts among some files, and of their EventPipe trace if there is one. */
    public static RunPlan assemble(List<Trace> files, @Nullable RunPlan trace) {
        List<Trace> texts = files.stream()
                .filter(file -> !listingsOf(file).isEmpty())
                .sorted(Comparator.comparing(text -> Collections.min(listingsOf(text))))
                .toList();
        if (trace == null) {
            return new TextRun(texts);
        }
        return texts.isEmpty() ? trace : new TracedRun(trace, texts);
    }

    /** Whether a value of {@code files.format} names a listing that the JIT prints among other output. */
    public static boolean isOfConsole(String format) {
        return Listing.of(format).stream()
                .anyMatch(listing -> listing != Listing.TIME_LOG && listing != Listing.DATASET);
    }

    /** The listings of a text; none for an EventPipe trace. */
    static Set<Listing> listingsOf(Trace trace) {
        return trace.probe().detail() instanceof Listings listings ? listings.all() : Set.of();
    }
}
