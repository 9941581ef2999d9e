package dev.jitlake.lab.marginal.hotspot;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.hotspot.ProgramRecording;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.steps.MeasuredRoot;
import dev.jitlake.lab.features.SiteFeatures;
import dev.jitlake.lab.marginal.MarginalOptions;
import dev.jitlake.lab.marginal.StepProgress;
import dev.jitlake.lab.marginal.StepSummary;
import dev.jitlake.lab.replay.Replayer;
import dev.jitlake.lab.replay.Tree;
import dev.jitlake.lab.steps.StepsWriter;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.lab.vm.Experiment;
import dev.jitlake.lab.vm.LiveVm;
import dev.jitlake.lab.vm.Root;
import dev.jitlake.lab.vm.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Measures the inlines of a target's methods, or of a warmed program's. Each VM gives one run, of the natural compiles,
 * and its steps file. After a VM dies, another goes on with the next root.
 */
public final class MarginalCapture extends Experiment {
    private static final int MAX_CRASHES = 10;

    private final MarginalOptions options;
    private final Consumer<String> progress;

    /** @param subject if it is a target, one that is narrowed to the sample already */
    public MarginalCapture(Subject subject, MarginalOptions options, Consumer<String> progress) {
        super(subject);
        this.options = options;
        this.progress = progress;
        if (subject.host().tier() == 4 && subject.isJdkKnown()) {
            Replayer.requireReplay(subject.jdk().feature(), "--marginal");
        }
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = super.settings();
        settings.putAll(options.settings());
        return settings;
    }

    @Override
    public List<String> summary(Path folder) {
        return StepSummary.of(folder);
    }

    @Override
    public void record(int shard, List<Flag> flags, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        Set<String> done = new HashSet<>();
        for (int crashes = 0; ; crashes++) {
            Attempt attempt = new Attempt(done);
            try {
                visit(shard, flags, folder, children, attempt);
                return;
            } catch (ShardFailure e) {
                if (attempt.current == null) {
                    throw e;
                } else if (crashes == MAX_CRASHES) {
                    throw new ShardFailure("more than " + MAX_CRASHES + " VMs failed, the last so: " + e.getMessage());
                }
                progress.accept("jitlake: warning: " + e.getMessage() + "; that root is lost, and a new VM goes on");
            } finally {
                // The experiment may have interrupted JMH's iterations.
                Files.deleteIfExists(folder.resolve(ProgramRecording.JMH_RESULTS));
            }
        }
    }

    /** One start of a shard. */
    private final class Attempt implements Visitor {
        private final Set<String> doneBefore;
        private final Set<String> done;

        /** The root that is being measured, and is to blame if the VM dies. */
        @Nullable
        Root current;

        Attempt(Set<String> done) {
            this.doneBefore = Set.copyOf(done);
            this.done = done;
        }

        @Override
        public void visit(LiveVm vm) throws IOException, InterruptedException, ShardFailure {
            if (vm.level() == 4) {
                Replayer.requireReplay(vm.feature(), "--marginal");
            }
            List<Root> roots = rootsOf(vm).stream()
                    .filter(root -> !doneBefore.contains(root.toString()))
                    .toList();
            Replayer replayer = new Replayer(vm);
            SiteFeatures features = new SiteFeatures();
            StepProgress steps = new StepProgress("measuring inlines", "roots", roots.size(), progress);
            List<Compiled> naturals = new ArrayList<>();
            List<MeasuredRoot> measured = new ArrayList<>();
            try {
                for (Root root : roots) {
                    current = root;
                    done.add(root.toString());
                    Compiled natural = vm.compile(root);
                    Tree tree = Tree.of(natural);
                    naturals.add(natural);
                    if (tree != null && !tree.inlines().isEmpty()) {
                        RootSteps one = new RootSteps(vm, root, tree, replayer, options);
                        measured.add(one.lost());
                        measured.set(measured.size() - 1, one.measure(features));
                    }
                    steps.advance();
                }
                current = null;
            } finally {
                if (naturals.stream().anyMatch(Compiled::isOk)) {
                    StepsWriter.write(vm.writePass("marginal", naturals, List.of(), Map.of()), measured);
                }
            }
        }
    }

    /** A replay file cannot name a root in a hidden class. */
    private List<Root> rootsOf(LiveVm vm) {
        if (!subject.isProgram()) {
            return vm.roots();
        }
        List<Root> candidates = vm.roots().stream()
                .filter(root -> !root.isOsr() && !JvmType.of(root.type()).hidden())
                .toList();
        List<Root> sample = options.sample().of(candidates, Root::toString);
        progress.accept(String.format(
                Locale.ROOT,
                "Warmed up: measuring %,d of %,d methods with C2 code; %,d more are loops (OSR), in hidden classes or"
                        + " out of reflection's reach",
                sample.size(),
                candidates.size(),
                vm.roots().size() - candidates.size() + vm.unnamed()));
        return sample;
    }
}
