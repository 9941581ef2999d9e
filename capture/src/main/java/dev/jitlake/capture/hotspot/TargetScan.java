package dev.jitlake.capture.hotspot;

import com.dynatrace.hash4j.hashing.HashStream64;
import com.dynatrace.hash4j.hashing.Hashing;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.jar.JarEntry;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipFile;

/** Lists the classes of a target, sorted by name, as the JDK that will compile them sees them. */
final class TargetScan {
    private final Target target;
    private final Consumer<String> warnings;
    private final List<TargetClass> classes = new ArrayList<>();
    private final Set<String> names = new HashSet<>();
    private final HashStream64 content = Hashing.xxh3_64().hashStream();

    TargetScan(Target target, Jdk jdk, Consumer<String> warnings) {
        this.target = target;
        this.warnings = warnings;
        for (Path path : target.dependencies()) {
            if (!Files.exists(path)) {
                throw new JitlakeException(path + ": no such file or folder");
            }
        }
        if (!target.modules().isEmpty()) {
            addModules(jdk);
        }
        target.jars().forEach(jar -> addJar(jar, jdk));
        classes.sort(Comparator.comparing(TargetClass::name));
        for (String wanted : target.packages()) {
            if (classes.stream().noneMatch(type -> type.name().startsWith(wanted + "."))) {
                throw new UsageException("--package " + wanted + ": the target has no class there");
            }
        }
        if (classes.stream().allMatch(type -> type.compilable().isEmpty())) {
            throw new UsageException(target.name() + " has no method to compile");
        }
    }

    List<TargetClass> classes() {
        return classes;
    }

    /** Changes when any of the class files does. */
    String digest() {
        return HexFormat.of().toHexDigits(content.getAsLong());
    }

    private void addModules(Jdk jdk) {
        try (FileSystem image = FileSystems.newFileSystem(
                URI.create("jrt:/"), Map.of("java.home", jdk.home().toString()))) {
            for (String module : target.modules().stream().distinct().toList()) {
                if (!module.matches("\\w[\\w.]*") || !Files.isDirectory(image.getPath("/modules", module))) {
                    throw new UsageException("Java " + jdk + " has no module " + module);
                }
                addFolder(image.getPath("/modules", module));
            }
        } catch (IOException e) {
            throw new JitlakeException(jdk.home() + ": cannot read its modules: " + JitlakeException.causeOf(e), e);
        }
    }

    private void addJar(Path path, Jdk jdk) {
        try {
            if (Files.isDirectory(path)) {
                addFolder(path.toRealPath());
                return;
            }
            Runtime.Version release = Runtime.Version.parse(Integer.toString(jdk.feature()));
            try (JarFile jar = new JarFile(path.toFile(), false, ZipFile.OPEN_READ, release)) {
                for (JarEntry entry : jar.versionedStream().toList()) {
                    if (isWanted(entry.getName())) {
                        try (InputStream in = jar.getInputStream(entry)) {
                            add(path + "!/" + entry.getName(), in.readAllBytes());
                        }
                    }
                }
            }
        } catch (IOException e) {
            throw new JitlakeException(path + ": cannot read it as a jar: " + JitlakeException.causeOf(e), e);
        }
    }

    private void addFolder(Path root) throws IOException {
        try (Stream<Path> tree = Files.walk(root)) {
            for (Path file : tree.sorted().distinct().toList()) {
                if (isWanted(root.relativize(file).toString())) {
                    add(file.toString(), Files.readAllBytes(file));
                }
            }
        }
    }

    private boolean isWanted(String entry) {
        String dotted = entry.replace('/', '.').replace('\\', '.');
        return dotted.endsWith(".class")
                && !dotted.startsWith("META-INF.")
                && (target.packages().isEmpty()
                        || target.packages().stream().anyMatch(wanted -> dotted.startsWith(wanted + ".")));
    }

    private void add(String origin, byte[] classFile) {
        TargetClass type;
        try {
            type = TargetClass.read(classFile);
        } catch (RuntimeException e) {
            warnings.accept(origin + " is left out: not a readable class file (" + e + ")");
            return;
        }
        if (!type.methods().isEmpty()) {
            content.putByteArray(classFile);
            // As on any class path, the first class of a name hides the others.
            classes.add(names.add(type.name()) ? type : type.skipped("duplicate class"));
        }
    }
}
