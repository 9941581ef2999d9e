package dev.jitlake.ingest.jvm.classfile;

import dev.jitlake.schemas.JitlakeException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.StringTokenizer;
import java.util.function.Function;
import java.util.jar.Attributes;
import java.util.jar.JarFile;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.jspecify.annotations.Nullable;

/** An entry of a class path: a folder, a jar or a JDK's image. */
final class ClassRoot implements Closeable {
    static final String JRT = "jrt:";

    final String entry;
    private final @Nullable JdkImage image;
    private final @Nullable JarFile jar;
    private final long jarModifiedMs;

    /** The entries that a jar's manifest adds to the class path. */
    final List<String> linked = new ArrayList<>();

    /** @param jdk chooses among the classes of a multi-release jar */
    ClassRoot(String entry, int jdk) throws IOException {
        this.entry = entry;
        image = entry.startsWith(JRT) ? new JdkImage(Path.of(entry.substring(JRT.length()))) : null;
        jar = image != null || Files.isDirectory(Path.of(entry))
                ? null
                : new JarFile(new File(entry), false, ZipFile.OPEN_READ, Runtime.Version.parse(Integer.toString(jdk)));
        jarModifiedMs = jar == null ? 0 : new File(entry).lastModified();
        Manifest manifest = jar == null ? null : jar.getManifest();
        String urls = manifest == null ? null : manifest.getMainAttributes().getValue(Attributes.Name.CLASS_PATH);
        for (StringTokenizer each = new StringTokenizer(Objects.requireNonNullElse(urls, "")); each.hasMoreTokens(); ) {
            link(each.nextToken());
        }
    }

    private void link(String url) throws IOException {
        try {
            URI target = Path.of(entry).toRealPath().toUri().resolve(url);
            if ("file".equals(target.getScheme()) && Files.exists(Path.of(target))) {
                linked.add(Path.of(target).toString());
            }
        } catch (IllegalArgumentException e) {
            // It names no local file.
        }
    }

    boolean isJdk() {
        return image != null;
    }

    boolean isFolder() {
        return image == null && jar == null;
    }

    /** Null if the class is not here. */
    @Nullable
    ClassFile parse(String type) {
        return read(
                type,
                bytes -> new ClassFile(
                        bytes, isFolder() ? new File(entry, fileOf(type)).lastModified() : jarModifiedMs));
    }

    <T> @Nullable T read(String type, Function<byte[], T> parser) {
        try {
            byte[] bytes = find(fileOf(type));
            return bytes == null ? null : parser.apply(bytes);
        } catch (InvalidPathException e) {
            return null;
        } catch (IOException | RuntimeException e) {
            throw new JitlakeException(entry + ": cannot read the class " + type + ": " + e, e);
        }
    }

    private static String fileOf(String type) {
        return type.replace('.', '/') + ".class";
    }

    private byte @Nullable [] find(String classFile) throws IOException {
        if (image != null) {
            return image.find(classFile);
        } else if (jar == null) {
            File file = new File(entry, classFile);
            return file.isFile() ? Files.readAllBytes(file.toPath()) : null;
        }
        ZipEntry found = jar.getEntry(classFile);
        if (found == null) {
            return null;
        }
        try (InputStream in = jar.getInputStream(found)) {
            return in.readAllBytes();
        }
    }

    @Override
    public void close() throws IOException {
        if (image != null) {
            image.close();
        } else if (jar != null) {
            jar.close();
        }
    }
}
