package dev.jitlake.lab.vm;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.hotspot.AgentLaunch;
import dev.jitlake.lab.vm.CompilerThread.Task;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Writes some compiles of a VM as a log of their own, which ingest reads like any other. It has the VM's header, with
 * the pass's flags after its arguments, and the VM's tasks unchanged. Only the {@code task_queued} lines are ours.
 */
final class PassLog {
    private static final String ARGUMENTS_END = "</args>";

    /** The VM's own log. */
    final Path source;

    private final String header;

    /** @param shard the folder of the VM's own log */
    PassLog(Path shard, long pid) throws IOException {
        try (DirectoryStream<Path> logs = Files.newDirectoryStream(shard, "hotspot-pid" + pid + "-*.log")) {
            Iterator<Path> found = logs.iterator();
            if (!found.hasNext()) {
                throw noLog(pid);
            }
            source = found.next();
        }
        String all;
        try (Stream<String> lines = Files.lines(source, ISO_8859_1)) {
            all = lines.takeWhile(line -> !line.equals("<tty>")).collect(Collectors.joining("\n", "", "\n"));
        }
        if (!all.endsWith("</vm_arguments>\n") || !all.contains(ARGUMENTS_END)) {
            throw noLog(pid);
        }
        for (String option : AgentLaunch.VM_OPTIONS) {
            all = all.replace(" " + option + " ", " ");
        }
        header = all;
    }

    private static IOException noLog(long pid) {
        return new IOException("the VM with the process id " + pid + " writes no log there; does it set LogFile?");
    }

    boolean sets(String flag) {
        return header.contains("-XX:" + flag + "=");
    }

    /** @param reason why the methods were queued, from which ingest takes their regime */
    void write(Path file, List<Compiled> compiles, List<Flag> flags, String reason) throws IOException {
        Map<Task, Long> cpuNanos = new LinkedHashMap<>();
        for (Compiled compiled : compiles) {
            Task task = compiled.task();
            if (task != null) {
                cpuNanos.put(task, compiled.cpuNanos());
            }
        }
        String options = flags.stream().map(flag -> option(flag) + " ").collect(Collectors.joining());
        try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(file))) {
            print(out, header.replace(ARGUMENTS_END, options + ARGUMENTS_END) + "<tty>\n");
            for (Map.Entry<Task, Long> task : cpuNanos.entrySet()) {
                int loop = task.getKey().osrBci();
                String kind = loop == Root.STANDARD_ENTRY ? "" : "' compile_kind='osr' osr_bci='" + loop;
                print(
                        out,
                        "<task_queued compile_id='" + task.getKey().id() + kind + "' comment='" + reason + "' cpu_ns='"
                                + task.getValue() + "'/>\n");
            }
            print(out, "</tty>\n");
            for (CompilerThread thread :
                    cpuNanos.keySet().stream().map(Task::thread).distinct().toList()) {
                print(out, "<compilation_log>\n");
                out.write(thread.firstLine());
                for (Task task : cpuNanos.keySet()) {
                    if (task.thread().equals(thread)) {
                        out.write(thread.read(task));
                    }
                }
                print(out, "</compilation_log>\n");
            }
            print(out, "</hotspot_log>\n");
        }
    }

    private static String option(Flag flag) {
        return switch (flag.value()) {
            case "true" -> "-XX:+" + flag.name();
            case "false" -> "-XX:-" + flag.name();
            default -> "-XX:" + flag;
        };
    }

    private static void print(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(ISO_8859_1));
    }
}
