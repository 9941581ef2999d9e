package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.hotspot.text.ProcessText;
import dev.jitlake.ingest.hotspot.text.Rotation;
import dev.jitlake.ingest.trace.RowSink;
import dev.jitlake.ingest.trace.RunPlan;
import dev.jitlake.ingest.trace.Trace;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the texts whose process has a richer file too, so that no compile is stored twice. */
final class TextPairing {
    /** The texts of one process; the first is the richest. */
    private static final class Printer {
        final ProcessText text;
        final Timeline timeline;
        final int richness;
        final Layout layout;
        final List<Printer> poorer = new ArrayList<>();
        final List<Fit> fits = new ArrayList<>();

        Printer(ProcessText text) throws IOException {
            ProcessText.Listing listing = text.list();
            this.text = text;
            this.timeline = Timeline.ofText(listing.compiles());
            this.richness = !listing.hasDecisions() ? 0 : listing.namesThreads() ? 2 : 1;
            this.layout =
                    new Layout(text.isPrinted(), listing.namesThreads(), listing.hasDecisions(), timeline.hasUptime());
        }

        Stream<Printer> all() {
            return Stream.concat(Stream.of(this), poorer.stream());
        }
    }

    /** Two texts that differ in this were asked for in two ways, which one VM may have been. */
    private record Layout(boolean isPrinted, boolean namesThreads, boolean hasDecisions, boolean hasUptime) {}

    private record Fit(Printer printer, ProcessFiles process, double agreement, boolean hasSameStem) {
        static final Comparator<Fit> ORDER =
                Comparator.comparingDouble(Fit::agreement).thenComparing(Fit::hasSameStem);
    }

    /** A run with texts that add nothing to it. */
    private record WithTexts(RunPlan plan, List<Trace> texts) implements RunPlan {
        @Override
        public String runId() {
            return plan.runId();
        }

        @Override
        public List<Trace> traces() {
            return Stream.concat(plan.traces().stream(), texts.stream()).toList();
        }

        @Override
        public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
            String richest = plan.traces().get(0).source().name();
            texts.forEach(text -> text.remark("from the same process as " + richest + ", which gives the rows"));
            return plan.read(sink, labels);
        }
    }

    private TextPairing() {}

    static List<RunPlan> of(List<Trace> files, List<ProcessFiles> processes) throws IOException {
        List<ProcessText> texts = Rotation.join(files);
        List<RunPlan> plans = new ArrayList<>();
        if (texts.size() == 1 && processes.isEmpty()) {
            return List.of(new TextRun(texts.get(0)));
        }
        List<Printer> printers = byProcess(texts);
        Map<ProcessFiles, List<Fit>> suitors = new HashMap<>();
        for (ProcessFiles process : processes) {
            suitors.put(process, fits(process, printers));
        }
        for (ProcessFiles process : processes) {
            Fit fit = best(suitors.getOrDefault(process, List.of()));
            if (fit != null && fit.equals(best(fit.printer.fits))) {
                plans.add(new WithTexts(process, filesOf(fit.printer.all())));
                printers.remove(fit.printer);
            } else {
                plans.add(process);
            }
        }
        for (Printer printer : printers) {
            if (!printer.fits.isEmpty()) {
                String rival =
                        printer.fits.get(0).process.traces().get(0).source().name();
                printer.text
                        .parts()
                        .get(0)
                        .remark("stays a run of its own: several files fit as the partner of " + rival);
            }
            plans.add(new WithTexts(new TextRun(printer.text), filesOf(printer.poorer.stream())));
        }
        return plans;
    }

    private static List<Trace> filesOf(Stream<Printer> printers) {
        return printers.flatMap(printer -> printer.text.parts().stream()).toList();
    }

    private static List<Printer> byProcess(List<ProcessText> texts) throws IOException {
        List<Printer> all = new ArrayList<>();
        for (ProcessText text : texts) {
            all.add(new Printer(text));
        }
        all.sort(Comparator.comparingInt((Printer printer) -> -printer.richness)
                .thenComparingInt(printer -> -printer.timeline.size())
                .thenComparingLong(
                        printer -> -printer.text.parts().get(0).source().diskBytes()));
        List<Printer> printers = new ArrayList<>();
        for (Printer next : all) {
            Printer richer = printers.stream()
                    .filter(printer -> printer.all().allMatch(one -> isSameProcess(one, next)))
                    .findFirst()
                    .orElse(null);
            if (richer == null) {
                printers.add(next);
            } else {
                richer.poorer.add(next);
            }
        }
        return printers;
    }

    private static boolean isSameProcess(Printer one, Printer other) {
        boolean isSameFormat = one.layout.equals(other.layout);
        boolean isSameFile = one.text.parts().get(0).probe().slice() != null
                && one.text
                        .parts()
                        .get(0)
                        .source()
                        .path()
                        .equals(other.text.parts().get(0).source().path())
                && isSameFormat;
        return !isSameFile
                && maySharePid(one.text.pid(), other.text.pid())
                && one.timeline.agreement(other.timeline, isSameFormat) != Timeline.UNRELATED;
    }

    private static boolean maySharePid(@Nullable Long one, @Nullable Long other) {
        return one == null || other == null || one.equals(other);
    }

    private static List<Fit> fits(ProcessFiles process, List<Printer> printers) throws IOException {
        List<Fit> fits = new ArrayList<>();
        Timeline timeline = printers.isEmpty() ? null : process.timeline();
        Trace richest = process.traces().get(0);
        for (Printer printer : printers) {
            Long pid = printer.text.pid();
            boolean mayFit =
                    pid == null || HotSpot.affinity(pid).equals(richest.probe().affinity());
            double agreement =
                    timeline != null && mayFit ? timeline.agreement(printer.timeline, false) : Timeline.UNRELATED;
            if (agreement != Timeline.UNRELATED) {
                boolean hasSameStem = richest.source()
                        .stem()
                        .equals(printer.text.parts().get(0).source().stem());
                Fit fit = new Fit(printer, process, agreement, hasSameStem);
                fits.add(fit);
                printer.fits.add(fit);
            }
        }
        return fits;
    }

    /** Null if none is better than all others. */
    private static @Nullable Fit best(List<Fit> fits) {
        Fit best = fits.stream().max(Fit.ORDER).orElse(null);
        return best != null
                        && fits.stream()
                                        .filter(fit -> Fit.ORDER.compare(fit, best) == 0)
                                        .count()
                                == 1
                ? best
                : null;
    }
}
