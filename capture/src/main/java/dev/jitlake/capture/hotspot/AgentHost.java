package dev.jitlake.capture.hotspot;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Workload;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** A workload whose VMs can be handed to a controller: a program's once it is warm, or a shard's once it is linked. */
public sealed interface AgentHost extends Workload permits ProgramRecording, BulkCompile {
    /** Behind a script, the program may well choose another. */
    Jdk jdk();

    /** The tier at which its methods are compiled. */
    int tier();

    /** Runs a shard to its end, with the agent in each VM. Each leaves a log {@code hotspot-pidN-*.log} in the folder. */
    void host(int shard, List<Sweep.Flag> flags, Path folder, ChildProcesses children, AgentLaunch agent)
            throws IOException, InterruptedException, ShardFailure;
}
