package dev.jitlake.lab.marginal.hotspot;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.files.FinishedParts;
import dev.jitlake.capture.hotspot.ProgramRecording;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.capture.process.ShardTimeout;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.lab.features.SiteFeatures;
import dev.jitlake.lab.marginal.MarginalOptions;
import dev.jitlake.lab.marginal.StepProgress;
import dev.jitlake.lab.marginal.StepSummary;
import dev.jitlake.lab.replay.Replayer;
import dev.jitlake.lab.replay.Tree;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.lab.vm.Experiment;
import dev.jitlake.lab.vm.LiveVm;
import dev.jitlake.lab.vm.Root;
import dev.jitlake.lab.vm.Subject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Measures the inlines of a target's methods, or of a warmed program's. Each VM gives one run, of the natural compiles,
 * and its steps file. After a VM dies or a capture is interrupted, another VM goes on with the roots that are left.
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
        Set<String> done = FinishedParts.workIn(folder);
        Set<String> crashed = new HashSet<>();
        if (!done.isEmpty()) {
            progress.accept(String.format(Locale.ROOT, "Resuming: %,d roots are measured already", done.size()));
        }
        for (int crashes = 0; ; crashes++) {
            Attempt attempt = new Attempt(done, crashed);
            // Beside the files of the dead VM, the new one would pass for a second program.
            Path place = crashes == 0 ? folder : Files.createDirectory(folder.resolve("restart-" + crashes));
            try {
                visit(shard, flags, place, children, attempt);
                return;
            } catch (ShardFailure e) {
                if (attempt.current == null || e instanceof ShardTimeout) {
                    throw e;
                } else if (crashes == MAX_CRASHES) {
                    throw new ShardFailure("more than " + MAX_CRASHES + " VMs failed, the last so: " + e.getMessage());
                }
                done.add(attempt.current);
                crashed.add(attempt.current);
                progress.accept("jitlake: warning: " + e.getMessage() + "; that root is lost, and a new VM goes on");
            } finally {
                // The experiment may have interrupted JMH's iterations.
                Files.deleteIfExists(place.resolve(ProgramRecording.JMH_RESULTS));
            }
        }
    }

    /** One start of a shard. A root's name here begins with its VM's number, since a command may start several. */
    private final class Attempt implements Visitor {
        private final Set<String> done;
        private final Set<String> crashed;
        private int vms;

        /** The root that is being compiled, and is to blame if the VM dies. */
        @Nullable
        String current;

        Attempt(Set<String> done, Set<String> crashed) {
            this.done = done;
            this.crashed = crashed;
        }

        @Override
        public void visit(LiveVm vm) throws IOException, InterruptedException, ShardFailure {
            if (vm.level() == 4) {
                Replayer.requireReplay(vm.feature(), "--marginal");
            }
            String prefix = ++vms + " ";
            Set<String> doneBefore =
                    done.stream().filter(name -> name.startsWith(prefix)).collect(Collectors.toSet());
            List<Root> roots = rootsOf(vm);
            // Another warm-up has a slightly different sample, and the two together must not exceed --roots.
            long left = Math.min(
                    roots.stream()
                            .filter(root -> !doneBefore.contains(prefix + root))
                            .count(),
                    Objects.requireNonNullElse(options.sample().size(), Integer.MAX_VALUE) - doneBefore.size());
            StepProgress steps = new StepProgress("measuring inlines", "roots", (int) left, progress);
            NaturalCompiler compiler = new NaturalCompiler(vm);
            Replayer replayer = new Replayer(vm);
            SiteFeatures features = new SiteFeatures();
            // A fork gets its labels only when JMH ends.
            MeasuredPass pass = new MeasuredPass(vm, !subject.isJmh());
            try {
                for (Iterator<Root> next = roots.iterator(); left > 0; ) {
                    Root root = next.next();
                    String name = prefix + root;
                    current = name;
                    if (!doneBefore.contains(name)) {
                        measure(vm, name, compiler.compile(root), replayer, features, pass);
                        done.add(name);
                        steps.advance();
                        left--;
                    } else if (!crashed.contains(name)) {
                        compiler.restore(root);
                    }
                }
                current = null;
            } finally {
                pass.finish();
            }
        }
    }

    /** If the capture ends the VM, the root is left for the next call. If the VM dies, its steps have failed. */
    private void measure(
            LiveVm vm, String name, Compiled natural, Replayer replayer, SiteFeatures features, MeasuredPass pass)
            throws IOException, InterruptedException, ShardFailure {
        Tree tree = Tree.of(natural);
        if (tree == null || tree.inlines().isEmpty()) {
            pass.add(name, natural, null);
            return;
        }
        RootSteps steps = new RootSteps(vm, natural.root(), tree, replayer, options);
        try {
            pass.add(name, natural, steps.measure(features));
        } catch (ShardFailure e) {
            if (!(e instanceof ShardTimeout)) {
                pass.add(name, natural, steps.lost());
            }
            throw e;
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
