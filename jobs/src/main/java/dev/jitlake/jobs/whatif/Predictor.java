package dev.jitlake.jobs.whatif;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.cost.Prices;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.schemas.JitlakeException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** Predicts runs in {@link Batches}, so that memory follows the largest run and the number of distinct methods. */
final class Predictor {
    /** The methods, compilations and decisions held at once. They take about 100 bytes each. */
    static final long MAX_HELD = 5_000_000;

    static final Parameter BORROW = new Parameter(
            "borrow",
            "lake|selection",
            "lake",
            "Where to look for runs of the same build and flags that have the bodies of callees.");

    /** The studies of one build and flags, and the runs that lend them methods and bodies. */
    private record Peers(Settings settings, List<Run> runs, List<Study> studies, long librarySize) {}

    /** One run of a study. */
    private record Task(Run run, Study study, Pricing pricing, Map<Long, Method> methods, Bodies library) {}

    private final Corpus corpus;
    private final List<Run> selected;
    private final List<Run> lenders;

    Predictor(Analysis analysis, Map<String, Object> values) {
        corpus = new Corpus(analysis, String.valueOf(values.get(Parameter.REGIME.name())));
        selected = corpus.selectedRuns();
        lenders = "lake".equals(values.get(BORROW.name())) ? corpus.allRuns(selected) : selected;
    }

    Corpus corpus() {
        return corpus;
    }

    List<Run> selected() {
        return selected;
    }

    void predict(List<Study> studies) {
        studies.stream()
                .collect(groupingBy(Study::compiler, TreeMap::new, toList()))
                .forEach((compiler, own) -> {
                    for (List<Peers> batch : Batches.of(peers(compiler, own), Peers::librarySize)) {
                        Batches.of(tasks(compiler, batch), task -> task.run().held())
                                .forEach(this::work);
                    }
                });
    }

    private List<Peers> peers(String compiler, List<Study> studies) {
        Map<Settings, List<Run>> lending =
                lenders.stream().filter(run -> run.compiler().equals(compiler)).collect(groupingBy(Run::settings));
        List<List<Study>> alike = List.copyOf(studies.stream()
                .collect(groupingBy(Study::settings, LinkedHashMap::new, toList()))
                .values());
        List<List<Run>> runs = alike.stream()
                .map(own -> Objects.requireNonNull(lending.get(own.get(0).settings())))
                .toList();
        long[] sizes = corpus.librarySizes(runs, compiler);
        List<Peers> peers = new ArrayList<>();
        for (int i = 0; i < sizes.length; i++) {
            List<Study> own = alike.get(i);
            checkRoom(sizes[i]
                    + own.stream()
                            .flatMap(study -> study.runs().stream())
                            .mapToLong(Run::held)
                            .max()
                            .orElse(0));
            peers.add(new Peers(own.get(0).settings(), runs.get(i), own, sizes[i]));
        }
        return peers;
    }

    private List<Task> tasks(String compiler, List<Peers> batch) {
        Iterator<List<Prices>> prices = corpus.prices(
                        batch.stream()
                                .flatMap(peers -> peers.studies().stream())
                                .map(Study::runs)
                                .toList(),
                        compiler)
                .iterator();
        List<Map<Long, Method>> methods =
                corpus.methods(batch.stream().map(Peers::runs).toList(), compiler);
        // A run without peers has no bodies but its own.
        List<List<Site>> bodies = corpus.bodies(
                batch.stream()
                        .map(peers -> peers.runs().size() > 1 ? peers.runs() : List.<Run>of())
                        .toList(),
                compiler,
                methods);
        List<Task> tasks = new ArrayList<>();
        for (int i = 0; i < batch.size(); i++) {
            Bodies library = new Bodies();
            Settings settings = batch.get(i).settings();
            Calibration calibration = new Calibration(compiler, settings, new CodeCache(settings));
            for (Site root : bodies.get(i)) {
                calibration.of(root);
                library.add(root, true);
            }
            for (Study study : batch.get(i).studies()) {
                Pricing pricing = new Pricing(prices.next());
                for (Run run : study.runs()) {
                    tasks.add(new Task(run, study, pricing, methods.get(i), library));
                }
            }
        }
        return tasks;
    }

    private void work(List<Task> tasks) {
        List<List<Compilation>> trees = corpus.trees(
                tasks.stream().map(Task::run).toList(),
                tasks.stream().map(Task::methods).toList());
        for (int i = 0; i < tasks.size(); i++) {
            replay(tasks.get(i), trees.get(i));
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

    private static void replay(Task task, List<Compilation> compilations) {
        Run run = task.run();
        CodeCache learned = new CodeCache(run.settings());
        List<Tally> recorded = Calibration.of(run, compilations, learned);
        Bodies bodies = new Bodies();
        Linkage linkage = new Linkage(run);
        for (Compilation compilation : compilations) {
            if (compilation.compiler().equals(run.compiler())) {
                bodies.add(compilation.root(), !compilation.isOsr());
                linkage.add(compilation.root());
            }
        }
        for (Change change : task.study().changes()) {
            Settings settings = run.settings().with(change.flag(), change.value());
            CodeCache code = learned.emptied();
            Replay replay = new Replay(
                    new Inliner(
                            run.compiler().equals("c1")
                                    ? new C1Rules(settings).inOrder()
                                    : new C2Rules(settings, code).inOrder()),
                    bodies,
                    task.library(),
                    linkage);
            for (int i = 0; i < compilations.size(); i++) {
                Compilation compilation = compilations.get(i);
                double codeBytes = compilation.observed().codeBytes();
                if (compilation.compiler().equals(run.compiler())) {
                    Tally replayed = replay.of(compilation.root());
                    Cost cost = task.pricing().of(Group.of(run, compilation), compilation, recorded.get(i), replayed);
                    if (compilation.isChosen()) {
                        task.study()
                                .receiver()
                                .accept(new Prediction(run, compilation, change, recorded.get(i), replayed, cost));
                    }
                    codeBytes = Double.isNaN(cost.codeBytes()) ? codeBytes : cost.codeBytes();
                }
                code.install(compilation, codeBytes);
            }
        }
    }
}
