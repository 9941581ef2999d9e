package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.trace.Content;
import dev.jitlake.ingest.trace.CorruptTraceException;
import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.Trace;
import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Finds which log, threads' files and recording come from one process. A pid repeats in containers, so the files must
 * also agree on the method of every compile id that they share.
 */
final class Pairing {
    /** So many of a recording's compiles are compared, spread over all of them. */
    private static final int SAMPLED_COMPILES = 256;

    /** The log's stamps are rounded to milliseconds, and a busy VM is late in writing them. */
    private static final long SAME_MOMENT_NANOS = 5_000_000;

    /** What a file says about a compile; the end is 0 if it does not say. */
    private record Claim(JvmMethod method, long endNanos) {}

    /** A recording or a thread's file in search of its log. */
    private static final class Seeker {
        final List<Trace> traces;
        final Map<Integer, Claim> claims = new HashMap<>();
        final List<Match> matches = new ArrayList<>();

        @Nullable
        RecordingFiles recordingFiles;

        @Nullable
        Recording recording;

        Seeker(List<Trace> traces) {
            this.traces = traces;
        }

        /** A text beside them brings the files of several pids together. */
        boolean hasPidOf(Trace other) {
            return traces.get(0).probe().affinity().equals(other.probe().affinity());
        }
    }

    private static final class Match {
        final Seeker seeker;
        final ProcessFiles process;
        boolean contradicted;
        boolean named;
        int sameMoments;
        int otherMoments;

        Match(Seeker seeker, ProcessFiles process) {
            this.seeker = seeker;
            this.process = process;
        }
    }

    private final ClassFiles classFiles;
    private final List<ProcessFiles> processes = new ArrayList<>();
    private final List<Seeker> threads = new ArrayList<>();
    private final List<Seeker> recordings = new ArrayList<>();

    private Pairing(ClassFiles classFiles) {
        this.classFiles = classFiles;
    }

    static List<ProcessFiles> of(List<Trace> related, ClassFiles classFiles) throws IOException {
        List<Trace> sorted = new ArrayList<>(related);
        sorted.sort(Comparator.comparing(trace -> trace.probe().identity()));
        Pairing pairing = new Pairing(classFiles);
        pairing.collect(sorted);
        for (ProcessFiles process : pairing.processes) {
            pairing.compare(process, Objects.requireNonNull(process.log));
        }
        pairing.placeThreadFiles();
        pairing.placeRecordings();
        return List.copyOf(pairing.processes);
    }

    static LogProbes.ThreadFile threadFile(Trace trace) {
        return (LogProbes.ThreadFile) Objects.requireNonNull(trace.probe().detail());
    }

    private void collect(List<Trace> traces) throws IOException {
        List<Trace> jfrFiles = new ArrayList<>();
        for (Trace trace : traces) {
            switch (trace.probe().format()) {
                case LogProbes.MAIN -> processes.add(new ProcessFiles(trace, classFiles));
                case LogProbes.THREAD -> {
                    Seeker seeker = new Seeker(List.of(trace));
                    threadFile(trace).tasks().forEach((id, method) -> seeker.claims.put(id, new Claim(method, 0)));
                    threads.add(seeker);
                }
                default -> jfrFiles.add(trace);
            }
        }
        List<RecordingFiles> byProcess = RecordingFiles.byProcess(jfrFiles);
        for (RecordingFiles files : byProcess) {
            Seeker seeker = new Seeker(files.traces);
            seeker.recordingFiles = files;
            recordings.add(seeker);
            if (!processes.isEmpty() || !threads.isEmpty()) {
                Recording recording = files.read();
                sample(recording, seeker);
                seeker.recording = byProcess.size() == 1 ? recording : null;
            }
        }
    }

    private static void sample(Recording recording, Seeker seeker) {
        int[] ids = recording.compileIds();
        for (int i = 0; i < ids.length; i += 1 + ids.length / SAMPLED_COMPILES) {
            RecordedCompile compile = recording.finished(ids[i]);
            if (compile != null) {
                seeker.claims.put(
                        ids[i],
                        new Claim(
                                Objects.requireNonNull(recording.method(compile.method)),
                                compile.startNanos + compile.durationNanos));
            }
        }
    }

    /** Holds the claims of all possible partners against a log's {@code <tty>}. */
    private void compare(ProcessFiles process, Trace log) throws IOException {
        List<Match> matches = new ArrayList<>();
        threads.stream()
                .filter(seeker -> seeker.hasPidOf(log))
                .forEach(seeker -> matches.add(new Match(seeker, process)));
        Instant start = Objects.requireNonNull(log.probe().startedAt());
        for (Seeker seeker : recordings) {
            Instant other = seeker.traces.get(0).probe().startedAt();
            if (other != null && seeker.hasPidOf(log) && Probe.sameStart(start, other)) {
                matches.add(new Match(seeker, process));
            }
        }
        if (!matches.isEmpty()) {
            try (Content content = log.source().open()) {
                scan(new LogScanner(content), matches, start.toEpochMilli() * 1_000_000);
            }
        }
        for (Match match : matches) {
            if (!match.contradicted && (match.named || match.seeker.recordingFiles != null)) {
                match.seeker.matches.add(match);
            }
        }
    }

