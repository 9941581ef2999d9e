package dev.jitlake.capture.hotspot;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;

/** Puts our own classes on a child VM's class path, without the rest of jitlake. */
final class ClassCopy {
    private ClassCopy() {}

    /** A class with its nested ones. */
    static void install(Class<?> host, Path root) throws IOException {
        for (Class<?> type : host.getNestMembers()) {
            install(type.getName(), root);
        }
    }

    /** One class, which this VM need not be able to load. */
    static void install(String className, Path root) throws IOException {
        String name = className.replace('.', '/') + ".class";
        Path file = root.resolve(name);
        Files.createDirectories(file.getParent());
        try (InputStream bytes = ClassCopy.class.getResourceAsStream("/" + name)) {
            Files.copy(Objects.requireNonNull(bytes), file);
        }
    }
}
