package dev.jitlake.ingest.jvm.classfile;

import com.carrotsearch.hppc.LongHashSet;
import dev.jitlake.ingest.jvm.JdkVersions;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/** Finds class files in jars, folders and JDK images, for the bytecode lengths and source lines that a trace lacks. */
public final class ClassFiles implements AutoCloseable {
    private static final String JRT = ClassRoot.JRT;

    /** A parsed class takes about 1 kB. */
    private static final int MAX_PARSED = 12_000;

    private final Map<String, ClassRoot> roots = new HashMap<>();
    private final Map<String, Properties> releases = new HashMap<>();

    /** Shared by the runs of an ingest. When it is full it begins anew, with the classes of the runs that are read then. */
    private final Map<ClassIn, ClassFile> parsed = new ConcurrentHashMap<>();

    private record ClassIn(ClassRoot root, String type) {}

    /** @param isCaptured whether a capture named the root, and not the user */
    record Found(ClassFile file, ClassRoot root, boolean isCaptured) {}

    /** The class path of one run. Threads may look up lengths side by side. */
    public final class Sizes {
        /** Each with whether a capture named it. */
        private final Map<ClassRoot, Boolean> path = new LinkedHashMap<>();

        private final Set<String> exactJdks = new HashSet<>();
        private final Map<String, Optional<Found>> classes = new ConcurrentHashMap<>();
        private final LongHashSet distrusted = new LongHashSet();

        public boolean isEmpty() {
            return path.isEmpty();
        }

        /** Withholds the length of a method whose class file may not be the one that ran. */
        public void distrust(JvmMethod method) {
            distrusted.add(method.id());
        }

        boolean distrusts(JvmMethod method) {
            return distrusted.contains(method.id());
        }

        /** Vendors patch the sources of one version, which moves lines more often than it changes a length. */
        boolean hasExactJdk(ClassRoot root) {
            return exactJdks.contains(root.entry);
        }

        /** The length of a method's bytecode, or {@link RunMethod#UNKNOWN}. */
        public int bytecodeLength(JvmMethod method) {
            Code code = code(method);
            return code == null ? RunMethod.UNKNOWN : code.length();
        }

        /** Null unless the class file's method has the length that the VM logged. */
        @Nullable
        Integer stackSlots(RunMethod method) {
            try {
                Code code = code(method.name);
                return code != null && code.length() == method.bytes() ? code.stackSlots() : null;
            } catch (JitlakeException e) {
                return null; // A damaged class file is not the one that ran, and no reason to reject a log.
            }
        }

        /** Those of all methods of a name that a class declares. */
        public List<String> descriptors(JvmType type, String name) {
            Found found = find(type);
            List<String> descriptors =
                    found == null ? null : found.root.read(type.name(), file -> ClassFile.descriptors(file, name));
            return Objects.requireNonNullElse(descriptors, List.of());
        }

        private @Nullable Code code(JvmMethod method) {
            Found found = distrusts(method) ? null : find(method.type());
            return found == null ? null : found.file.of(method);
        }

        @Nullable
        Found find(JvmType type) {
            return type.hidden() || type.name().startsWith(".")
                    ? null
                    : classes.computeIfAbsent(type.name(), this::first).orElse(null);
        }

        private Optional<Found> first(String type) {
            if (parsed.size() > MAX_PARSED) {
                parsed.clear();
            }
            for (Map.Entry<ClassRoot, Boolean> root : path.entrySet()) {
                ClassFile file = parsed.computeIfAbsent(new ClassIn(root.getKey(), type), key -> key.root.parse(type));
                if (file != null) {
                    return Optional.of(new Found(file, root.getKey(), root.getValue()));
                }
            }
            return Optional.empty();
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
    public synchronized Sizes open(Setting setting, @Nullable String version, Consumer<String> remarks) {
        Sizes sizes = new Sizes();
        List<String> otherJdks = new ArrayList<>();
        for (String entry : setting.classpath()) {
            try {
                String fault = fault(entry);
                if (fault == null && entry.startsWith(JRT)) {
                    fault = versionFault(entry, "JAVA_VERSION", version, JdkVersions::number);
                }
                if (fault != null) {
                    (entry.startsWith(JRT) ? (Consumer<String>) otherJdks::add : remarks)
                            .accept("took no classes from " + entry + ": " + fault);
                    continue;
                } else if (entry.startsWith(JRT)) {
                    String otherBuild = versionFault(entry, "JAVA_RUNTIME_VERSION", version, whole -> whole);
                    if (otherBuild == null || !releaseOf(entry).containsKey("JAVA_RUNTIME_VERSION")) {
                        sizes.exactJdks.add(entry);
                    } else {
                        otherJdks.add("took no source lines from " + entry + ": " + otherBuild);
                    }
                }
                add(entry, JdkVersions.feature(version), setting.captured().contains(entry), sizes);
            } catch (IOException e) {
                throw new JitlakeException(
                        entry + ": cannot open it for its classes: " + JitlakeException.causeOf(e), e);
            }
        }
        if (sizes.exactJdks.isEmpty()) {
            otherJdks.forEach(remarks);
        }
        return sizes;
    }

    /** For a trace that is whole without class files, and so is read even if they cannot be. */
    public Sizes openIfAble(Trace trace, @Nullable String version) {
        Setting setting = trace.source().setting();
        trace.needsSizes();
        try {
            // A capture is often read where its classes are not.
            return open(setting, version, setting.captured().isEmpty() ? trace::remark : remark -> {});
        } catch (JitlakeException e) {
            trace.remark("took no classes from " + e.getMessage());
            return new Sizes();
        }
    }

    private @Nullable String versionFault(String jdk, String key, @Nullable String recorded, UnaryOperator<String> part)
            throws IOException {
        String installed = releaseOf(jdk).getProperty(key, "").replace("\"", "");
        if (recorded != null && part.apply(recorded).equals(part.apply(installed))) {
            return null;
        }
        return "it is JDK " + installed + " and the recording is of "
                + Objects.requireNonNullElse(recorded, "an unknown one") + "; name that JDK with --classpath jrt:HOME";
    }

    private Properties releaseOf(String jdk) throws IOException {
        if (!releases.containsKey(jdk)) {
            Properties release = new Properties();
            try (InputStream in = Files.newInputStream(Path.of(jdk.substring(JRT.length()), "release"))) {
                release.load(in);
            }
            releases.put(jdk, release);
        }
        return releases.get(jdk);
    }

    private void add(String entry, int jdk, boolean isCaptured, Sizes to) throws IOException {
        String key = jdk + " " + entry;
        if (!roots.containsKey(key)) {
            roots.put(key, new ClassRoot(entry, jdk));
        }
        ClassRoot root = roots.get(key);
        if (to.path.putIfAbsent(root, isCaptured) == null) {
            // The user may name a folder for its jars. A capture lists those that the VM had.
            for (String further : root.isFolder() && !isCaptured ? jarsIn(Path.of(entry)) : root.linked) {
                add(further, jdk, isCaptured, to);
            }
        }
    }

    private static List<String> jarsIn(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.filter(file -> file.toString().endsWith(".jar") && Files.isRegularFile(file))
                    .map(Path::toString)
                    .sorted()
                    .toList();
        }
    }

    @Override
    public synchronized void close() {
        // Nothing is lost when a file that was only read fails to close.
        roots.values().forEach(IOUtils::closeQuietly);
    }
}
