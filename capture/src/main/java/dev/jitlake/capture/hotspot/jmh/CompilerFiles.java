package dev.jitlake.capture.hotspot.jmh;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import jdk.jfr.consumer.RecordedEvent;
import jdk.jfr.consumer.RecordingFile;

/**
 * Reads the directives and CompileCommand files that some traces name. The traces are asked, not the command, since a
 * script or JMH adds options of its own. JMH deletes its file as it exits, so this runs in its launcher too.
 */
public final class CompilerFiles {
    private static final int MAX_BYTES = 4 << 20;
    private static final Pattern OPTION =
            Pattern.compile("(?m)(?:^|-XX:| )(?:CompilerDirectivesFile|CompileCommandFile)=(.+?)(?= -| *$)");
    private static final Pattern LOG_START = Pattern.compile("<hotspot_log [^>]*time_ms='(\\d+)'");
    private static final Pattern LOG_OPTIONS = Pattern.compile("(?s)<(args|flags)>(.*?)</\\1>");

    private record Vm(long startedMs, String options) {}

    private CompilerFiles() {}

    /** The text of each by its path as given, less those that are gone or have changed since a VM read them. */
    public static Map<String, String> namedByTracesIn(Path folder) throws IOException {
        List<Vm> vms = new ArrayList<>();
        for (Path log : traces(folder, "log")) {
            addLog(log, vms);
        }
        for (Path recording : vms.isEmpty() ? traces(folder, "jfr") : List.<Path>of()) {
            addRecording(recording, vms);
        }
        Map<String, String> texts = new TreeMap<>();
        Set<String> unknown = new HashSet<>();
        for (Vm vm : vms) {
            for (MatchResult option : OPTION.matcher(vm.options()).results().toList()) {
                File file = new File(option.group(1));
                if (file.isFile()
                        && file.canRead()
                        && file.length() <= MAX_BYTES
                        && file.lastModified() <= vm.startedMs()) {
                    texts.put(option.group(1), new String(Files.readAllBytes(file.toPath()), UTF_8));
                } else {
                    unknown.add(option.group(1));
                }
            }
        }
        texts.keySet().removeAll(unknown);
        return texts;
    }

    private static List<Path> traces(Path folder, String suffix) throws IOException {
        List<Path> traces = new ArrayList<>();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, "hotspot-*." + suffix)) {
            files.forEach(traces::add);
        }
        return traces;
    }

    private static void addLog(Path log, List<Vm> vms) throws IOException {
        try (InputStream in = Files.newInputStream(log)) {
            String head = new String(in.readNBytes(1 << 20), UTF_8);
            Matcher start = LOG_START.matcher(head);
            if (start.find()) {
                LOG_OPTIONS
                        .matcher(head)
                        .results()
                        .map(section -> section.group(2).replace("&apos;", "'").replace("&amp;", "&"))
                        .forEach(options -> vms.add(new Vm(Long.parseLong(start.group(1)), options)));
            }
        }
    }

    private static void addRecording(Path file, List<Vm> vms) {
        try (RecordingFile recording = new RecordingFile(file)) {
            while (recording.hasMoreEvents()) {
                RecordedEvent event = recording.readEvent();
                if (event.getEventType().getName().equals("jdk.JVMInformation")) {
                    vms.add(new Vm(
                            event.getInstant("jvmStartTime").toEpochMilli(),
                            event.getString("jvmArguments") + "\n" + event.getString("jvmFlags")));
                    return;
                }
            }
        } catch (IOException | RuntimeException | InternalError damaged) {
            // Ingest says what is wrong with it.
        }
    }
}
