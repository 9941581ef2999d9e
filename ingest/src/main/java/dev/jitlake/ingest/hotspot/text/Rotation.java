package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.reader.Trace;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Puts the files of rotated logs in order. The VM numbers them in a circle, and writes to the one without a number. A
 * VM that finds that file there numbers it first, so the parts under one name can be of several processes.
 */
public final class Rotation {
    /** Parts of one process, the oldest first. */
    private static final class Chain {
        final List<RotatedFile> parts = new ArrayList<>();
        final Set<Trace> afterGaps = new HashSet<>();

        RotatedFile first() {
            return parts.get(0);
        }

        RotatedFile last() {
            return parts.get(parts.size() - 1);
        }

        int lastId() {
            return parts.stream().mapToInt(RotatedFile::lastId).max().orElseThrow();
        }

        boolean mayGoOnWith(RotatedFile later) {
            return parts.stream().allMatch(later::mayFollow);
        }
    }

    private Rotation() {}

    /** One text for each process that shows in these files. */
    public static List<TextRun> join(List<Trace> files) throws IOException {
        List<TextRun> texts = new ArrayList<>();
        Map<String, List<Trace>> byLog = new TreeMap<>();
        for (Trace file : files) {
            if (file.probe().format().equals(TextProbes.XLOG)) {
                byLog.computeIfAbsent(RotatedFile.logOf(file), log -> new ArrayList<>())
                        .add(file);
            } else {
                texts.add(new TextRun(List.of(file), Set.of()));
            }
        }
        for (List<Trace> named : byLog.values()) {
            if (named.size() == 1) {
                texts.add(new TextRun(named, Set.of()));
                continue;
            }
            for (Chain chain : chains(named)) {
                texts.add(
                        new TextRun(chain.parts.stream().map(part -> part.trace).toList(), chain.afterGaps));
            }
        }
        return texts;
    }

    private static List<Chain> chains(List<Trace> files) throws IOException {
        List<RotatedFile> parts = new ArrayList<>();
        for (Trace file : files) {
            parts.add(RotatedFile.of(file));
        }
        parts.sort(Comparator.comparingInt(part -> part.number));
        List<Chain> pieces = new ArrayList<>();
        for (RotatedFile part : parts) {
            Chain open = pieces.isEmpty() ? null : pieces.get(pieces.size() - 1);
            if (open == null || part.number - 1 != open.last().number || !follows(part, open)) {
                open = new Chain();
                pieces.add(open);
            }
            open.parts.add(part);
        }
        pieces.sort(Comparator.comparing((Chain piece) -> piece.last().number == RotatedFile.CURRENT)
                .thenComparingInt(Chain::lastId));
        int highest = parts.stream()
                .mapToInt(part -> part.number == RotatedFile.CURRENT ? 0 : part.number)
                .max()
                .orElse(0);
        List<Chain> chains = new ArrayList<>();
        for (Chain piece : pieces) {
            Chain before = predecessor(piece, chains);
            if (before == null) {
                chains.add(piece);
            } else {
                append(before, piece, highest);
            }
        }
        return chains;
    }

    /** Where the circle closes, the newest part has the number just below the oldest. */
    private static boolean follows(RotatedFile part, Chain chain) {
        return chain.mayGoOnWith(part)
                && (part.lastId() == 0 || part.lastId() >= chain.first().middleId());
    }

    private static @Nullable Chain predecessor(Chain piece, List<Chain> chains) {
        Chain best = null;
        for (Chain chain : chains) {
            boolean isRelated =
                    piece.parts.stream().anyMatch(part -> chain.parts.stream().anyMatch(part::sharesAnythingWith))
                            || (!piece.first().startsAProcess() && piece.first().goesOnFrom(chain.lastId()));
            if (isRelated
                    && piece.parts.stream().allMatch(chain::mayGoOnWith)
                    && (best == null || chain.lastId() > best.lastId())) {
                best = chain;
            }
        }
        return best;
    }

    private static void append(Chain chain, Chain piece, int highestNumber) {
        RotatedFile next = piece.first();
        boolean mayBeNext =
                next.number == RotatedFile.CURRENT || (next.number == 0 && chain.last().number == highestNumber);
        if (!mayBeNext || !next.goesOnFrom(chain.lastId())) {
            chain.afterGaps.add(next.trace);
        }
        chain.parts.addAll(piece.parts);
    }
}
