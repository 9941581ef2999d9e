package dev.jitlake.lab.tune.program;

import dev.jitlake.capture.Workload;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Reading;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.TimeoutException;

/** The user's command on one runtime. */
public sealed interface Program permits HotSpotProgram, DotnetProgram {
    /** How a capture sees it: its name, its class path, and digests of what a resumed tuning must repeat. */
    Workload workload();

    List<Dial> dials();

    /** What its speed is, in a few words. */
    String speedName();

    /** A candidate as the runtime is given it: options of the VM, or assignments to environment variables. */
    List<String> options(Candidate candidate);

    /** The same for a shell. */
    String pasted(Candidate candidate);

    /** Where to paste them, so that they do what they did in the trials. */
    String advice(Candidate candidate);

    /** Takes one trial's reading, with nothing logging while the speed is measured. */
    Reading measure(Candidate candidate, Launch launch)
            throws IOException, InterruptedException, RunFailure, TimeoutException;

    /** Runs it with its inline decisions recorded into a folder. */
    void record(Candidate candidate, Path folder) throws IOException, InterruptedException, RunFailure;
}
