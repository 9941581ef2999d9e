package dev.jitlake.capture.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.schemas.UsageException;
import java.io.File;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The options that make a VM compile with Graal, its own or one from jars, and write Graal's optimization log. */
final class Graal {
    static final String FLAG = "UseJVMCICompiler";

    /** With it a GraalVM runs its own build of Graal, and passes over the jars. */
    private static final String LIBRARY_FLAG = "UseJVMCINativeLibrary";

    private static final String LOG_SUFFIX = "-graal.txt";
    private static final Pattern TAKEN = Pattern.compile(
            "--upgrade-module-path|-D(jdk\\.)?graal\\.(LogFile|OptimizationLog)(?==)|-XX:-(UseJVMCICompiler|UseGraalJIT)");

    private static final String HOW_TO_GET = """
            Give --java the home of a GraalVM. Or, for JDK 25, fetch the compiler's jars and add --graal-jars graal:
              for a in compiler:compiler sdk:collections sdk:word truffle:truffle-compiler; do
                mvn -q dependency:copy -Dartifact=org.graalvm.$a:25.0.2 -DoutputDirectory=graal
              done""";

    private Graal() {}

    /**
     * The JDK with Graal as its top tier, once a VM has started so.
     *
     * @param jars files or folders; none for a GraalVM
     */
    static Jdk on(Jdk jdk, List<Path> jars, JavaCommand command) {
        for (String option : command.vmOptions()) {
            Matcher taken = TAKEN.matcher(option);
            if (taken.lookingAt()) {
                throw new UsageException(
                        "the command sets " + taken.group() + " itself, which would override the capture");
            }
        }
        if (!jdk.has(FLAG)) {
            throw new UsageException("Java " + jdk + " has no JVMCI, which Graal needs. " + HOW_TO_GET);
        }
        List<String> options =
                new ArrayList<>(jdk.options(List.of(new Flag("EnableJVMCI", "true"), new Flag(FLAG, "true"))));
        if (!jars.isEmpty()) {
            // All go on this path, since a program's own --module-path would take the place of ours.
            options.add("--upgrade-module-path="
                    + jars.stream().map(Graal::absolute).collect(Collectors.joining(File.pathSeparator)));
            if (jdk.isOn(LIBRARY_FLAG)) {
                options.add("-XX:-" + LIBRARY_FLAG);
            }
        }
        Jdk withGraal = jdk.withGraal(options);
        String fault = withGraal.faultWith(List.of());
        if (fault != null) {
            throw new UsageException("Java " + jdk + " does not start with Graal"
                    + (jars.isEmpty() ? "" : " from these jars") + ": " + fault + "\n" + HOW_TO_GET);
        }
        return withGraal;
    }

    private static String absolute(Path jars) {
        if (!Files.exists(jars)) {
            throw new UsageException("--graal-jars " + jars + ": no such jar or folder. " + HOW_TO_GET);
        }
        return jars.toAbsolutePath().toString();
    }

    /** An option of Graal's, given without a prefix, as the system property that this JDK's Graal reads. */
    static String property(Jdk jdk, String assignment) {
        return (jdk.feature() < 22 ? "-Dgraal." : "-Djdk.graal.") + assignment;
    }

    /**
     * The form {@code Directory} names its files after threads, so that all VMs of a command would append to the same
     * ones.
     */
    static List<String> logOptions(Jdk jdk, Path folder) {
        return Stream.of("OptimizationLog=Stdout", "LogFile=" + folder.resolve("hotspot-pid%p-%t" + LOG_SUFFIX))
                .map(assignment -> property(jdk, assignment))
                .toList();
    }

    /**
     * Begins each log below a folder with its process, and returns how many there are. Graal writes neither a pid nor a
     * time, so the logs of deterministic repeats would be equal.
     */
    static int signLogs(Path folder) throws IOException {
        List<Path> logs;
        try (Stream<Path> files = Files.walk(folder)) {
            logs = files.filter(file -> file.toString().endsWith(LOG_SUFFIX)).toList();
        }
        for (Path log : logs) {
            String process = String.valueOf(log.getFileName()).replaceFirst("hotspot-pid(\\d+)-(\\d+).*", "$1 at $2");
            Path signed = Path.of(log + ".part");
            try (OutputStream out = Files.newOutputStream(signed)) {
                out.write(("Graal's log of process " + process + "\n").getBytes(UTF_8));
                Files.copy(log, out);
            }
            Files.move(signed, log, StandardCopyOption.REPLACE_EXISTING);
        }
        return logs.size();
    }
}
