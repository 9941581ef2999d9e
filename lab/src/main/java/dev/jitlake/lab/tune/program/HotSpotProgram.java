package dev.jitlake.lab.tune.program;

import static java.util.stream.Collectors.joining;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.hotspot.ProgramRecording;
import dev.jitlake.capture.hotspot.Recorder;
import dev.jitlake.capture.hotspot.TopTier;
import dev.jitlake.jobs.hot.Directives;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeoutException;
import org.jspecify.annotations.Nullable;

/** A command that starts HotSpot VMs, directly or not. */
public final class HotSpotProgram implements Program {
    /** HotSpot reads this variable last, so it wins over the command line, a script's options and JMH's {@code @Fork}. */
    private static final String VARIABLE = "_JAVA_OPTIONS";

    private final ProgramRecording recording;
    private final Goal goal;
    private final @Nullable Metric metric;
    private final Path out;

    /** @param out the tuning's folder, which holds the directives */
    public HotSpotProgram(List<String> command, Goal goal, @Nullable Metric metric, Path out) {
        // Only speed asks where the program is hot, which takes JFR's samples.
        Set<Recorder> recorders = goal == Goal.SPEED ? Set.of(Recorder.LOG, Recorder.JFR) : Set.of(Recorder.LOG);
        recording = new ProgramRecording(
                command, null, TopTier.DEFAULT, recorders, Sweep.parse(List.of(), List.of()), warning -> {});
        this.goal = goal;
        this.metric = metric;
        this.out = out;
    }

    /** Where a tuning keeps the directives that force so many sites. */
    public static Path directives(Path out, long sites) {
        return out.toAbsolutePath().normalize().resolve("directives-" + sites + ".json");
    }

    @Override
    public ProgramRecording workload() {
        return recording;
    }

    @Override
    public List<Dial> dials() {
        return Dial.HOTSPOT;
    }

    @Override
    public String speedName() {
        return isScored() ? "JMH score" : Metric.nameOf(metric);
    }

    private boolean isScored() {
        return recording.isJmh() && metric == null;
    }

    @Override
    public List<String> options(Candidate candidate) {
        List<String> options = new ArrayList<>();
        candidate
                .flags()
                .forEach((flag, value) -> options.addAll(
                        flag.equals(Candidate.DIRECTIVES)
                                ? Directives.options(directives(out, value))
                                : List.of("-XX:" + flag + "=" + value)));
        return options;
    }

    @Override
    public String pasted(Candidate candidate) {
        return options(candidate).stream()
                .map(word -> word.matches("[\\w=:+./-]+") ? word : ProgramRecording.quoted(word))
                .collect(joining(" "));
    }

    @Override
    public String advice(Candidate candidate) {
        String words = ProgramRecording.quoted(pasted(candidate));
        return System.getenv(VARIABLE) != null
                ? "Your " + VARIABLE + " wins over a command line, so start the command with\n  " + VARIABLE + "=\"$"
                        + VARIABLE + " \"" + words
                : "In a java command, put that after its own -XX options. Start a script, javac or JMH with\n  "
                        + VARIABLE + "=" + words;
    }

    @Override
    public Reading measure(Candidate candidate, Launch launch)
            throws IOException, InterruptedException, RunFailure, TimeoutException {
        Path markers = Files.createDirectory(launch.folder().resolve("vms"));
        Path counters = Files.createDirectory(launch.folder().resolve("counters"));
        List<String> options = options(candidate);
        // This logs nothing, but leaves an empty file: the proof that a VM got the options, and its process id.
        options.add("-Xlog:all=off:file=\"" + markers.resolve("%p") + "\"::filecount=0");
        return switch (goal) {
            case SPEED -> speed(options, markers, launch);
            case JIT_TIME -> {
                try (CompilerThreads threads = new CompilerThreads(markers)) {
                    yield speed(options, markers, launch).withCost(VmCost.total(threads.costs()));
                }
            }
            case CODE_SIZE -> {
                options.addAll(PerfData.options(counters));
                Reading speed = speed(options, markers, launch);
                List<VmCost> sizes = new ArrayList<>();
                for (Path marker : Folders.list(markers)) {
                    sizes.add(PerfData.codeSize(counters.resolve(marker.getFileName())));
                }
                yield speed.withCost(VmCost.total(sizes));
            }
        };
    }

    private Reading speed(List<String> options, Path markers, Launch launch)
            throws IOException, InterruptedException, RunFailure, TimeoutException {
        Path scores = launch.folder().resolve("scores.json");
        ProcessBuilder process = recording.unrecorded(scores);
        ProgramRecording.addOptions(process, VARIABLE, options);
        double seconds = launch.run(process);
        if (Folders.list(markers).isEmpty()) {
            throw new RunFailure("started no JVM that reads " + VARIABLE);
        }
        return isScored() ? JmhScore.in(scores) : Metric.speedOf(metric, launch, seconds);
    }

    @Override
    public void record(Candidate candidate, Path folder) throws IOException, InterruptedException, RunFailure {
        Launch.record(
                recording,
                List.of(),
                folder,
                process -> ProgramRecording.addOptions(process, VARIABLE, options(candidate)));
    }
}
