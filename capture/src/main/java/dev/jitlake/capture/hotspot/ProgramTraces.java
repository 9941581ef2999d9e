package dev.jitlake.capture.hotspot;

import dev.jitlake.capture.files.Folders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that a program's VMs leave in a folder, each named after its process. */
final class ProgramTraces {
    private static final Pattern LOG = Pattern.compile("hotspot-pid(\\d+)-.*\\.log");
    private static final Pattern RECORDING = Pattern.compile("hotspot-pid-(\\d+)-id-(\\d+)-.*\\.jfr");

    private ProgramTraces() {}

    static boolean areIn(Path folder) throws IOException {
        return Folders.list(folder).stream().anyMatch(file -> nameOf(file).startsWith("hotspot-"));
    }

    static void fetchThreadFiles(Path folder) throws IOException {
        for (Path file : Folders.list(folder)) {
            Matcher name = LOG.matcher(nameOf(file));
            if (name.matches()) {
                ThreadFiles.fetch(Long.parseLong(name.group(1)), folder);
            }
        }
    }

    /** A program that hands its own options to its forks gives them ours twice, so they record into two files. */
    static void dropSecondRecordings(Path folder) throws IOException {
        Map<Path, Matcher> recordings = new HashMap<>();
        Map<String, Integer> firstIdByPid = new HashMap<>();
        for (Path file : Folders.list(folder)) {
            Matcher name = RECORDING.matcher(nameOf(file));
            if (name.matches()) {
                recordings.put(file, name);
                firstIdByPid.merge(name.group(1), Integer.valueOf(name.group(2)), Math::min);
            }
        }
        for (Map.Entry<Path, Matcher> recording : recordings.entrySet()) {
            Matcher name = recording.getValue();
            if (!Integer.valueOf(name.group(2)).equals(firstIdByPid.get(name.group(1)))) {
                Files.delete(recording.getKey());
            }
        }
    }

    private static String nameOf(Path file) {
        return String.valueOf(file.getFileName());
    }
}
