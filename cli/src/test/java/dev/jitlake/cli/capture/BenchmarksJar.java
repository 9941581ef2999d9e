package dev.jitlake.cli.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.Shell;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;

/** Builds the benchmarks of {@code fixtures/jmh/Shapes.java} with a real JMH. */
final class BenchmarksJar {
    private BenchmarksJar() {}

    static Path buildIn(Path folder) throws IOException {
        List<String> libraries = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(entry -> entry.matches(".*(jmh-core|jmh-generator|jopt-simple|commons-math3)[^/]*\\.jar"))
                .toList();
        Path classes = Files.createDirectory(folder.resolve("classes"));
        Path source = Shell.HOME.resolve("fixtures/jmh/Shapes.java");
        tool(
                "javac",
                "--release",
                17,
                "-processor",
                "org.openjdk.jmh.generators.BenchmarkProcessor",
                "-cp",
                String.join(File.pathSeparator, libraries),
                "-d",
                classes,
                source);
        List<String> urls = libraries.stream()
                .map(entry -> Path.of(entry).toUri().toString())
                .toList();
        Path manifest =
                Files.writeString(folder.resolve("manifest"), "Class-Path: " + String.join("\n  ", urls) + "\n");
        Path jar = folder.resolve("benchmarks.jar");
        tool("jar", "-c", "-f", jar, "-m", manifest, "-e", "org.openjdk.jmh.Main", "-C", classes, ".");
        return jar;
    }

    private static void tool(String name, Object... arguments) {
        String[] words = Stream.of(arguments).map(String::valueOf).toArray(String[]::new);
        assertThat(ToolProvider.findFirst(name).orElseThrow().run(System.out, System.err, words))
                .isZero();
    }
}
