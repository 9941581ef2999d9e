package dev.jitlake.capture.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.capture.files.EntryPoints;
import dev.jitlake.capture.files.Folders;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/** Reads from the traces of a shard which jar or main class each VM ran, and nothing of its arguments. */
final class MainClasses {
    private static final Pattern PID = Pattern.compile("(?:hotspot-pid-?|hs_c\\d+_pid)(\\d+)[-.].*");
    private static final Pattern LOG_COMMAND = Pattern.compile("<command>\\s*(.*)");

    /** The VM joins the program and its arguments with spaces, so a path that has one is not recognised. */
    private static final Pattern PROGRAM =
            Pattern.compile("(?:\\S+\\.javac\\.launcher\\.\\w+ )?+(\\S+\\.(?:jar|war|java)|[^/\\s]\\S*)(?: |$)");

    private MainClasses() {}

    static EntryPoints in(Path shard) throws IOException {
        Map<String, List<Path>> byPid = new TreeMap<>();
        for (Path file : Folders.list(shard)) {
            Matcher name = PID.matcher(String.valueOf(file.getFileName()));
            if (name.matches()) {
                byPid.computeIfAbsent(name.group(1), unused -> new ArrayList<>())
                        .add(file);
            }
        }
        EntryPoints entryPoints = new EntryPoints();
        if (byPid.size() > 1) {
            // A process that names no program cannot be known to share one.
            byPid.forEach((pid, files) -> entryPoints.add(programOf(files).orElse("process " + pid), files));
        }
        return entryPoints;
    }

    private static Optional<String> programOf(List<Path> files) {
        return files.stream()
                .sorted(Comparator.comparing(MainClasses::isRecording))
                .map(file -> programIn(commandIn(file)))
                .flatMap(Optional::stream)
                .findFirst();
    }

    static Optional<String> programIn(String command) {
        Matcher program = PROGRAM.matcher(command);
        return program.lookingAt() ? Optional.of(JavaCommand.nameOf(program.group(1))) : Optional.empty();
    }

    private static boolean isRecording(Path file) {
        return file.toString().endsWith(".jfr");
    }

    /** Empty for a damaged trace; ingest says what is wrong with it. */
    private static String commandIn(Path trace) {
        try {
            return isRecording(trace) ? commandInRecording(trace) : commandInLog(trace);
        } catch (IOException | RuntimeException | InternalError damaged) {
            return "";
        }
    }

    private static String commandInLog(Path log) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            Matcher command = LOG_COMMAND.matcher(new String(in.readNBytes(1 << 20), UTF_8));
            return command.find() && !command.group(1).startsWith("<") ? command.group(1) : "";
        }
    }

    private static String commandInRecording(Path file) throws IOException {
        try (RecordingFile recording = new RecordingFile(file)) {
            while (recording.hasMoreEvents()) {
                RecordedEvent event = recording.readEvent();
                if (event.getEventType().getName().equals("jdk.JVMInformation")) {
                    return Optional.ofNullable(event.getString("javaArguments")).orElse("");
                }
            }
            return "";
        }
    }
}
