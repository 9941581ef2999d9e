package dev.jitlake.lab.policy;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.files.Manifest;
import dev.jitlake.capture.hotspot.ProgramRecording;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.capture.process.ShardTimeout;
import dev.jitlake.lab.marginal.RootSample;
import dev.jitlake.lab.policy.Findings.Afterwards;
import dev.jitlake.lab.policy.Findings.LeftOut;
import dev.jitlake.lab.replay.Replayer;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.lab.vm.Experiment;
import dev.jitlake.lab.vm.LiveVm;
import dev.jitlake.lab.vm.Root;
import dev.jitlake.lab.vm.Subject;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code capture hotspot --policy}: in each VM, a run of the default and one of the policy. To measure speed the program
 * goes on with the policy's code, and a second shard does the same with the recorded verdicts.
 */
public final class PolicyCapture extends Experiment {
    static final String LABEL = "policy";
    static final String DIGEST = "policy_digest";

    private static final String OPTION = "--policy";
    private static final int C2 = 4;
    private static final int MOST_RESTARTS = 4;

    private final Policy policy;
    private final boolean measuresSpeed;
    private final RootSample sample;
    private final Consumer<String> progress;

    /** With {@code isFrozen}, a program that is held before its end goes on with the code. */
    public PolicyCapture(
            Subject subject, Policy policy, boolean isFrozen, RootSample sample, Consumer<String> progress) {
        super(isFrozen && subject.isJmh() ? new Subject(subject.host(), null, true) : subject);
        if (subject.host().tier() != C2) {
            throw new UsageException(OPTION + " needs --compiler c2: C1 cannot be told which call sites to inline");
        } else if (isFrozen && !subject.isProgram()) {
            throw new UsageException("--frozen needs a program after --: forced methods never run");
        }
        if (subject.isJdkKnown()) {
            Replayer.requireReplay(subject.jdk().feature(), OPTION);
        }
        this.policy = policy;
        this.sample = sample;
        this.progress = progress;
        measuresSpeed = isFrozen && (subject.isJmh() || subject.after() != null);
        if (isFrozen && !measuresSpeed) {
            progress.accept(
                    "jitlake: warning: without --after the program is held at its exit, so its speed is not measured");
        } else if (isFrozen && subject.isJmh() && subject.after() != null) {
            progress.accept(
                    "jitlake: warning: --after is set aside: a fork gets its code when its warm-up iterations end");
        }
        if (policy.basis() != null) {
            progress.accept("The size model is fitted to " + policy.basis());
        }
    }

    /** Refuses a user's label that would hide which run is which. */
    public static void requireFree(Set<String> labels) {
        if (labels.contains(LABEL) || labels.contains(DIGEST)) {
            throw new UsageException("--label: " + OPTION + " sets " + LABEL + " and " + DIGEST + " itself");
        }
    }

    @Override
    public Map<String, String> labels() {
        Map<String, String> labels = new TreeMap<>(super.labels());
        labels.put(DIGEST, policy.digest());
        return labels;
    }

    @Override
    public Map<String, String> labels(int shard) {
        return Map.of(LABEL, policyOf(shard).name);
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = super.settings();
        settings.put(OPTION, policy.name + ", " + policy.digest() + (measuresSpeed ? ", with --frozen" : ""));
        settings.putAll(sample.settings());
        return settings;
    }

    @Override
    public List<Integer> shardSizes() {
        return measuresSpeed ? List.of(0, 0) : super.shardSizes();
    }

    private Policy policyOf(int shard) {
        return measuresSpeed && shard == 1 ? Policy.RECORDED : policy;
    }

    @Override
    public List<String> summary(Path folder) {
        return PolicySummary.of(folder, policy, measuresSpeed && subject.isJmh());
    }

    /** After a crash in a compile the shard starts again, and a program with a new warm-up. */
    @Override
    public void record(int shard, List<Flag> flags, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        Attempts attempts = new Attempts(policyOf(shard), flags, Manifest.get(folder, Manifest.LABELS));
        for (int restarts = 0; ; restarts++) {
            try {
                visit(measuresSpeed ? 0 : shard, flags, folder, children, attempts::visit);
                break;
            } catch (ShardFailure e) {
                if (e instanceof ShardTimeout || !attempts.blameLastRoot() || restarts == MOST_RESTARTS) {
                    throw e;
                }
                progress.accept("  " + e.getMessage() + "; starting it again");
                deleteRunsIn(folder);
            }
        }
        if (!measuresSpeed) {
            // They are the scores of the default's code.
            Files.deleteIfExists(folder.resolve(ProgramRecording.JMH_RESULTS));
        } else if (subject.isJmh()) {
            ForkCheck.requireInstalledCode(folder);
        }
    }

