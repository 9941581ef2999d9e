package dev.jitlake.capture;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.files.Digests;
import dev.jitlake.capture.files.Manifest;
import dev.jitlake.capture.files.MethodAccount;
import dev.jitlake.capture.files.Privacy;
import dev.jitlake.capture.process.ChildProcesses;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** Records every shard of a workload for each combination of flags and each repeat, except those already there. */
public final class Capture {
    private static final String LOST = "lost with a failed shard";

    private final CaptureOptions options;
    private final Workload workload;
    private final Consumer<String> progress;

    private record Shard(List<Flag> point, int repeat, int index, int methods, Path folder) {
        String pass() {
            return point.stream().map(flag -> flag + " ").collect(Collectors.joining()) + "repeat=" + repeat;
        }
    }

    private Capture(CaptureOptions options, Workload workload, Consumer<String> progress) {
        this.options = options;
        this.workload = workload;
        this.progress = progress;
    }

    /** Captures, and gives {@code progress} a line as each shard ends, from any thread. */
    public static CaptureResult run(CaptureOptions options, Workload workload, Consumer<String> progress) {
        try {
            return new Capture(options, workload, progress).run();
        } catch (IOException e) {
            throw new JitlakeException("cannot capture into " + options.out() + ": " + JitlakeException.causeOf(e), e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new JitlakeException("interrupted; the same command resumes the capture", e);
        }
    }

    private CaptureResult run() throws IOException, InterruptedException {
        for (String key : options.labels().keySet()) {
            if (key.isBlank()
                    || key.equals("repeat")
                    || options.sweep().sweptNames().contains(key)) {
                throw new UsageException("--label " + key + "=...: the key is empty, or one that the capture varies");
            }
        }
        Map<String, String> labels = new TreeMap<>(workload.labels());
        labels.putAll(options.labels());
        try (CaptureFolder folder = CaptureFolder.open(options.out(), labels, workload.classpath(), settings(labels))) {
            List<Shard> shards = plan(folder);
            List<Shard> missing = new ArrayList<>();
            for (Shard shard : shards) {
                if (!CaptureFolder.isThere(shard.folder())) {
                    missing.add(shard);
                }
            }
            List<String> failures = missing.isEmpty() ? List.of() : recordAll(missing, folder);
            return new CaptureResult(
                    missing.size() - failures.size(), shards.size() - missing.size(), failures, passes(shards));
        }
    }

    /** Swept values and the number of repeats are left out: runs are labelled with them, so a rerun may add more. */
    private Map<String, String> settings(Map<String, String> labels) {
        Map<String, String> settings = new TreeMap<>(workload.settings());
        settings.put("labels", labels.toString());
        settings.put("--flag", options.sweep().fixed().toString());
        settings.put("--sweep", options.sweep().sweptNames().toString());
        return settings;
    }

    /** Repeats are outermost, so that a machine's drift falls on all combinations alike. */
    private List<Shard> plan(CaptureFolder folder) {
        List<Integer> sizes = workload.shardSizes();
        List<List<Flag>> points =
                workload.sweepsItself() ? List.of(List.of()) : options.sweep().points();
        List<Shard> shards = new ArrayList<>();
        for (int repeat = 1; repeat <= repeats(); repeat++) {
            for (List<Flag> point : points) {
                for (int index = 0; index < sizes.size(); index++) {
                    shards.add(new Shard(point, repeat, index, sizes.get(index), folder.shard(point, repeat, index)));
                }
            }
        }
        return shards;
    }

    private int repeats() {
        return workload.sweepsItself() ? 1 : options.repeats();
    }

    private List<String> recordAll(List<Shard> shards, CaptureFolder folder) throws IOException, InterruptedException {
        try (ChildProcesses children = new ChildProcesses(options.timeout(), folder.unfinished(), this::warn)) {
            ExecutorService pool = Executors.newFixedThreadPool(options.parallel());
            try {
                List<Future<Optional<String>>> results = new ArrayList<>();
                for (Shard shard : shards) {
                    String position = "[" + (results.size() + 1) + "/" + shards.size() + "] ";
                    results.add(pool.submit(() -> record(shard, position, folder, children)));
                }
                return failuresAmong(results);
            } finally {
                children.endAll();
                pool.shutdown();
                pool.awaitTermination(1, TimeUnit.HOURS);
                folder.tidy();
            }
        }
    }

    private static List<String> failuresAmong(List<Future<Optional<String>>> results)
            throws IOException, InterruptedException {
        List<String> failures = new ArrayList<>();
        try {
            for (Future<Optional<String>> result : results) {
                result.get().ifPresent(failures::add);
            }
            return failures;
        } catch (ExecutionException e) {
            return ExceptionUtils.rethrow(e.getCause());
        }
    }

    /** Returns the message of a failure. */
    private Optional<String> record(Shard shard, String position, CaptureFolder folder, ChildProcesses children)
            throws IOException, InterruptedException {
        children.requireGoingOn();
        long start = System.nanoTime();
        String name = position + options.out().relativize(shard.folder());
        List<Flag> flags = Stream.concat(options.sweep().fixed().stream(), shard.point().stream())
                .toList();
        Path attempt = folder.begin(shard.folder(), this::warn);
        boolean isRecorded = false;
        try {
            describe(shard, attempt, folder.id());
            workload.record(shard.index(), flags, attempt, children);
            isRecorded = true;
        } catch (ShardFailure e) {
            progress.accept(name + ": failed");
            return Optional.of(shard.folder() + ": " + e.getMessage());
        } finally {
            Privacy.seal(attempt, warning -> warn(shard.folder() + ": " + warning));
            if (isRecorded) {
                CaptureFolder.markDone(attempt);
            }
            folder.place(attempt, shard.folder(), shard.methods() > 0);
        }
        progress.accept(String.format(Locale.ROOT, "%s: %.1f s", name, (System.nanoTime() - start) / 1e9));
        return Optional.empty();
    }

    private void warn(String warning) {
        progress.accept("jitlake: warning: " + warning);
    }

    /** Each run says how many shards have its flags, so that the lake can miss one that never came. */
    private void describe(Shard shard, Path attempt, String captureId) throws IOException {
        Manifest.add(attempt, Manifest.LABELS, labelsOf(shard));
        Manifest.put(attempt, "forced_modules", workload.forcedModules(shard.index()));
        int size = repeats() * workload.shardSizes().size();
        int number = (shard.repeat() - 1) * workload.shardSizes().size() + shard.index() + 1;
        Manifest.add(
                attempt,
                "shards",
                Map.of("key", Digests.of(captureId + shard.point()), "size", size, "number", number));
    }

    private Map<String, String> labelsOf(Shard shard) {
        Map<String, String> labels = new TreeMap<>(workload.labels(shard.index()));
        labels.keySet().removeAll(options.labels().keySet());
        shard.point().forEach(flag -> labels.put(flag.name(), flag.value()));
        labels.put("repeat", Integer.toString(shard.repeat()));
        if (options.parallel() > 1) {
            labels.put("parallel", Integer.toString(options.parallel()));
        }
        return labels;
    }

    private List<CaptureResult.Pass> passes(List<Shard> shards) throws IOException {
        Map<String, Map<String, Integer>> counts = new LinkedHashMap<>();
        Map<String, Integer> cut = new HashMap<>();
        for (Shard shard : shards) {
            Map<String, Integer> outcomes = counts.computeIfAbsent(shard.pass(), pass -> new TreeMap<>());
            if (shard.methods() == 0) {
                continue;
            }
            if (CaptureFolder.isThere(shard.folder()) && MethodAccount.isIn(shard.folder())) {
                cut.merge(shard.pass(), MethodAccount.count(shard.folder(), outcomes), Integer::sum);
            } else {
                outcomes.merge(LOST, shard.methods(), Integer::sum);
            }
        }
        return counts.entrySet().stream()
                .map(pass -> new CaptureResult.Pass(
                        pass.getKey(), pass.getValue(), workload.seesCutCompilations() ? cut.get(pass.getKey()) : null))
                .toList();
    }
}
