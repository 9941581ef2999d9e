package dev.jitlake.capture.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.schemas.HotSpotFlags;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Spelling;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An installed JDK as it describes itself: its home, its version and the flags that its VM takes. */
public final class Jdk {
    static final String UNLOCK_DIAGNOSTIC = "-XX:+UnlockDiagnosticVMOptions";
    static final String UNLOCK_EXPERIMENTAL = "-XX:+UnlockExperimentalVMOptions";

    /** Graal starts, and reads its options, on a thread of its own. Only a compile makes the VM wait for that. */
    private static final List<String> AWAIT_GRAAL = List.of(
            UNLOCK_EXPERIMENTAL,
            "-XX:+EagerJVMCI",
            "-Xcomp",
            "-XX:-TieredCompilation",
            "-XX:CompileCommand=quiet",
            "-XX:CompileCommand=compileonly,java.lang.VersionProps::print");

    private static final int OLDEST = 17;
    private static final Pattern PROPERTY = Pattern.compile("(?m)^ +(java\\.[\\w.]+) = (.*)$");
    private static final Pattern FLAG = Pattern.compile("(?m)^ *(\\w+) +(\\w+) +:?= ?([^{\\n]*)\\{([^}]*)}");
    private static final Set<String> RECORDING_FLAGS =
            Set.of("LogCompilation", "LogFile", "StartFlightRecording", "WhiteBoxAPI");

    private final Path home;
    private final String version;
    private final Map<String, Declaration> flags = new HashMap<>();

    /** The options that choose its top tier. */
    private final List<String> topTier;

    private final boolean usesGraal;

    /** @param kind such as {@code C2 product} or {@code experimental} */
    private record Declaration(String type, String value, String kind) {}

    private record Answer(int status, String text) {}

    private Jdk(Jdk jdk, List<String> topTier, boolean usesGraal) {
        this.home = jdk.home;
        this.version = jdk.version;
        this.flags.putAll(jdk.flags);
        this.topTier = topTier;
        this.usesGraal = usesGraal;
    }

    private Jdk(String launcher) {
        topTier = List.of();
        usesGraal = false;
        Answer answer = ask(
                launcher,
                List.of(UNLOCK_DIAGNOSTIC, UNLOCK_EXPERIMENTAL, "-XX:+PrintFlagsFinal", "-XshowSettings:properties"));
        Map<String, String> properties = new HashMap<>();
        PROPERTY.matcher(answer.text()).results().forEach(line -> properties.put(line.group(1), line.group(2)));
        for (MatchResult line : FLAG.matcher(answer.text()).results().toList()) {
            flags.put(
                    line.group(2), new Declaration(line.group(1), line.group(3).strip(), line.group(4)));
        }
        home = Path.of(properties.getOrDefault("java.home", ""));
        version = properties.getOrDefault("java.runtime.version", "");
        if (answer.status() != 0 || version.isEmpty() || !flags.containsKey("LogCompilation")) {
            throw new UsageException(launcher + " does not start a HotSpot VM; give --java the home of a JDK");
        }
        if (feature() < OLDEST) {
            throw new UsageException(home + " is Java " + version + "; capture needs " + OLDEST + " or later");
        }
    }

    public static Jdk at(Path home) {
        return new Jdk(home.resolve("bin").resolve("java").toString());
    }

    /** @param launcher a {@code java} command, as a path or a name on the PATH */
    static Jdk of(String launcher) {
        return new Jdk(launcher);
    }

    Jdk withGraal(List<String> options) {
        return new Jdk(this, options, true);
    }

    Jdk withoutGraal() {
        return new Jdk(this, options(List.of(new Flag(Graal.FLAG, "false"))), false);
    }

    public Path home() {
        return home;
    }

    String launcher() {
        return home.resolve("bin").resolve("java").toString();
    }

    /** The first number of the version; 1 up to Java 8. */
    public int feature() {
        return Integer.parseInt(version.split("\\D", 2)[0]);
    }

    @Override
    public String toString() {
        return version + " at " + home;
    }

