package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.ingest.jvm.classfile.SourceLines;
import dev.jitlake.ingest.jvm.flags.FlagEvents;
import dev.jitlake.ingest.jvm.flags.VmSettings;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.CounterRow;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The run of a process's text: a file, or the parts of a rotated log in their order. */
public final class TextRun implements RunPlan {
    /** One of these ids is begun right at a VM's start. */
    static final int FIRST_IDS = 3;

    private final List<Trace> parts;
    private final Set<Trace> afterGaps;
    private Dialect dialect;
    private @Nullable Lines lines;

    /** Set for the text that gives the rows. */
    private @Nullable ClassFiles classFiles;

    TextRun(List<Trace> parts, Set<Trace> afterGaps) {
        this.parts = parts;
        this.afterGaps = afterGaps;
        // A part that lies within one compile does not show whether there are tiers.
        this.dialect = new Dialect(
                TextProbes.detailOf(parts.get(0)).dialect().form(),
                parts.stream()
                        .allMatch(part -> TextProbes.detailOf(part).dialect().isTiered()));
    }

    /** Of the files of one process, the text that tells the most. */
    public static TextRun richestOf(List<Trace> files, ClassFiles classFiles) throws IOException {
        List<TextRun> texts = Rotation.join(files);
        TextRun richest = texts.get(0);
        long most = -1;
        for (TextRun text : texts) {
            long richness = texts.size() == 1 ? 0 : text.richness();
            if (richness > most) {
                richest = text;
                most = richness;
            }
        }
        richest.classFiles = classFiles;
        return richest;
    }

    @Override
    public String runId() {
        return Ids.run("hotspot", parts.get(0).probe().identity());
    }

    @Override
    public List<Trace> traces() {
        return parts;
    }

    /** Decisions count most, then lines that name their thread, then compiles. */
    private long richness() throws IOException {
        CompileIndex index = index();
        return (!hasDecisions(index) ? 0L : index.namesThreads() ? 2L : 1L) << Integer.SIZE | index.compiles.size();
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        CompileIndex index = index();
        KnownCalls known = new KnownCalls();
        TextTasks tasks = new TextTasks(sink, new UnparsedCalls(known, index.marksParsedBoxes), index);
        TextTreeBuilder trees = new TextTreeBuilder(
                index,
                known,
                dialect.form(),
                tasks::add,
                cause -> Objects.requireNonNull(lines).corrupt(cause));
        scan(trees, true);
        trees.finish();
        Trace first = parts.get(0);
        // A text does not say which JDK wrote it.
        tasks.finish(new SourceLines(
                Objects.requireNonNull(classFiles).openIfAble(first, null),
                first.probe().startedAt(),
                first::remark));
        remark(index, trees);
        sink.add(new CounterRow("made_not_entrant", null, index.madeNotEntrant));
        sink.add(new CounterRow("text_lines_unreadable", null, trees.unreadableLines));
        sink.add(new CounterRow("text_decisions_without_compile", null, trees.decisionsWithoutCompile));
        long full = Math.max(tasks.failedForCodeCache, index.warnsOfFullCodeCache ? 1 : 0);
        sink.count(CounterRow.CODE_CACHE_FULL, full > 0, full);

        RunRow run = new RunRow(RunKind.PROCESS, "hotspot", labels, flags(index));
        run.instrumentation = dialect.form() == Form.PRINTED ? "print" : "xlog";
        run.pid = parts.stream()
                .map(part -> TextProbes.detailOf(part).pid())
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
        run.jitSettings = Configuration.ofSettings(run.runtime, null, run.flags);
        run.startedAt = parts.get(0).probe().startedAt();
        run.complete = index.hasStart && !index.hasGap;
        run.lostEvents = run.complete && parts.stream().noneMatch(Trace::isPartial) ? 0L : null;
        return run;
    }

    /** Tells the files what the user should know of them. */
    private void remark(CompileIndex index, TextTreeBuilder trees) {
        Trace first = parts.get(0);
        if (index.compiles.isEmpty()) {
            first.remark(
                    trees.decisionsWithoutCompile > 0 ? TextProbes.NO_COMPILES : "has no line that starts a compile");
        } else if (!index.hasStart) {
            first.remark("the start of the process is missing"
                    + (dialect.form() == Form.PRINTED ? "" : "; filecount=0 stops -Xlog from overwriting it"));
        }
        afterGaps.forEach(part -> part.remark("the part of the rotated log before this one is missing"));
        if (index.hasGap && afterGaps.isEmpty() && parts.stream().noneMatch(Trace::isPartial)) {
            first.remark("lines are missing, as when -Xlog:async drops some; raise -XX:AsyncLogBufferSize");
        }
        if (trees.unreadableLines > 0) {
            first.remark("left out " + Trace.count(trees.unreadableLines, "line")
                    + " that other output tore, or whose reason is unknown");
        }
        if (!dialect.isTiered() && !index.showsCompiler() && !index.c2.compiles.isEmpty()) {
            first.remark(
                    "gives no tiers, and no decision that tells the compiler, so its compiles are taken to be C2's");
        }
        if (index.isSelective && hasDecisions(index)) {
            first.remark("has the decisions of only some methods, so a compile without any counts as unknown");
        }
        if (!index.namesThreads() && (index.c1.overlaps || index.c2.overlaps) && hasDecisions(index)) {
            first.remark(
                    "compiles may have run side by side, so many trees are inexact; -Xlog with the tid decorator keeps them apart");
        }
    }

    /** Those that the VM echoed, and those that the form of its lines shows. */
    private Map<String, String> flags(CompileIndex index) {
        Map<String, String> flags = new VmSettings(index.echo.commandLine(), new FlagEvents())
                .all(index.echo, parts.get(0).source().setting().compilerFiles());
        List<CompileHeader> compiled = index.compiles.values().stream()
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

    private static boolean hasDecisions(CompileIndex index) {
        return index.c1.printsTrees() || index.c2.printsTrees();
    }

    private CompileIndex index() throws IOException {
        CompileIndex index = new CompileIndex();
        scan(index, false);
        if (!dialect.isTiered() && dialect.impliedTier() == null && index.isInC1sWords()) {
            dialect = dialect.ofC1();
            return index();
        }
        index.finish();
        return index;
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
                wasCut = !parser.parseAll(text) || content.cutShort();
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
