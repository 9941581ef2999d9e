package dev.jitlake.lab.dotnet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.capture.process.ShardTimeout;
import dev.jitlake.lab.marginal.StepProgress;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.io.input.Tailer;
import org.apache.commons.io.input.TailerListenerAdapter;
import org.apache.commons.lang3.StringUtils;

/** Runs the driver of one shard under the profiler, and again for the remaining roots whenever it dies. */
final class ProfiledDriver {
    /** What measuring adds to the driver. Steps.cs says what it reads and writes. */
    static final List<URL> SOURCES = Stream.of(
                    "Steps",
                    "Profiler",
                    "InlineTree",
                    "Features",
                    "Counts",
                    "Site",
                    "Import",
                    "Folding",
                    "Body",
                    "Value",
                    "Json")
            .map(name -> ProfiledDriver.class.getResource(name + ".cs"))
            .toList();

    /** The driver's exit status if the runtime did not load the profiler. */
    private static final int NO_PROFILER = 86;

    private static final int MAX_FAILED_ROOTS = 20;
    private static final Gson JSON = new Gson();

    private final ProcessBuilder process;
    private final Path request;
    private final Path results;
    private final Path output;
    private final ChildProcesses children;
    private final Consumer<String> messages;

    /** @param output takes what the processes print */
    ProfiledDriver(ProcessBuilder process, Path work, Path output, ChildProcesses children, Consumer<String> messages) {
        this.process = process.directory(work.toFile())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.appendTo(output.toFile()));
        this.request = work.resolve("request.txt");
        this.results = work.resolve("results.jsonl");
        this.output = output;
        this.children = children;
        this.messages = messages;
        process.environment().put("JITLAKE_REQUEST", request.toString());
        process.environment().put("JITLAKE_RESULTS", results.toString());
    }

    /**
     * Gives a result for each token, in their order.
     *
     * @param rounds for each round of timings, the order of the numbers of inlines
     */
    List<RootResult> measure(List<String> tokens, List<List<Integer>> rounds)
            throws IOException, InterruptedException, ShardFailure {
        StepProgress progress = new StepProgress("measuring inlines", "roots", tokens.size(), messages);
        List<RootResult> done = new ArrayList<>();
        int failures = 0;
        int diedAt = -1;
        while (done.size() < tokens.size()) {
            List<String> left = tokens.subList(done.size(), tokens.size());
            Files.write(
                    request,
                    Stream.concat(left.stream(), rounds.stream().map(round -> StringUtils.join(round, ' ')))
                            .toList());
            int status;
            try {
                status = run(progress);
            } catch (ShardTimeout e) {
                // A process that still finished roots was slow, and had not hung.
                if (!takeFinished(tokens, done)) {
                    throw e;
                }
                continue;
            }
            if (status == NO_PROFILER) {
                throw new ShardFailure("the runtime did not load the profiler; a knob may turn its diagnostics off");
            }
            takeFinished(tokens, done);
            // One death may have come from outside.
            if (done.size() != diedAt) {
                diedAt = done.size();
            } else {
                if (++failures > MAX_FAILED_ROOTS) {
                    throw new ShardFailure("the profiled runtime ended early on more than " + MAX_FAILED_ROOTS
                            + " roots, last with status " + status + "; see " + output.getFileName() + " there");
                }
                messages.accept("jitlake: warning: the profiled runtime ended with status " + status + " on root "
                        + left.get(0) + "; going on without it");
                done.add(RootResult.failed(left.get(0)));
            }
        }
        return done;
    }

    private int run(StepProgress progress) throws IOException, InterruptedException, ShardFailure {
        Files.writeString(results, "");
        Tailer tailer = Tailer.builder()
                .setPath(results)
                .setTailerListener(new TailerListenerAdapter() {
                    @Override
                    public void handle(String line) {
                        progress.advance();
                    }
                })
                .get();
        try (tailer) {
            return children.run(process);
        }
    }

    /** Returns whether there were any. A process that was killed may have left half a line. */
    private boolean takeFinished(List<String> tokens, List<RootResult> done) throws IOException {
        int before = done.size();
        String text = Files.readString(results, UTF_8);
        text.substring(0, text.lastIndexOf('\n') + 1)
                .lines()
                .map(line -> JSON.fromJson(line, RootResult.class))
                .filter(result -> result.token().equals(tokens.get(done.size())))
                .forEachOrdered(done::add);
        return done.size() > before;
    }
}
