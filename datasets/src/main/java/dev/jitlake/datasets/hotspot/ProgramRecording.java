package dev.jitlake.datasets.hotspot;

import dev.jitlake.datasets.Children;
import dev.jitlake.datasets.Digests;
import dev.jitlake.datasets.Folders;
import dev.jitlake.datasets.ShardFailure;
import dev.jitlake.datasets.Sweep;
import dev.jitlake.datasets.Workload;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Records a real program. The options travel in JAVA_TOOL_OPTIONS, so they reach every JVM that it starts, and each
 * JVM names its files after its process id.
 */
public final class ProgramRecording implements Workload {
    private static final Pattern RECORDING = Pattern.compile("hotspot-pid-(\\d+)-id-(\\d+)-.*\\.jfr");

    private final List<String> command;
    private final JavaCommand parsed;
    private final Jdk jdk;
    private final boolean isJdkChosen;
    private final Set<Recorder> recorders;

    /** With a null {@code javaHome}, the command chooses its JDK. */
    public ProgramRecording(List<String> command, @Nullable Path javaHome, Set<Recorder> recorders, Sweep sweep) {
        this.command = new ArrayList<>(command);
        this.recorders = EnumSet.copyOf(recorders);
        parsed = JavaCommand.parse(command);
        isJdkChosen = javaHome != null;
        if (javaHome == null) {
            jdk = parsed.isJava() ? Jdk.of(command.get(0)) : Jdk.at(Path.of(System.getProperty("java.home")));
        } else {
            jdk = Jdk.at(javaHome);
            // The command itself is looked up on our PATH, not on the one that it is given.
            Path tool = jdk.home().resolve("bin").resolve(parsed.isJava() ? "java" : command.get(0));
            if (Files.isRegularFile(tool)) {
                this.command.set(0, tool.toString());
            }
        }
        jdk.check(sweep);
        Stream.of(sweep.sweptNames().stream(), sweep.fixed().stream().map(Sweep.Flag::name), Stream.of("LogFile"))
                .flatMap(names -> names)
                .filter(flag -> parsed.sets(flag) && !flag.equals("CompileCommand"))
                .findFirst()
                .ifPresent(flag -> {
                    throw new UsageException("the command sets " + flag + " itself, which would override the capture");
                });
    }

    @Override
    public Map<String, String> labels() {
        return Map.of("target", parsed.program());
    }

    @Override
    public List<String> classpath() {
        return Stream.concat(Stream.of("jrt:" + jdk.home()), parsed.classpath().stream())
                .toList();
    }

    @Override
    public Map<String, String> settings() {
        List<String> jars = parsed.classpath().stream()
                .map(File::new)
                .filter(File::isFile)
                .map(jar -> jar + " " + jar.length() + " " + jar.lastModified())
                .toList();
        // A command line may hold secrets, so it is not written out.
        return Map.of(
                "--java", jdk.toString(),
                "--record", recorders.toString(),
                "digest of the command", Digests.of(String.join("\0", command)),
                "digest of its jars", Digests.of(jars.toString()));
    }

    @Override
    public List<Integer> shardSizes() {
        return List.of(0);
    }

    @Override
    public void record(int shard, List<Sweep.Flag> flags, Path folder, Children children)
            throws IOException, InterruptedException, ShardFailure {
        Path work = Files.createTempDirectory("jitlake");
        int status;
        try {
            status = children.run(process(options(flags, folder, Recorder.writeJfrSettings(work))));
        } catch (IOException e) {
            throw new JitlakeException("cannot run " + command.get(0) + ": " + JitlakeException.causeOf(e), e);
        } finally {
            Folders.delete(work);
        }
        dropSecondRecordings(folder);
        if (status != 0) {
            throw new ShardFailure("the program exited with status " + status);
        }
        if (Folders.list(folder).stream().noneMatch(file -> nameOf(file).startsWith("hotspot-"))) {
            throw new ShardFailure("the program left no trace: it started no JVM, or cleared JAVA_TOOL_OPTIONS");
        }
    }

    private List<String> options(List<Sweep.Flag> flags, Path folder, Path jfrSettings) {
        List<String> options = new ArrayList<>(jdk.options(flags));
        if (recorders.contains(Recorder.LOG)) {
            options.addAll(List.of("-XX:+LogCompilation", "-XX:LogFile=" + folder.resolve("hotspot-%p-%t.log")));
        }
        if (recorders.contains(Recorder.JFR)) {
            // JDK 17 does not expand %p here, but given a folder it makes up a name with the process id.
            options.add(
                    "-XX:StartFlightRecording=settings=\"" + jfrSettings + "\",maxsize=0,filename=\"" + folder + "\"");
            options.add("-Xlog:jfr+startup=off");
        }
        return options;
    }

    private ProcessBuilder process(List<String> options) {
        ProcessBuilder builder = new ProcessBuilder(command).inheritIO();
        Map<String, String> environment = builder.environment();
        String quoted = options.stream()
                .map(option -> "'" + option.replace("'", "'\"'\"'") + "'")
                .collect(Collectors.joining(" "));
        environment.merge("JAVA_TOOL_OPTIONS", quoted, (theirs, ours) -> theirs + " " + ours);
        if (isJdkChosen) {
            environment.put("JAVA_HOME", jdk.home().toString());
            environment.merge(
                    "PATH", jdk.home().resolve("bin").toString(), (theirs, ours) -> ours + File.pathSeparator + theirs);
        }
        return builder;
    }

    /** JMH hands its own options to its forks, which so get ours twice and record the same events into two files. */
    private static void dropSecondRecordings(Path folder) throws IOException {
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
