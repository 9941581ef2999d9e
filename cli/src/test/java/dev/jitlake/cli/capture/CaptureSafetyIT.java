package dev.jitlake.cli.capture;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.Main;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import jdk.jfr.consumer.RecordingFile;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A capture leaks nothing, loses no trace and leaves nothing behind. All secrets here are made up. */
@Timeout(180)
@Tag("slow")
class CaptureSafetyIT {
    private CaptureRig rig;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new CaptureRig(folder);
    }

    @Test
    void filesAreTheOwnersAndHoldNoEnvironmentAndManifestsNoArgument() throws IOException {
        Path classes = rig.compile("class App { public static void main(String[] a) {} }");
        Path arguments = Files.writeString(rig.folder.resolve("arguments"), """
                # The program keeps a recording of its own, whose stock settings ask for the environment.
                -XX:StartFlightRecording=filename=%s/own.jfr -Dkey=secret-1
                -cp "%s" App secret-2
                """.formatted(rig.folder, classes));

        rig.capture("--record=jfr", "--", "env", "PASSWORD=in-the-environment", "java", "@" + arguments, "secret-3")
                .succeeded();

        assertThat(Files.readString(rig.folder.resolve("own.jfr"), ISO_8859_1)).contains("in-the-environment");
        for (Path path : rig.files("")) {
            assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(path)))
                    .as(path.toString())
                    .endsWith("------");
            if (Files.isRegularFile(path)) {
                assertThat(Files.readString(path, ISO_8859_1).contains("in-the-environment"))
                        .as(path.toString())
                        .isFalse();
            }
        }
        assertThat(RecordingFile.readAllEvents(rig.files(".jfr").get(0)))
                .anyMatch(event -> event.getEventType().getName().equals("jdk.JVMInformation"));
        assertThat(rig.files(".json"))
                .allSatisfy(file -> assertThat(file).content().doesNotContain("secret"));
    }

    @Test
    void aRerunKeepsTheTraceOfAProgramThatFailedBefore() throws IOException {
        Path classes = rig.compile("class Stops { public static void main(String[] a) { System.exit(143); } }");
        Path arguments = Files.writeString(rig.folder.resolve("arguments"), "-cp '" + classes + "'\nStops secret-1");
        Object[] command = {"--record=log", "--", "java", "@" + arguments, "secret-2"};

        assertThat(rig.capture(command).status()).isEqualTo(1);
        assertThat(rig.out.resolve("jitlake-manifest.json"))
                .content()
                .contains("\"target\": \"Stops\"")
                .doesNotContain("secret");
        assertThat(rig.capture(command).status()).isEqualTo(1);
        assertThat(rig.files(".log")).hasSize(2);

        Files.delete(rig.out.resolve("repeat=1/shard-0001/.jitlake-ignore"));
        List<Path> kept = rig.files(".log");
        assertThat(rig.capture(command).out()).contains("0 recorded, 1 already there");
        assertThat(rig.files(".log")).isEqualTo(kept);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void childrenAndTemporaryFilesEndWithTheCapture(boolean isKilledOutright) throws Exception {
        Path temporary = Files.createDirectory(rig.folder.resolve("tmp"));
        Path pid = rig.folder.resolve("pid");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Djava.io.tmpdir=" + temporary,
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        // The shell's child stands for a server behind a start script. The watchdog learns of the shell just after its
        // start.
        String script = "sleep 200 & sleep 1; echo $! >\"$0.new\"; mv \"$0.new\" \"$0\"; wait";
        Stream.of("capture", "hotspot", "--out", rig.out, "--", "sh", "-c", script, pid)
                .forEach(word -> command.add(word.toString()));
        Process capture = new ProcessBuilder(command)
                .redirectOutput(Redirect.DISCARD)
                .redirectError(Redirect.DISCARD)
                .start();
        try {
            await(() -> Files.exists(pid) || !capture.isAlive());
            ProcessHandle server = ProcessHandle.of(
                            Long.parseLong(Files.readString(pid).strip()))
                    .orElseThrow();
            assertThat(temporary).isNotEmptyDirectory();

            if (isKilledOutright) {
                capture.destroyForcibly().waitFor();
                await(() -> temporary.toFile().list().length == 0);
            } else {
                capture.destroy();
                capture.waitFor();
            }

            assertThat(temporary).isEmptyDirectory();
            // A process that has ended has no command, even if nothing has reaped it.
            assertThat(server.info().command()).isEmpty();
            assertThat(rig.files(".jitlake-ignore")).hasSize(1);
        } finally {
            capture.destroyForcibly();
        }
    }

    private static void await(Callable<Boolean> condition) throws Exception {
        while (!condition.call()) {
            Thread.sleep(10);
        }
    }
}