    /** Those of the VMs before the one that crashed, which would be there twice. */
    private static void deleteRunsIn(Path folder) throws IOException {
        for (Path entry : Folders.list(folder)) {
            if (Files.isDirectory(entry)) {
                Folders.delete(entry);
            }
        }
    }

    /** The visits of one shard. */
    private final class Attempts {
        private final Policy applied;
        private final String setting;
        private final int repeat;
        private final Set<String> suspects = new HashSet<>();
        private final Set<String> culprits = new LinkedHashSet<>();
        private @Nullable Root last;

        /** @param labels the shard's own, which have the flags that are swept */
        Attempts(Policy applied, List<Flag> flags, Map<String, String> labels) {
            this.applied = applied;
            setting = flags.stream()
                    .filter(flag -> labels.containsKey(flag.name()))
                    .map(flag -> " " + flag)
                    .collect(Collectors.joining("", LABEL + "=" + applied.name, ""));
            repeat = Integer.parseInt(labels.getOrDefault("repeat", "1"));
        }

        /** Once may be chance, as when the VM is killed. Returns false if it was compiling nothing. */
        boolean blameLastRoot() {
            Root root = last;
            last = null;
            if (root != null && !suspects.add(root.toString())) {
                culprits.add(root.toString());
            }
            return root != null;
        }

        void visit(LiveVm vm) throws IOException, InterruptedException, ShardFailure {
            Replayer.requireReplay(vm.feature(), OPTION);
            if (measuresSpeed && vm.isExiting()) {
                throw new ShardFailure("the program ended before it could get the code; give a shorter --after");
            }
            try (Rounds rounds = new Rounds(vm, applied, progress)) {
                try {
                    rounds.begin(rootsOf(vm));
                    rounds.settle();
                    if (measuresSpeed) {
                        rounds.install();
                    }
                } finally {
                    last = rounds.compiling();
                }
                writeRuns(vm, rounds.roots());
                findings(rounds, measuresSpeed ? Afterwards.of(vm.runToExit(), rounds.roots()) : null)
                        .writeTo(vm.folder());
            }
        }

        /** A method that has C2 code only for a loop, as JMH's own often has, is entered at its start next time. */
        private List<Root> rootsOf(LiveVm vm) {
            Set<Root> roots = new LinkedHashSet<>();
            for (Root root : subject.isProgram() ? sample.of(vm.roots(), Root::toString) : vm.roots()) {
                roots.add(root);
                if (measuresSpeed) {
                    roots.add(root.atStandardEntry());
                }
            }
            return roots.stream()
                    .filter(root -> !culprits.contains(root.toString()))
                    .toList();
        }

        private void writeRuns(LiveVm vm, List<SteeredRoot> roots) throws IOException {
            vm.writePass(LABEL, compiles(roots, SteeredRoot::latest), List.of(), Map.of(LABEL, applied.name));
            if (applied.equals(policy)) {
                // Only the code that ran is the fork's.
                vm.writePass(
                        Policy.DEFAULT,
                        compiles(roots, SteeredRoot::byDefault),
                        List.of(),
                        measuresSpeed && subject.isJmh()
                                ? Map.of(LABEL, Policy.DEFAULT, "jmh_role", "unused")
                                : Map.of(LABEL, Policy.DEFAULT));
            }
        }

        private Findings findings(Rounds rounds, @Nullable Afterwards afterwards) {
            List<SteeredRoot> roots = rounds.roots();
            List<LeftOut> leftOut = new ArrayList<>(rounds.leftOut());
            culprits.forEach(root -> leftOut.add(new LeftOut(root, "it crashes or hangs the VM")));
            return new Findings(
                    setting,
                    repeat,
                    roots.size(),
                    rounds.count(),
                    roots.stream().mapToLong(root -> root.sites().size()).sum(),
                    roots.stream()
                            .mapToLong(root -> root.byDefault().codeBytes())
                            .sum(),
                    roots.stream().mapToLong(root -> root.latest().codeBytes()).sum(),
                    rounds.unfollowed(),
                    rounds.notReplayed(),
                    leftOut,
                    afterwards);
        }
    }

    private static List<Compiled> compiles(List<SteeredRoot> roots, Function<SteeredRoot, Compiled> which) {
        return roots.stream().map(which).toList();
    }
}