    /** Starts a VM with each value, so that a mistake shows before the first shard and not hours later. */
    void check(Sweep sweep) {
        if (!sweep.fixed().isEmpty()) {
            check(sweep.fixed());
        }
        for (Flag swept : sweep.sweptValues()) {
            check(Stream.concat(sweep.fixed().stream(), Stream.of(swept)).toList());
        }
    }

    private void check(List<Flag> given) {
        String fault = faultWith(given);
        if (fault != null) {
            throw new UsageException("Java " + version + " does not start with " + given + ": " + fault);
        }
    }

    /** What a VM says if it does not start with these flags. */
    @Nullable
    String faultWith(List<Flag> given) {
        List<String> options = options(given);
        if (usesGraal) {
            options.addAll(AWAIT_GRAAL);
        }
        Answer answer = ask(launcher(), options);
        return answer.status() == 0 ? null : answer.text().lines().limit(2).collect(Collectors.joining(" "));
    }

    boolean isOn(String flag) {
        return has(flag) && declarationOf(flag).value().equals("true");
    }

    public boolean has(String flag) {
        return flags.containsKey(flag);
    }

    /** True if the VM declares this flag as belonging to that compiler alone. */
    boolean belongsTo(String flag, JitCompiler compiler) {
        return declarationOf(flag).kind().contains(compiler.name());
    }

    /** The other compiler's flag of the same purpose: C1MaxInlineSize for MaxInlineSize, and the reverse. */
    Optional<String> counterpartOf(String flag) {
        return Optional.of(flag.startsWith("C1") ? flag.substring(2) : "C1" + flag)
                .filter(flags::containsKey);
    }

    /** Flags as command-line options, after those that unlock them. */
    List<String> options(List<Flag> given) {
        List<String> options = new ArrayList<>(List.of(UNLOCK_DIAGNOSTIC));
        options.addAll(topTier);
        for (Flag flag : given) {
            if (usesGraal && flag.name().startsWith(HotSpotFlags.GRAAL)) {
                options.add(Graal.property(this, flag.toString().substring(HotSpotFlags.GRAAL.length())));
                continue;
            }
            Declaration declared = declarationOf(flag.name());
            if (declared.kind().contains("experimental")) {
                options.add(UNLOCK_EXPERIMENTAL);
            }
            if (!declared.type().equals("bool")) {
                options.add("-XX:" + flag);
            } else if (flag.value().equals("true") || flag.value().equals("false")) {
                options.add("-XX:" + (flag.value().equals("true") ? "+" : "-") + flag.name());
            } else {
                throw new UsageException(flag + ": this flag is true or false");
            }
        }
        return options;
    }

    private Declaration declarationOf(String flag) {
        if (RECORDING_FLAGS.contains(flag)) {
            throw new UsageException(flag + " is set by the capture itself; see --record");
        }
        if (flag.startsWith(HotSpotFlags.GRAAL)) {
            throw new UsageException(flag + " is an option of Graal's, and needs --compiler graal");
        }
        Declaration declared = flags.get(flag);
        if (declared == null) {
            throw new UsageException(
                    "Java " + version + " has no flag " + flag + Spelling.hint(flag, flags.keySet(), ""));
        }
        return declared;
    }

    /** A VM that takes no options from the environment, where they would change it unseen. */
    static ProcessBuilder isolated(List<String> command) {
        ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
        builder.environment().keySet().removeAll(Set.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        return builder;
    }

    private static Answer ask(String launcher, List<String> options) {
        List<String> command = new ArrayList<>(List.of(launcher));
        command.addAll(options);
        command.add("-version");
        try {
            Process process = isolated(command).start();
            process.getOutputStream().close();
            String text = new String(process.getInputStream().readAllBytes(), UTF_8);
            return new Answer(process.waitFor(), text);
        } catch (IOException e) {
            throw new UsageException("cannot run " + launcher + "; give --java the home of a JDK");
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new JitlakeException("interrupted", e);
        }
    }
}
