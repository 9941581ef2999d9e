package dev.jitlake.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the launcher says when it cannot start Spark. The JDKs and Sparks here are synthetic. */
class LaunchIT {
    @TempDir
    Path folder;

    private String refusal(int jdk, Map<String, String> environment, String... options) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(
                new ArrayList<>(List.of(Rig.HOME.resolve("jitlake").toString(), "run", "overview", "--engine=spark")));
        builder.command().addAll(List.of(options));
        script("jdk/bin/java", "echo 'openjdk full version \"" + jdk + ".0.1+2\"' >&2");
        builder.environment().remove("SPARK_HOME");
        builder.environment().put("JAVA_HOME", folder.resolve("jdk").toString());
        builder.environment().putAll(environment);
        Process process = builder.redirectErrorStream(true).start();
        String message = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).isNotZero();
        assertThat(message).hasLineCount(1);
        return message;
    }

    private void script(String path, String line) throws IOException {
        Path file = folder.resolve(path);
        Files.createDirectories(file.getParent());
        assertThat(Files.writeString(file, "#!/bin/sh\n" + line + "\n").toFile().setExecutable(true))
                .isTrue();
    }

    @Test
    void aJdkThatSparkDoesNotSupport() throws Exception {
        assertThat(refusal(25, Map.of())).contains("JDK 17 or 21", "this is 25", "set JAVA_HOME");
    }

    @Test
    void aSparkHomeWithoutSparkOrWithAnOldOne() throws Exception {
        Map<String, String> home = Map.of("SPARK_HOME", folder.toString());
        assertThat(refusal(17, home)).contains("there is no " + folder + "/bin/spark-submit");

        script("bin/spark-submit", "exit 0");
        script("jars/spark-core_2.13-3.5.1.jar", "");
        assertThat(refusal(17, home)).contains("is not 4.1");
    }

    @Test
    void aClusterWithoutSparkSubmit() throws Exception {
        assertThat(refusal(17, Map.of(), "--master=yarn")).contains("--master yarn needs spark-submit");
    }
}
