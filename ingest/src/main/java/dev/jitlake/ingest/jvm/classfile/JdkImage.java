package dev.jitlake.ingest.jvm.classfile;

import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The class files of an installed JDK 9 or later. */
final class JdkImage implements Closeable {
    private static final URI ROOT = URI.create("jrt:/");

    private final boolean isOurs;
    private final FileSystem image;
    private final Map<String, List<String>> modulesByPackage = new ConcurrentHashMap<>();

    JdkImage(Path home) throws IOException {
        // Another JDK's image comes with a reader of its own, which must be loaded and compiled anew.
        isOurs = Files.isSameFile(home, Path.of(System.getProperty("java.home")));
        image = isOurs
                ? FileSystems.getFileSystem(ROOT)
                : FileSystems.newFileSystem(ROOT, Map.of("java.home", home.toString()));
    }

    byte @Nullable [] find(String classFile) throws IOException {
        int slash = classFile.lastIndexOf('/');
        for (String module : slash <= 0
                ? List.<String>of()
                : modulesByPackage.computeIfAbsent(classFile.substring(0, slash), this::modules)) {
            try (InputStream in = Files.newInputStream(image.getPath("/modules/" + module + "/" + classFile))) {
                return in.readAllBytes();
            } catch (NoSuchFileException e) {
                // The image also lists a module that has only packages below this one.
            }
        }
        return null;
    }

    private List<String> modules(String slashedPackage) {
        Path links = image.getPath("/packages", slashedPackage.replace('/', '.'));
        try (Stream<Path> modules = Files.isDirectory(links) ? Files.list(links) : Stream.empty()) {
            return modules.map(module -> module.getFileName().toString()).toList();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() throws IOException {
        if (!isOurs) {
            image.close();
        }
    }
}
