package dev.jitlake.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import com.github.luben.zstd.ZstdInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** The real traces in {@code fixtures/hotspot}. */
public final class Fixtures {
    public static final Path HOME = Path.of(System.getProperty("jitlake.home"));
    public static final Path HOTSPOT = HOME.resolve("fixtures/hotspot");

    /** Files that are too large for the repository, or that are other projects'. */
    public static final Path SAMPLES = HOME.resolveSibling("shared/samples");

    private Fixtures() {}

    public static boolean hasSamples() {
        return Files.isDirectory(SAMPLES);
    }

    public static Path path(String name) {
        return HOTSPOT.resolve(name + ".zst");
    }

    public static byte[] bytes(String name) {
        return unpack(path(name));
    }

    public static byte[] unpack(Path file) {
        try (InputStream in = new ZstdInputStream(Files.newInputStream(file))) {
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** A log with one character per byte, so that an edit leaves its other bytes alone. */
    public static String text(String name) {
        return new String(bytes(name), ISO_8859_1);
    }

    /** A log as a process with another id would have written it. */
    static String withPid(String log, int pid) {
        return log.replaceFirst("process='[0-9]+'", "process='" + pid + "'");
    }

    public static Path write(Path file, String text) {
        return write(file, text.getBytes(ISO_8859_1));
    }

    public static Path write(Path file, byte[] content) {
        try {
            Files.createDirectories(file.getParent());
            return Files.write(file, content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs the JDK of the tests in a folder, and returns all that it printed. */
    public static String java(Path folder, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(arguments));
        command.add(0, Path.of(System.getProperty("java.home"), "bin", "java").toString());
        Process vm = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        String output = new String(vm.getInputStream().readAllBytes(), ISO_8859_1);
        assertThat(vm.waitFor()).as(output).isZero();
        return output;
    }

    public static byte[] gzip(byte[] content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(content);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    /** Counts the complete lines with a start, outside the fragments: the way to count a log without parsing it. */
    public static long countLines(String log, String start) {
        boolean inFragment = false;
        long count = 0;
        for (String line : log.split("\n")) {
            inFragment = line.equals("<fragment>") || (inFragment && !line.equals("</fragment>"));
            count += !inFragment && line.startsWith(start) && line.endsWith(">") ? 1 : 0;
        }
        return count;
    }
}
