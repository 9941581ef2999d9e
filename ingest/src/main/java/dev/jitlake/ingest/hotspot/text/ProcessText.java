package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.jvm.flags.FlagEvents;
import dev.jitlake.ingest.jvm.flags.VmSettings;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Trace;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The text of one process: a file, or the parts of a rotated log in their order. */
public final class ProcessText {
    /** One of these ids is begun right at a VM's start. */
    static final int FIRST_IDS = 3;

    /**
     * What a reading found besides the compiles.
     *
     * @param flags those that the VM echoed, and those that the form of its lines shows
     */
    public record Totals(
            boolean isWhole,
            long madeNotEntrant,
            long unreadableLines,
            long decisionsWithoutCompile,
            boolean warnsOfFullCodeCache,
            Map<String, String> flags) {}

    private final List<Trace> parts;
    private final Set<Trace> afterGaps;
    private Dialect dialect;
    private @Nullable Lines lines;

    ProcessText(List<Trace> parts, Set<Trace> afterGaps) {
        this.parts = parts;
        this.afterGaps = afterGaps;
        // A part that lies within one compile does not show whether there are tiers.
        this.dialect = new Dialect(
                TextProbes.detailOf(parts.get(0)).dialect().form(),
                parts.stream()
                        .allMatch(part -> TextProbes.detailOf(part).dialect().isTiered()));
    }

    public List<Trace> parts() {
        return parts;
    }

    public boolean isPrinted() {
        return dialect.form() == Form.PRINTED;
    }

    public @Nullable Long pid() {
        return parts.stream()
                .map(part -> TextProbes.detailOf(part).pid())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** Among the texts of one process: decisions count most, then lines that name their thread, then compiles. */
    public long richness() throws IOException {
        CompileIndex survey = survey();
        return (!hasDecisions(survey) ? 0L : survey.namesThreads() ? 2L : 1L) << Integer.SIZE | survey.compiles.size();
    }

    /** Hands on each compile with its decisions, and tells the files what the user should know of them. */
    public Totals read(Consumer<PrintedCompile> consumer) throws IOException {
        CompileIndex survey = survey();
        TextTreeBuilder trees = new TextTreeBuilder(
                survey,
                dialect.form(),
                consumer,
                cause -> Objects.requireNonNull(lines).corrupt(cause));
        scan(trees, true);
        trees.finish();
        Trace first = parts.get(0);
        if (survey.compiles.isEmpty()) {
            first.remark(
                    trees.decisionsWithoutCompile > 0 ? TextProbes.NO_COMPILES : "has no line that starts a compile");
        } else if (!survey.hasStart) {
            first.remark("the start of the process is missing"
                    + (isPrinted() ? "" : "; filecount=0 stops -Xlog from overwriting it"));
        }
        afterGaps.forEach(part -> part.remark("the part of the rotated log before this one is missing"));
        if (survey.hasGap && afterGaps.isEmpty() && parts.stream().noneMatch(Trace::isPartial)) {
            first.remark("lines are missing, as when -Xlog:async drops some; raise -XX:AsyncLogBufferSize");
        }
        if (trees.unreadableLines > 0) {
            first.remark("left out " + Trace.count(trees.unreadableLines, "line")
                    + " that other output tore, or whose reason is unknown");
        }
        if (!dialect.isTiered() && !survey.showsCompiler() && !survey.c2.compiles.isEmpty()) {
            first.remark(
                    "gives no tiers, and no decision that tells the compiler, so its compiles are taken to be C2's");
        }
        if (survey.isSelective && hasDecisions(survey)) {
            first.remark("has the decisions of only some methods, so a compile without any counts as unknown");
        }
        if (!survey.namesThreads() && (survey.c1.overlaps || survey.c2.overlaps) && hasDecisions(survey)) {
            first.remark(
                    "compiles may have run side by side, so many trees are inexact; -Xlog with the tid decorator keeps them apart");
        }
        return new Totals(
                survey.hasStart && !survey.hasGap,
                survey.madeNotEntrant,
                trees.unreadableLines,
                trees.decisionsWithoutCompile,
                survey.warnsOfFullCodeCache,
                flags(survey));
    }

    private Map<String, String> flags(CompileIndex survey) {
        Map<String, String> flags = new VmSettings(survey.echo.commandLine(), new FlagEvents())
                .all(survey.echo, parts.get(0).source().setting().compilerFiles());
        List<CompileHeader> compiled = survey.compiles.values().stream()
                .map(compile -> compile.header)
                .filter(header -> !header.isWrapper())
                .toList();
        if (!compiled.isEmpty() && !dialect.isTiered()) {
            flags.put("TieredCompilation", "false");
        }
        if (!compiled.isEmpty() && compiled.stream().allMatch(CompileHeader::isBlocking)) {
            flags.put("BackgroundCompilation", "false");
        }
        return flags;
    }

    private static boolean hasDecisions(CompileIndex survey) {
        return survey.c1.printsTrees() || survey.c2.printsTrees();
    }

    private CompileIndex survey() throws IOException {
        CompileIndex survey = new CompileIndex();
        scan(survey, false);
        if (!dialect.isTiered() && dialect.impliedTier() == null && survey.isInC1sWords()) {
            dialect = dialect.ofC1();
            return survey();
        }
        survey.finish();
        return survey;
    }

    private void scan(LineListener listener, boolean givesRows) throws IOException {
        LineParser parser = new LineParser(dialect, listener);
        boolean wasCut = false;
        for (Trace part : parts) {
            if (wasCut || afterGaps.contains(part)) {
                listener.gap();
            }
            try (Content content = givesRows ? part.open() : part.source().open()) {
                Lines text = new Lines(content);
                lines = text;
                wasCut = false;
                for (String line = LineParser.next(text); line != null; line = LineParser.next(text)) {
                    wasCut = !parser.parse(line, text.isTerminated());
                }
                wasCut |= content.cutShort();
                if (wasCut && givesRows) {
                    part.partial(text.position() + ": the text stops early; kept all before that");
                }
            }
        }
        if (wasCut) {
            listener.gap();
        }
    }
}
