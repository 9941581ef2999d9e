package dev.jitlake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What the launchers do before jitlake runs, with a real JVM. The machine's /proc and /sys are synthetic. */
@EnabledOnOs(OS.LINUX)
class LauncherIT {
    private static final long MB = 1 << 20;

    @TempDir
    Path machine;

    private void put(String path, Object text) throws IOException {
        Files.createDirectories(machine.resolve(path).getParent());
        Files.writeString(machine.resolve(path), text + "\n");
    }

    private Shell.Outcome run(Map<String, String> environment, String... command) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().retainAll(List.of("PATH"));
        builder.environment().put("JAVA_HOME", System.getProperty("java.home"));
        builder.environment().putAll(environment);
        Process process = builder.start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Shell.Outcome(process.waitFor(), output, "");
    }

    /** The flags of the JVM that the launcher starts, after the memory of its queries. */
    private String started(String variable, String options) throws Exception {
        put("proc/meminfo", "MemTotal:       16777216 kB");
        Shell.Outcome outcome = run(
                Map.of(variable, options),
                "bash",
                "-euo",
                "pipefail",
                "-c",
                """
                        home=$1; source "$home/cli/src/main/launcher.sh"
                        unset JITLAKE_QUERY_MEMORY; find_memory "$2"; choose_memory
                        echo "query=${JITLAKE_QUERY_MEMORY:-default}"
                        find_jdk; vm_for "$2"
                        JITLAKE_JAVA_OPTS+=" -XX:+PrintFlagsFinal -version" run_jitlake
                        """,
                "bash",
                Shell.HOME.toString(),
                machine.toString());
        assertThat(outcome.status()).as(outcome.out()).isZero();
        return outcome.out().replaceAll(" +", " ");
    }

    @ParameterizedTest
    @CsvSource({
        "JITLAKE_JAVA_OPTS, -Xmx256m, Parallel, MaxHeapSize, 256",
        "JITLAKE_JAVA_OPTS, -Xmx8g, Parallel, InitialHeapSize, 320",
        "JITLAKE_JAVA_OPTS, -XX:MaxHeapSize=64m, Parallel, MaxHeapSize, 64",
        "JITLAKE_JAVA_OPTS, -XX:+UseG1GC -Xmx1g, G1, MaxHeapSize, 1024",
        "JITLAKE_JAVA_OPTS, -XX:MaxRAM=2g -XX:MaxRAMPercentage=6.25 -XX:MinRAMPercentage=6.25, Parallel, MaxHeapSize, 128",
        "JAVA_TOOL_OPTIONS, -XX:+UseSerialGC -Xmx128m, Serial, MaxHeapSize, 128",
        "JDK_JAVA_OPTIONS, -Xmx128m, Parallel, MaxHeapSize, 128"
    })
    void theUsersHeapAndCollectorHold(String variable, String options, String collector, String size, long megabytes)
            throws Exception {
        assertThat(started(variable, options))
                .contains("query=default", " Use" + collector + "GC = true", " " + size + " = " + megabytes * MB + " ");
    }

    @ParameterizedTest
    @CsvSource({"0::/pod/job, pod/memory.max", "4:memory:/docker/seen-from-the-host, memory/memory.limit_in_bytes"})
    void theHeapAndTheQueriesFitASmallContainer(String group, String limitFile) throws Exception {
        put("proc/self/cgroup", group);
        put("sys/fs/cgroup/pod/job/memory.max", "max");
        put("sys/fs/cgroup/" + limitFile, 384 * MB);

        assertThat(started("JITLAKE_JAVA_OPTS", ""))
                .contains("query=128MB", " MaxRAMPercentage = 50.0")
                .doesNotContain(" InitialHeapSize = " + 320 * MB + " ");
    }

    @Test
    void aNightThatCannotStartLeavesNoEarlierSummary() throws Exception {
        put("results/summary.json", "{\"status\": \"ok\"}");
        String jitlake = Shell.HOME.resolve("jitlake").toString();
        Path results = machine.resolve("results");
        Map<String, String> noJdk = Map.of("JAVA_HOME", machine.toString());

        run(noJdk, jitlake, "nightly", "--out", results.toString(), "--help");
        run(noJdk, jitlake, "report", "--out", results.toString());
        assertThat(results.resolve("summary.json")).exists();

        assertThat(run(noJdk, jitlake, "nightly", "traces", "--out=" + results).out())
                .contains("needs a JDK");
        assertThat(results).isEmptyDirectory();
    }
}
