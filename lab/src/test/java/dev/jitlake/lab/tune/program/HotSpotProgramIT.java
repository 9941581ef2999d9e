package dev.jitlake.lab.tune.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Reading;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeoutException;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A trial's costs against what the VM says of itself, behind a script. The VM's figure is read as the metric. */
@Tag("slow")
class HotSpotProgramIT {
    /** Synthetic. The second thread dump comes when the code that takes one has been compiled. */
    private static final String PROGRAM = """
            import java.lang.management.ManagementFactory;
            class Work {
                public static void main(String[] args) throws Exception {
                    long sum = 0;
                    for (int i = 0; i < 100_000; i++) sum += Integer.toString(i).hashCode();
                    if (args.length > 0) {
                        compilerMillis();
                        double millis = compilerMillis();
                        System.out.print("millis ");
                        System.out.println(millis);
                        Thread.sleep(500);
                    }
                }
                static double compilerMillis() throws Exception {
                    String dump = (String) ManagementFactory.getPlatformMBeanServer().invoke(
                            new javax.management.ObjectName("com.sun.management:type=DiagnosticCommand"),
                            "threadPrint", new Object[] {null}, new String[] {String[].class.getName()});
                    double millis = 0;
                    for (int at = 0; (at = dump.indexOf(" CompilerThread", at + 1)) > 0; ) {
                        int cpu = dump.indexOf("cpu=", at) + 4;
                        millis += Double.parseDouble(dump.substring(cpu, dump.indexOf("ms", cpu)).replace(',', '.'));
                    }
                    return millis;
                }
            }
            """;

    @TempDir
    static Path folder;

    @BeforeAll
    static void compile() throws IOException {
        Path source = Files.writeString(folder.resolve("Work.java"), PROGRAM);
        assertThat(ToolProvider.findFirst("javac")
                        .orElseThrow()
                        .run(System.out, System.err, "--release", "17", source.toString()))
                .isZero();
    }

    static Stream<String> jdks() {
        return Stream.of(System.getProperty("java.home"), System.getProperty("jdk25.home"))
                .filter(Objects::nonNull);
    }

    private static Reading measure(Goal goal, String metric, String jdk, String... words) throws Exception {
        List<String> command = new ArrayList<>(
                List.of("sh", "-c", "\"$@\"; exit", "sh", jdk + "/bin/java", "-Xbatch", "-cp", folder.toString()));
        command.addAll(List.of(words));
        Program program = new HotSpotProgram(command, goal, new Metric(Pattern.compile(metric), null), folder);
        try (Launch launch = new Launch(300, warning -> {})) {
            return program.measure(Candidate.of("FreqInlineSize", 50), launch);
        }
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void codeSizeIsAllThatTheVmCompiled(String jdk) throws Exception {
        Reading reading = measure(
                Goal.CODE_SIZE, "nmethod total size *: *(\\d+)", jdk, "-XX:+CITime", "-XX:-UsePerfData", "Work");
        assertThat(reading.cost()).isEqualTo(reading.speed());
    }

    @ParameterizedTest
    @MethodSource("jdks")
    void jitTimeIsTheCompilerThreadsCpuTime(String jdk) throws Exception {
        Reading reading =
                measure(Goal.JIT_TIME, "millis (.*)", jdk, "-XX:-UseDynamicNumberOfCompilerThreads", "Work", "dump");
        assertThat(reading.cost() / 1e6).isBetween(0.95 * reading.speed(), 1.3 * reading.speed() + 20);
    }

    @Test
    void aProcessThatIgnoresSignalsEndsAtTheDeadline() throws IOException {
        try (Launch launch = new Launch(0.2, warning -> {})) {
            assertThatThrownBy(() -> launch.run(new ProcessBuilder("sh", "-c", "trap '' TERM; sleep 600")))
                    .isInstanceOf(TimeoutException.class);
        }
    }
}
