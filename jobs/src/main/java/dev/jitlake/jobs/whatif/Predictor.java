package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.Analysis;
import dev.jitlake.jobs.Parameter;
import dev.jitlake.schemas.JitlakeException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/** Predicts runs one at a time, so that memory follows the largest run and the number of distinct methods. */
final class Predictor {
    /** The methods, compilations and decisions held at once. They take about 100 bytes each. */
    static final long MAX_HELD = 5_000_000;

    static final Parameter BORROW = new Parameter(
            "borrow",
            "lake|selection",
            "lake",
            "Where to look for runs of the same build and flags that have the bodies of callees.");

    private final Corpus corpus;
    private final List<Run> selected;
    private final List<Run> lenders;

    Predictor(Analysis analysis, Map<String, Object> values) {
        corpus = new Corpus(analysis, String.valueOf(values.get(Parameter.REGIME.name())));
        selected = corpus.selectedRuns();
        lenders = "lake".equals(values.get(BORROW.name())) ? corpus.allRuns() : selected;
    }

    Corpus corpus() {
        return corpus;
    }

    List<Run> selected() {
        return selected;
    }

    /** @param runs of one compiler and the same settings; the prices are fitted to these alone */
    void predict(List<Run> runs, List<Change> changes, Consumer<Prediction> receiver) {
        String compiler = runs.get(0).compiler();
        Settings settings = runs.get(0).settings();
        List<Run> peers = lenders.stream()
                .filter(run -> run.compiler().equals(compiler) && run.settings().equals(settings))
                .toList();
        checkRoom(corpus.librarySize(peers, compiler)
                + runs.stream().mapToLong(Run::held).max().orElse(0));
        Pricing pricing = new Pricing(corpus.prices(runs));
        Map<Long, Method> methods = corpus.methods(peers);
        Bodies library = new Bodies();
        if (peers.size() > 1) {
            Calibration calibration = new Calibration(compiler, settings);
            for (Site root : corpus.bodies(peers, compiler, methods)) {
                calibration.of(root);
                library.add(root, true);
            }
        }
        for (Run run : runs) {
            predict(run, corpus.trees(run, methods), library, changes, pricing, receiver);
        }
    }

    static void checkRoom(long held) {
        if (held > MAX_HELD) {
            throw new JitlakeException(String.format(
                    Locale.ROOT,
                    "this replay would hold %,d methods, compilations and decisions at once, and the limit is %,d;"
                            + " choose fewer targets with --where and --param borrow=selection",
                    held,
                    MAX_HELD));
        }
    }

    private static void predict(
            Run run,
            List<Compilation> compilations,
            Bodies library,
            List<Change> changes,
            Pricing pricing,
            Consumer<Prediction> receiver) {
        Calibration calibration = new Calibration(run.compiler(), run.settings());
        Bodies bodies = new Bodies();
        Linkage linkage = new Linkage(run);
        List<Tally> recorded = new ArrayList<>();
        for (Compilation compilation : compilations) {
            recorded.add(calibration.next(compilation));
            if (compilation.compiler().equals(run.compiler())) {
                bodies.add(compilation.root(), !compilation.isOsr());
                linkage.add(compilation.root());
            }
        }
        for (Change change : changes) {
            Settings settings = run.settings().with(change.flag(), change.value());
            CodeCache code = new CodeCache();
            Replay replay = new Replay(
                    new Inliner(
                            run.compiler().equals("c1")
                                    ? new C1Rules(settings).inOrder()
                                    : new C2Rules(settings, code).inOrder()),
                    bodies,
                    library,
                    linkage);
            for (int i = 0; i < compilations.size(); i++) {
                Compilation compilation = compilations.get(i);
                double codeBytes = compilation.observed().codeBytes();
                if (compilation.compiler().equals(run.compiler())) {
                    Tally replayed = replay.of(compilation.root());
                    Cost cost = pricing.of(Group.of(run, compilation), compilation, recorded.get(i), replayed);
                    receiver.accept(new Prediction(run, compilation, change, recorded.get(i), replayed, cost));
                    codeBytes = Double.isNaN(cost.codeBytes()) ? codeBytes : cost.codeBytes();
                }
                code.install(compilation, codeBytes);
            }
        }
    }
}
