package dev.jitlake.lab.tune.survey;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.lab.frozen.FrozenProfiles;
import dev.jitlake.lab.tune.program.HotSpotProgram;
import dev.jitlake.lab.tune.program.Launch;
import dev.jitlake.lab.tune.program.RunFailure;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.lab.vm.Experiment;
import dev.jitlake.lab.vm.LiveVm;
import dev.jitlake.lab.vm.Subject;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One frozen pass at the program's own flags, and one for each cut. Only their sums of code are kept. */
final class FrozenSavings extends Experiment {
    private final List<Cut> cuts;
    private final Map<Cut, Long> bytes = new HashMap<>();
    private long ownBytes;

    private FrozenSavings(HotSpotProgram program, List<Cut> cuts) {
        super(new Subject(program.workload(), null));
        this.cuts = cuts;
    }

    /** The share of C2's code that each cut saves; empty if this program cannot be held still. */
    static Map<Cut, Double> of(HotSpotProgram program, List<Cut> cuts) throws IOException, InterruptedException {
        Map<Cut, Double> savings = new HashMap<>();
        try (ChildProcesses scratch = new ChildProcesses()) {
            FrozenSavings passes = new FrozenSavings(program, cuts);
            Launch.record(passes, List.of(), scratch.newScratchFolder(), process -> {});
            passes.bytes.forEach((cut, bytes) -> savings.put(cut, 1 - bytes / (double) passes.ownBytes));
        } catch (RunFailure | UsageException e) {
            // The lake's guesses stand.
        }
        return savings;
    }

    @Override
    public void record(int shard, List<Flag> flags, Path folder, ChildProcesses children)
            throws IOException, InterruptedException, ShardFailure {
        visit(shard, flags, folder, children, vm -> {
            ownBytes += pass(vm, List.of());
            for (Cut cut : cuts) {
                bytes.merge(cut, pass(vm, List.of(new Flag(cut.dial().flag(), Long.toString(cut.value())))), Long::sum);
            }
        });
    }

    private static long pass(LiveVm vm, List<Flag> flags) throws IOException, InterruptedException, ShardFailure {
        List<Flag> before = FrozenProfiles.set(vm, flags);
        long bytes = FrozenProfiles.compileAll(vm).stream()
                .mapToLong(Compiled::codeBytes)
                .sum();
        FrozenProfiles.set(vm, before);
        return bytes;
    }
}
