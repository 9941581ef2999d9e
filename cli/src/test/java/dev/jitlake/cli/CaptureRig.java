package dev.jitlake.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds small synthetic targets and captures them in real child VMs. */
public final class CaptureRig {
    /** The JDK of the child VMs; -Dcapture.java=HOME tries another. */
    public static final String JDK = System.getProperty("capture.java", System.getProperty("java.home"));

    public final Path folder;
    public final Path out;

    public record Ended(int status, String out, String err) {
        public Ended succeeded() {
            assertThat(status).as(err).isZero();
            return this;
        }
    }

    public CaptureRig(Path folder) {
        this.folder = folder;
        out = folder.resolve("o'ut, 100%");
    }

    public static Ended jitlake(Object... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        int status = Main.run(null, new PrintWriter(out), new PrintWriter(err), words);
        return new Ended(status, out.toString(), err.toString());
    }

    /** A query's result as lines of CSV, without the header. */
    public static List<String> rows(Path lake, String sql) {
        return jitlake("sql", sql, "--lake", lake, "--format=csv")
                .succeeded()
                .out()
                .lines()
                .skip(1)
                .toList();
    }

    /** Runs a command whose standard output is a pipe that its reader has closed. */
    public static Ended intoClosedPipe(Object... arguments) throws IOException {
        Pipe pipe = Pipe.open();
        pipe.source().close();
        StringWriter err = new StringWriter();
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        try (Pipe.SinkChannel sink = pipe.sink()) {
            PrintWriter out = new PrintWriter(Channels.newOutputStream(sink), true, UTF_8);
            return new Ended(Main.run(null, out, new PrintWriter(err), words), "", err.toString());
        }
    }

    public Ended capture(Object... arguments) {
        return jitlake(Stream.concat(Stream.of("capture", "hotspot", "--java", JDK, "--out", out), Stream.of(arguments))
                .toArray());
    }

    /** Compiles one source file and returns the folder of its classes. */
    public Path compile(String source) throws IOException {
        Path file = Files.writeString(folder.resolve("Source.java"), source);
        Path classes = folder.resolve("classes");
        int status = ToolProvider.findFirst("javac")
                .orElseThrow()
                .run(System.out, System.err, "--release", "17", "-d", classes.toString(), file.toString());
        assertThat(status).isZero();
        return classes;
    }

    public List<Path> files(String suffix) throws IOException {
        try (Stream<Path> tree = Files.walk(out)) {
            return tree.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    /** The methods of all accounts, as {@code type::name}, by outcome. */
    public Map<String, List<String>> account() throws IOException {
        Map<String, List<String>> account = new TreeMap<>();
        for (Path file : files("jitlake-methods.tsv")) {
            Files.readAllLines(file).stream()
                    .skip(1)
                    .map(line -> line.split("\t"))
                    .forEach(row -> account.computeIfAbsent(row[0], outcome -> new ArrayList<>())
                            .add(row[1] + "::" + row[2]));
        }
        return account;
    }
}
