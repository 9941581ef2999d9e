package dev.jitlake.ingest.jvm.classfile;

import com.carrotsearch.hppc.LongHashSet;
import dev.jitlake.ingest.jvm.JdkVersions;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.classfile.CodeLengths.Code;
import dev.jitlake.schemas.JitlakeException;
import java.io.Closeable;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.jar.JarFile;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Finds class files in jars, folders and JDK images, for the bytecode lengths that a recording lacks. */
public final class ClassFiles implements AutoCloseable {
    private static final String JRT = "jrt:";

    private final Map<String, Root> roots = new HashMap<>();
    private final List<Closeable> opened = new ArrayList<>();

    @FunctionalInterface
    private interface Finder {
        byte @Nullable [] find(String classFile) throws IOException;
    }

    /** A class path entry, with the lengths of the classes that were asked for. */
    private record Root(String entry, Finder finder, Map<String, Optional<CodeLengths>> classes) {
        Optional<CodeLengths> lengths(String type) {
            return classes.computeIfAbsent(type, name -> read(name, CodeLengths::new));
        }

        <T> Optional<T> read(String type, Function<byte[], T> parser) {
            try {
                return Optional.ofNullable(finder.find(type.replace('.', '/') + ".class"))
                        .map(parser);
            } catch (InvalidPathException e) {
                return Optional.empty();
            } catch (IOException | RuntimeException e) {
                throw new JitlakeException(entry + ": cannot read the class " + type + ": " + e, e);
            }
        }
    }

    /** The class path of one run. */
    public static final class Sizes {
        private final List<Root> roots = new ArrayList<>();
        private final LongHashSet distrusted = new LongHashSet();

        public boolean isEmpty() {
            return roots.isEmpty();
        }

        /** Withholds the length of a method whose class file may not be the one that ran. */
        public void distrust(JvmMethod method) {
            distrusted.add(method.id());
        }

        /** The length of a method's bytecode, or {@link RunMethod#UNKNOWN}. */
        public int bytecodeLength(JvmMethod method) {
            Code code = code(method);
            return code == null ? RunMethod.UNKNOWN : code.length();
        }

        /** Null unless the class file's method has the length that the VM logged. */
        public @Nullable Integer stackSlots(RunMethod method) {
            try {
                Code code = code(method.name);
                return code != null && code.length() == method.bytes() ? code.stackSlots() : null;
            } catch (JitlakeException e) {
                return null; // A damaged class file is not the one that ran, and no reason to reject a log.
            }
        }

        /** Those of all methods of a name that a class declares. */
        public List<String> descriptors(JvmType type, String name) {
            return roots.stream()
                    .filter(root -> !type.hidden() && !type.name().startsWith("."))
                    .flatMap(root -> root.read(type.name(), file -> CodeLengths.descriptors(file, name)).stream())
                    .findFirst()
                    .orElse(List.of());
        }

        private @Nullable Code code(JvmMethod method) {
            String type = method.type().name();
            if (method.type().hidden() || type.startsWith(".") || distrusted.contains(method.id())) {
                return null;
            }
            for (int i = 0; i < roots.size(); i++) {
                Optional<CodeLengths> lengths = roots.get(i).lengths(type);
                if (lengths.isPresent()) {
                    return lengths.get().of(method.name(), method.descriptor());
                }
            }
            return null;
        }
    }

    /** Why an entry cannot be used at all, or null. */
    public static @Nullable String fault(String entry) {
        if (entry.startsWith(JRT)) {
            return Files.exists(Path.of(entry.substring(JRT.length()), "lib", "modules"))
                    ? null
                    : "not the home of a JDK 9 or later";
        }
        return Files.exists(Path.of(entry)) ? null : "no such jar or folder";
    }

    /**
     * The class path of a run.
     *
     * @param version of the VM that was recorded; another JDK's classes would give wrong sizes
     * @param remarks hears of the entries that were left out
     */
    public synchronized Sizes open(List<String> entries, @Nullable String version, Consumer<String> remarks) {
        Sizes sizes = new Sizes();
        List<String> otherJdks = new ArrayList<>();
        boolean hasJdk = false;
        for (String entry : entries) {
            try {
                String fault = fault(entry);
                if (fault == null && entry.startsWith(JRT)) {
                    fault = versionFault(Path.of(entry.substring(JRT.length())), version);
                }
                if (fault == null) {
                    add(entry, JdkVersions.feature(version), sizes.roots);
                    hasJdk |= entry.startsWith(JRT);
                } else {
                    (entry.startsWith(JRT) ? (Consumer<String>) otherJdks::add : remarks)
                            .accept("took no sizes from " + entry + ": " + fault);
                }
            } catch (IOException e) {
                throw new JitlakeException(
                        entry + ": cannot open it for its classes: " + JitlakeException.causeOf(e), e);
            }
        }
        if (!hasJdk) {
            otherJdks.forEach(remarks);
        }
        return sizes;
    }

    private static @Nullable String versionFault(Path home, @Nullable String recorded) throws IOException {
        Properties release = new Properties();
        try (InputStream in = Files.newInputStream(home.resolve("release"))) {
            release.load(in);
        }
        String installed = release.getProperty("JAVA_VERSION", "").replace("\"", "");
        if (recorded != null && JdkVersions.number(recorded).equals(JdkVersions.number(installed))) {
            return null;
        }
        return "it is JDK " + installed + " and the recording is of "
                + Objects.requireNonNullElse(recorded, "an unknown one") + "; name that JDK with --classpath jrt:HOME";
    }

    private void add(String entry, int jdk, List<Root> to) throws IOException {
        String key = jdk + " " + entry;
        if (!roots.containsKey(key)) {
            roots.put(key, new Root(entry, finder(entry, jdk), new ConcurrentHashMap<>()));
        }
        to.add(roots.get(key));
        if (!entry.startsWith(JRT) && Files.isDirectory(Path.of(entry))) {
            try (Stream<Path> files = Files.list(Path.of(entry))) {
                for (Path jar : files.filter(file -> file.toString().endsWith(".jar") && Files.isRegularFile(file))
                        .sorted()
                        .toList()) {
                    add(jar.toString(), jdk, to);
                }
            }
        }
    }

    private Finder finder(String entry, int jdk) throws IOException {
        if (entry.startsWith(JRT)) {
            JdkImage image = new JdkImage(Path.of(entry.substring(JRT.length())));
            opened.add(image);
            return image::find;
        } else if (Files.isDirectory(Path.of(entry))) {
            return classFile -> {
                Path file = Path.of(entry, classFile);
                return Files.isRegularFile(file) ? Files.readAllBytes(file) : null;
            };
        }
        JarFile jar =
                new JarFile(new File(entry), false, ZipFile.OPEN_READ, Runtime.Version.parse(Integer.toString(jdk)));
        opened.add(jar);
        return classFile -> {
            ZipEntry found = jar.getEntry(classFile);
            if (found == null) {
                return null;
            }
            try (InputStream in = jar.getInputStream(found)) {
                return in.readAllBytes();
            }
        };
    }

    @Override
    public synchronized void close() {
        // Nothing is lost when a file that was only read fails to close.
        opened.forEach(IOUtils::closeQuietly);
    }
}