    private static void scan(LogScanner scanner, List<Match> matches, long originNanos) throws CorruptTraceException {
        LogHeader.read(scanner);
        Element element = scanner.element;
        for (Tag tag = scanner.next(); tag != Tag.END_TTY && tag != Tag.END; tag = scanner.next()) {
            for (int i = 0; i < matches.size(); i++) {
                Match match = matches.get(i);
                if (tag == Tag.THREAD_LOGFILE && match.seeker.recordingFiles == null) {
                    match.named |= element.number(Attribute.THREAD, -1)
                            == threadFile(match.seeker.traces.get(0)).thread();
                } else if (tag == Tag.TASK_QUEUED || tag == Tag.NMETHOD) {
                    Claim claim = match.seeker.claims.get(element.integer(Attribute.COMPILE_ID));
                    if (claim != null) {
                        match.contradicted |= differ(claim.method, LogNames.spelledMethod(scanner));
                        if (tag == Tag.NMETHOD && claim.endNanos != 0) {
                            boolean same =
                                    Math.abs(originNanos + element.stamp() - claim.endNanos) <= SAME_MOMENT_NANOS;
                            match.sameMoments += same ? 1 : 0;
                            match.otherMoments += same ? 0 : 1;
                        }
                    }
                }
            }
        }
    }

    /** JFR garbles a character outside the basic plane, so a name with one proves nothing. */
    private static boolean differ(JvmMethod a, JvmMethod b) {
        return a.idWithoutAddress() != b.idWithoutAddress()
                && !(a.type().raw() + a.name() + a.descriptor()).contains("\uFFFD");
    }

    private void placeThreadFiles() {
        Map<String, ProcessFiles> strays = new HashMap<>();
        for (Seeker seeker : threads) {
            Trace file = seeker.traces.get(0);
            String folder = file.source().folder();
            List<Match> fitting = narrowed(
                    seeker.matches,
                    match -> Objects.requireNonNull(match.process.log)
                            .source()
                            .folder()
                            .equals(folder));
            if (fitting.size() == 1) {
                fitting.get(0).process.threadFiles.add(file);
            } else {
                remarkIfAmbiguous(seeker);
                strays.computeIfAbsent(folder + file.probe().affinity(), unused -> withoutLog())
                        .threadFiles
                        .add(file);
            }
        }
    }

    private void placeRecordings() {
        Map<ProcessFiles, List<Match>> suitors = new HashMap<>();
        for (Seeker seeker : recordings) {
            for (Match match : byMoment(seeker.matches)) {
                suitors.computeIfAbsent(match.process, process -> new ArrayList<>())
                        .add(match);
            }
        }
        for (Seeker seeker : recordings) {
            List<Match> fitting = byMoment(seeker.matches);
            ProcessFiles process;
            if (fitting.size() == 1
                    && byMoment(suitors.getOrDefault(fitting.get(0).process, List.of()))
                            .equals(fitting)) {
                process = fitting.get(0).process;
            } else {
                remarkIfAmbiguous(seeker);
                process = strayThreadsOf(seeker);
            }
            process.recordingFiles = seeker.recordingFiles;
            process.recording = seeker.recording;
        }
    }

    /** Threads' files without their main log have no start time, so they must share a compile with the recording. */
    private ProcessFiles strayThreadsOf(Seeker seeker) {
        Recording recording = seeker.recording;
        for (ProcessFiles process : processes) {
            if (recording != null
                    && process.log == null
                    && seeker.hasPidOf(process.traces().get(0))
                    && agrees(recording, process.threadFiles)) {
                return process;
            }
        }
        return withoutLog();
    }

    private static boolean agrees(Recording recording, List<Trace> threadFiles) {
        boolean shared = false;
        for (Trace file : threadFiles) {
            for (Map.Entry<Integer, JvmMethod> task : threadFile(file).tasks().entrySet()) {
                RecordedCompile compile = recording.finished(task.getKey());
                if (compile != null
                        && differ(Objects.requireNonNull(recording.method(compile.method)), task.getValue())) {
                    return false;
                }
                shared |= compile != null;
            }
        }
        return shared;
    }

    /** Two runs of a deterministic program agree on every id, but not on when each compile ended. */
    private static List<Match> byMoment(List<Match> matches) {
        return narrowed(matches, match -> match.sameMoments > match.otherMoments);
    }

    private static List<Match> narrowed(List<Match> matches, Predicate<Match> better) {
        List<Match> preferred = matches.stream().filter(better).toList();
        return preferred.isEmpty() ? matches : preferred;
    }

    private static void remarkIfAmbiguous(Seeker seeker) {
        if (!seeker.matches.isEmpty()) {
            String logs = seeker.matches.stream()
                    .limit(3)
                    .map(match ->
                            Objects.requireNonNull(match.process.log).source().name())
                    .collect(Collectors.joining(" or "));
            seeker.traces.get(0).remark("stays a run of its own: several files fit as the partner of " + logs);
        }
    }

    private ProcessFiles withoutLog() {
        ProcessFiles process = new ProcessFiles(null, classFiles);
        processes.add(process);
        return process;
    }
}
