package dev.jitlake.capture.hotspot;

import java.io.IOException;
import java.nio.file.Path;
import org.apache.commons.io.FileUtils;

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
        FileUtils.copyURLToFile(
                ClassCopy.class.getResource("/" + name), root.resolve(name).toFile());
    }
}
