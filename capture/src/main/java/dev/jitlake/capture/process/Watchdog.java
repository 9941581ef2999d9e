package dev.jitlake.capture.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.files.Privacy;
import java.io.File;
import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.Collection;
import java.util.stream.Stream;

/**
 * Tidies up after a capture that was killed outright. A shell holds the other end of a pipe, and runs {@link #main} if
 * that closes.
 */
final class Watchdog implements AutoCloseable {
    private static final String SCRIPT = "while read -r line; do pids=$line; done; exec \"$@\" $pids";

    private final Process shell;

    /** Afterwards {@code scratch} is deleted, and {@code traces} sealed. */
    Watchdog(Path scratch, Path traces) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        "/bin/sh",
                        "-c",
                        SCRIPT,
                        "jitlake-watchdog",
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-XX:+UseSerialGC",
                        "-cp",
                        ownCode() + File.pathSeparator + System.getProperty("java.class.path"),
                        Watchdog.class.getName(),
                        scratch.toString(),
                        traces.toString())
                .redirectErrorStream(true)
                .redirectOutput(Redirect.DISCARD);
        builder.environment().keySet().removeIf(name -> name.matches("\\w*JAVA\\w*_OPTIONS"));
        shell = ProcessTree.start(builder);
    }

    private static Path ownCode() {
        try {
            return Path.of(Watchdog.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Says which children run now. */
    void watch(Collection<Long> pids) {
        try {
            shell.getOutputStream()
                    .write(pids.stream()
                            .map(String::valueOf)
                            .collect(joining(" ", "", "\n"))
                            .getBytes(UTF_8));
            shell.getOutputStream().flush();
        } catch (IOException shellIsGone) {
            // A signal for the whole tree of processes has reached it, and the capture is ending too.
        }
    }

    @Override
    public void close() {
        shell.destroyForcibly();
    }

    /** Arguments: the two folders, then the ids of the children. */
    public static void main(String[] args) throws IOException {
        ProcessTree.end(Stream.of(args).skip(2).map(Long::valueOf).toList(), ProcessTree.GRACE);
        Folders.delete(Path.of(args[0]));
        Privacy.seal(Path.of(args[1]), warning -> {});
    }
}
