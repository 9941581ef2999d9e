package dev.jitlake.lab.replay;

import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.lab.vm.LiveVm;
import dev.jitlake.lab.vm.Root;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Compiles roots with chosen inlines. C2 takes them from a replay file, which knows a site by its callee, offset and
 * depth but not by its parent, and so may let in more than was chosen: only the compile's {@link Tree} says what was done.
 */
public final class Replayer {
    /** Before it, only debug builds read a replay file. */
    private static final int FIRST_JDK = 21;

    /** A directive has no escapes. */
    private static final Pattern PLAIN = Pattern.compile("[\\w$/.+<>()\\[;-]+");

    private static final String REFUSE_ALL = "-*.*";

    private final LiveVm vm;
    private final Path file;

    /** For each root's class, whether its loader knows a class. */
    private final Map<String, Map<String, Boolean>> known = new HashMap<>();

    public Replayer(LiveVm vm) throws InterruptedException, ShardFailure {
        this.vm = vm;
        file = vm.scratch().resolve("replay.txt").toAbsolutePath();
        if (vm.level() == 4) {
            vm.setFlag("InlineDataFile", file.toString());
        }
    }

    /** Refuses a JDK whose C2 cannot be told of single sites. */
    public static void requireReplay(int feature, String option) {
        if (feature < FIRST_JDK) {
            throw new UsageException(
                    option + " needs JDK " + FIRST_JDK + " or later, since C2 of JDK " + feature
                            + " cannot be told which call sites to inline; give --java HOME, or run the program on a newer JDK");
        }
    }

    /**
     * For C2: these sites and no others. The file cannot name a hidden class, nor one that the root's loader does not
     * know, so a directive forces such a callee wherever it is called. In a hidden root that holds for all callees.
     */
    public Choice only(Root root, Collection<Site> sites) throws InterruptedException, ShardFailure {
        return only(root, sites, List.of());
    }

    /**
     * The same, for compiles whose times are compared. The compiler thread reads the file, so each should have as many
     * records: those of the {@code padding} that are not chosen stand there too, at a depth that no site has.
     */
    public Choice only(Root root, Collection<Site> sites, Collection<Site> padding)
            throws InterruptedException, ShardFailure {
        if (JvmType.of(root.type()).hidden()) {
            Set<String> patterns = patterns("+", sites);
            patterns.add(REFUSE_ALL);
            return new Choice("", directive(patterns));
        }
        String self = spelled(root.type(), root.name(), root.descriptor());
        Set<String> records = new LinkedHashSet<>(List.of("0 -1 0 " + self));
        Set<String> patterns = new LinkedHashSet<>();
        for (Site site : sites) {
            String record = recordOf(root, site);
            if (record != null) {
                records.add(record);
            } else if (site.callee() != null) {
                patterns.add("+" + pattern(site.callee()));
            }
        }
        for (Site site : padding) {
            String record = recordOf(root, site);
            if (record != null && !records.contains(record)) {
                records.add("-" + record);
            }
        }
        String text = "version 2\ncompile " + self + " " + root.osrBci() + " 4 inline " + records.size() + " "
                + String.join(" ", records) + "\n";
        return new Choice(text, "ReplayInline: true, " + directive(patterns));
    }

    /** For C1, which reads no replay file: its own decisions, less the callees of the dropped sites that no kept one has. */
    public static Choice without(Collection<Site> dropped, Collection<Site> kept) {
        Set<String> patterns = patterns("-", dropped);
        patterns.removeAll(patterns("-", kept));
        return new Choice("", directive(patterns));
    }

    public Compiled compile(Root root, Choice choice, boolean isLogged)
            throws IOException, InterruptedException, ShardFailure {
        if (!choice.replayFile().isEmpty()) {
            Files.writeString(file, choice.replayFile());
        }
        return vm.compile(root, isLogged, choice.directive());
    }

    /** Null if the file cannot name the callee. */
    private @Nullable String recordOf(Root root, Site site) throws InterruptedException, ShardFailure {
        JvmMethod callee = site.callee();
        return callee == null || !resolve(root, callee.type())
                ? null
                : site.depth() + " " + site.offset() + " 0 "
                        + spelled(callee.type().name(), callee.name(), callee.descriptor());
    }

    /** The VM looks only among the classes that a loader was asked for, so asking is what makes a class known. */
    private boolean resolve(Root root, JvmType type) throws InterruptedException, ShardFailure {
        Map<String, Boolean> isKnown = known.computeIfAbsent(root.type(), name -> new HashMap<>());
        if (!isKnown.containsKey(type.name())) {
            isKnown.put(type.name(), !type.hidden() && vm.resolve(root, type.name()));
        }
        return isKnown.getOrDefault(type.name(), false);
    }

    private static Set<String> patterns(String sign, Collection<Site> sites) {
        return sites.stream()
                .map(site -> sign + pattern(Objects.requireNonNull(site.callee())))
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** A hidden class is {@code A/0x1f} in the log, and {@code A+0x1f} in the VM. */
    private static String pattern(JvmMethod method) {
        return method.type().name().replace('/', '+').replace('.', '/') + "." + method.name() + method.descriptor();
    }

    private static String directive(Set<String> patterns) {
        return patterns.stream()
                .filter(PLAIN.asMatchPredicate().or(REFUSE_ALL::equals))
                .map(pattern -> '"' + pattern + '"')
                .collect(Collectors.joining(", ", "inline: [", "]"));
    }

    private static String spelled(String type, String name, String descriptor) {
        return String.join(" ", escaped(type.replace('.', '/')), escaped(name), escaped(descriptor));
    }

    private static String escaped(String name) {
        StringBuilder text = new StringBuilder();
        for (int at = 0; at < name.length(); at++) {
            char unit = name.charAt(at);
            if (unit > ' ' && unit < 0x7f && "\"\\@".indexOf(unit) < 0) {
                text.append(unit);
            } else {
                text.append(String.format(Locale.ROOT, "\\u%04x", (int) unit));
            }
        }
        return text.toString();
    }
}
