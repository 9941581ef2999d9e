package dev.jitlake.ingest.hotspot;

import dev.jitlake.ingest.graal.GraalTasks;
import dev.jitlake.ingest.hotspot.jfr.Recording;
import dev.jitlake.ingest.hotspot.jfr.RecordingFiles;
import dev.jitlake.ingest.hotspot.jfr.SizeCheck;
import dev.jitlake.ingest.hotspot.log.LogHeader;
import dev.jitlake.ingest.hotspot.log.LogScanner;
import dev.jitlake.ingest.hotspot.log.TaskReader;
import dev.jitlake.ingest.hotspot.log.TtyReader;
import dev.jitlake.ingest.jvm.JdkVersions;
import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.ingest.jvm.classfile.SourceLines;
import dev.jitlake.ingest.jvm.flags.StartupOutput;
import dev.jitlake.ingest.plan.CompileKey;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The files of one HotSpot process: its log, the threads' files if it was killed, its recording and Graal's log. */
final class ProcessRun implements RunPlan {
    /** It steers no compiler, but adds half to JFR's measure of code, and a run without a log has no other. */
    private static final String DEBUG_TABLES = "DebugNonSafepoints";

    private final @Nullable Trace log;
    private final List<Trace> threadFiles;
    private final @Nullable RecordingFiles recordingFiles;
    private final List<Trace> graalFiles;
    private final ClassFiles classFiles;

    ProcessRun(List<Trace> files, ClassFiles classFiles) {
        Map<String, List<Trace>> byFormat = files.stream()
                .collect(Collectors.groupingBy(file -> file.probe().format()));
        List<Trace> recordings = byFormat.get(CompileKey.RECORDING);
        this.log = byFormat.getOrDefault(CompileKey.LOG, List.of()).stream()
                .findFirst()
                .orElse(null);
        this.threadFiles = byFormat.getOrDefault(CompileKey.THREAD_LOG, List.of());
        this.recordingFiles = recordings == null ? null : new RecordingFiles(recordings);
        this.graalFiles = files.stream()
                .filter(file -> CompileKey.isOfGraal(file.probe().format()))
                .sorted(Comparator.comparing((Trace file) -> file.probe().format())
                        .thenComparing(file -> file.probe().identity()))
                .toList();
        this.classFiles = classFiles;
    }

    @Override
    public String runId() {
        return Ids.run("hotspot", traces().get(0).probe().identity());
    }

    @Override
    public List<Trace> traces() {
        List<Trace> traces = new ArrayList<>();
        if (log != null) {
            traces.add(log);
        }
        traces.addAll(threadFiles);
        if (recordingFiles != null) {
            traces.addAll(recordingFiles.traces);
        }
        traces.addAll(graalFiles);
        return traces;
    }

    /** Whether all it has is a recording of the long compiles alone, so that a text of its process has more. */
    boolean isCensored() throws IOException {
        if (log != null || recordingFiles == null) {
            return false;
        }
        try (Recording events = new Recording()) {
            recordingFiles.readInto(events);
            return events.isCensored();
        }
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) throws IOException {
        try (Recording events = new Recording()) {
            if (recordingFiles != null) {
                recordingFiles.readInto(events);
            }
            return read(events, sink, labels);
        }
    }

