package dev.jitlake.lab.frozen;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.files.Digests;
import dev.jitlake.capture.files.Manifest;
import dev.jitlake.capture.hotspot.ProgramRecording;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.jobs.views.RunSetup;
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
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/**
 * Warms a program once, and makes a pass over its C2 methods for each combination of flags and each repeat. All passes
 * are one shard, since those of another warm-up would differ by more than their flags.
 */
public final class FrozenProfiles extends Experiment {
    private final List<List<Flag>> points;
    private final int repeats;
    private final Consumer<String> progress;

    /** @param points the flags of each pass; the others keep the values of the warm-up */
    public FrozenProfiles(Subject subject, List<List<Flag>> points, int repeats, Consumer<String> progress) {
        super(subject);
        if (!subject.isProgram()) {
            throw new UsageException("--frozen needs a program after --: forced methods have no profiles to freeze");
        }
        points.forEach(point -> point.forEach(flag -> LiveFlags.require(flag.name())));
        this.points = points;
        this.repeats = repeats;
        this.progress = progress;
    }

    @Override
    public boolean sweepsItself() {
        return true;
    }

    @Override
    public Map<String, String> settings() {
        Map<String, String> settings = super.settings();
        settings.put(
                "the sweep of --frozen, whose warm-up is gone and can take no more passes,",
                points.stream().map(Object::toString).collect(Collectors.joining(" ")) + " with --repeat " + repeats);
        return settings;
    }

    @Override
    public void record(int shard, List<Flag> flags, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        Manifest.add(
                folder,
                Manifest.LABELS,
                Map.of(RunSetup.WARM_UP, Digests.of(UUID.randomUUID().toString())));
        visit(shard, flags, folder, children, this::sweep);
        progress.accept("Every pass has the same methods, so its sum is not what the program would compile in all.");
        // They are of no pass, and the passes may have interrupted them.
        Files.deleteIfExists(folder.resolve(ProgramRecording.JMH_RESULTS));
    }

    private void sweep(LiveVm vm) throws IOException, InterruptedException, ShardFailure {
        progress.accept(String.format(
                Locale.ROOT,
                "Warmed up: %,d C2 compilations to repeat. Methods out of reflection's reach: %,d",
                vm.roots().size(),
                vm.unnamed()));
        // A wrong value fails now, and what setting a flag runs of the JDK is in the profiles before the first pass.
        for (List<Flag> point : points) {
            set(vm, set(vm, point));
        }
        int passes = repeats * points.size();
        for (int pass = 0; pass < passes; pass++) {
            long start = System.nanoTime();
            List<Flag> point = points.get(pass % points.size());
            List<Flag> before = set(vm, point);
            List<Compiled> compiles = compileAll(vm);
            set(vm, before);
            Map<String, String> labels = new TreeMap<>();
            point.forEach(flag -> labels.put(flag.name(), flag.value()));
            labels.put("repeat", Integer.toString(pass / points.size() + 1));
            vm.writePass(String.format(Locale.ROOT, "pass-%04d", pass + 1), compiles, point, labels);
            progress.accept(String.format(
                    Locale.ROOT,
                    "Pass %d/%d, %s: %,d of %,d compiled into %,d bytes, %.1f s",
                    pass + 1,
                    passes,
                    labels.entrySet().stream().map(Object::toString).collect(Collectors.joining(" ")),
                    compiles.stream().filter(Compiled::isOk).count(),
                    compiles.size(),
                    compiles.stream().mapToLong(Compiled::codeBytes).sum(),
                    (System.nanoTime() - start) / 1e9));
        }
    }

    /** Returns the values that the flags had. */
    public static List<Flag> set(LiveVm vm, List<Flag> flags) throws InterruptedException, ShardFailure {
        List<Flag> before = new ArrayList<>();
        for (Flag flag : flags) {
            before.add(new Flag(flag.name(), vm.flag(flag.name())));
            vm.setFlag(flag.name(), flag.value());
        }
        return before;
    }

    /** C2 refuses a callee whose own code is large, so each pass begins without any, and builds it up in one order. */
    public static List<Compiled> compileAll(LiveVm vm) throws IOException, InterruptedException, ShardFailure {
        for (Root root : vm.roots()) {
            vm.discard(root);
        }
        List<Compiled> compiles = new ArrayList<>();
        for (Root root : vm.roots()) {
            compiles.add(vm.compile(root));
        }
        return compiles;
    }
}