    private RunRow read(Recording events, RowSink sink, Map<String, String> labels) throws IOException {
        RunRow run = new RunRow(RunKind.PROCESS, "hotspot", labels, events.flagEvents.listed());
        run.runtimeVersion = events.version;
        run.instrumentation = Stream.of(
                        log == null && threadFiles.isEmpty() ? "" : "log",
                        recordingFiles == null ? "" : "jfr",
                        graalFiles.isEmpty() ? "" : "graal")
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("+"));
        if (log != null) {
            readWithLog(log, run, events, sink);
        } else {
            readWithoutLog(run, events, sink);
        }
        if (recordingFiles != null) {
            events.report(recordingFiles.traces.get(0), run, sink);
        }
        run.lostEvents = traces().stream().anyMatch(Trace::isPartial) ? null : 0L;
        return run;
    }

    private void readWithLog(Trace main, RunRow run, Recording events, RowSink sink) throws IOException {
        try (Content content = main.open()) {
            LogScanner scanner = new LogScanner(content);
            LogHeader header = LogHeader.read(scanner);
            if (header == null) {
                throw scanner.corrupt("the file changed while it was read");
            }
            run.pid = header.pid();
            run.startedAt = header.startedAt();
            run.runtimeVersion =
                    header.version() != null ? JdkVersions.ofRelease(header.version()) : run.runtimeVersion;
            events.settings(header.commandLine()).applyTo(run, header.echo(), compilerFiles());
            TaskMerger merger = new TaskMerger(run, true, events, null, graal(run, null), sink);
            merger.tty.read(scanner, merger.methods, sink);
            merger.continueFromRecording();
            TaskReader tasks = merger.readerOf(scanner);
            boolean whole = merger.tty.whole && tasks.read();
            if (!whole) {
                main.partial(scanner.position() + ": the log stops early; " + whatIsKept(merger.tty, tasks));
            }
            scanner.reportStrays(main);
            readThreadFiles(merger, whole);
            merger.finish(lines(run, null));
        }
    }

    /** @param checked the class files, if a recording has been held against them */
    private @Nullable GraalTasks graal(RunRow run, ClassFiles.@Nullable Sizes checked) {
        if (graalFiles.isEmpty()) {
            return null;
        } else if (checked != null) {
            return new GraalTasks(graalFiles, checked);
        }
        Trace first = graalFiles.get(0);
        first.needsSizes();
        return new GraalTasks(graalFiles, classFiles.open(first.source().setting(), run.runtimeVersion, first::remark));
    }

    private Map<String, String> compilerFiles() {
        Map<String, String> files = new TreeMap<>();
        traces().forEach(trace -> trace.source().setting().compilerFiles().forEach(files::putIfAbsent));
        return files;
    }

    /** @param checked the class files, if a recording has been held against them */
    private SourceLines lines(RunRow run, ClassFiles.@Nullable Sizes checked) {
        Trace first = traces().get(0);
        return new SourceLines(
                checked != null ? checked : classFiles.openIfAble(first, run.runtimeVersion),
                run.startedAt,
                first::remark);
    }

    private String whatIsKept(TtyReader tty, TaskReader tasks) {
        if (tty.whole) {
            return "kept " + tasks.finished() + " compilations";
        } else if (threadFiles.size() >= tty.threadFiles.size() && !threadFiles.isEmpty()) {
            return "its tasks come from the compiler threads' files";
        }
        return "a killed VM leaves its tasks in the temporary folder, so copy "
                + (tty.threadFiles.isEmpty() ? "the hs_c* files" : String.join(" and ", tty.threadFiles))
                + " beside the log";
    }

    private void readWithoutLog(RunRow run, Recording events, RowSink sink) throws IOException {
        events.settings(null).applyTo(run, new StartupOutput(), compilerFiles());
        if (threadFiles.isEmpty() && run.jitSettings != null && events.has(DEBUG_TABLES)) {
            run.jitSettings.put(DEBUG_TABLES, "true");
        }
        ClassFiles.Sizes sizes = null;
        if (recordingFiles != null) {
            Trace first = recordingFiles.traces.get(0);
            run.pid = recordingFiles.first().pid();
            run.startedAt = recordingFiles.first().startedAt();
            if (threadFiles.isEmpty()) {
                first.needsSizes();
                sizes = classFiles.open(first.source().setting(), events.version, first::remark);
                SizeCheck.run(events, sizes, first::remark);
            }
        } else if (!threadFiles.isEmpty()) {
            run.pid = (Long) threadFiles.get(0).probe().detail();
        }
        TaskMerger merger = new TaskMerger(run, false, events, sizes, graal(run, sizes), sink);
        merger.continueFromRecording();
        readThreadFiles(merger, false);
        merger.finish(lines(run, sizes));
    }

    private void readThreadFiles(TaskMerger merger, boolean logIsWhole) throws IOException {
        for (Trace file : threadFiles) {
            try (Content content = file.open()) {
                LogScanner scanner = new LogScanner(content);
                TaskReader tasks = merger.readerOf(scanner);
                tasks.read();
                scanner.reportStrays(file);
                if (!logIsWhole) {
                    file.partial("a compiler thread's file of a VM that did not exit; kept " + tasks.finished()
                            + " compilations" + (log == null ? ", without the main log" : ""));
                }
            }
        }
    }
}
