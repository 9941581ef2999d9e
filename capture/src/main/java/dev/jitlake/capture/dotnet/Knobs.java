package dev.jitlake.capture.dotnet;

import dev.jitlake.capture.Sweep;
import dev.jitlake.capture.Sweep.Flag;
import dev.jitlake.capture.files.Manifest;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Turns flags as users type them into the runtime's environment variables. */
final class Knobs {
    static final String PREFIX = "DOTNET_";
    static final String OLD_PREFIX = "COMPlus_";

    private static final Set<String> RESERVED = Set.of("EnableEventPipe", "EventPipeOutputPath", "EventPipeConfig");

    /** The runtime reads these few in decimal. */
    private static final Set<String> DECIMAL =
            Set.of("MaxVectorTBitWidth", "PreferredVectorBitWidth", "PROCESSOR_COUNT");

    private static final Set<String> OTHER_JIT = Set.of("JitName", "JitPath", "AltJitName", "AltJitPath");

    private static final Set<String> CHECKED_ONLY =
            Set.of("JitInlineLimit", "JitInlineDumpData", "JitInlineDumpXml", "JitPrintInlinedMethods", "JitDump");

    private Knobs() {}

    /** Refuses flags that cannot work, before anything is recorded. */
    static void check(Sweep sweep) {
        Set<String> seen = new HashSet<>();
        for (String name : sweep.names()) {
            if (name.startsWith(PREFIX) || name.startsWith(OLD_PREFIX)) {
                throw new UsageException(name + ": write the knob as " + name.substring(name.indexOf('_') + 1)
                        + ", and its value in decimal");
            } else if (RESERVED.contains(name)) {
                throw new UsageException(name + " is set by the capture itself");
            } else if (!seen.add(name)) {
                throw new UsageException("--flag " + name + " is given twice");
            }
        }
        flagsOf(sweep).forEach(Knobs::valueOf);
    }

    /** The runtime takes an unknown knob in silence, so look for each name in the libraries that would read it. */
    static void warnOfIgnored(Sweep sweep, Framework framework, Consumer<String> warnings) {
        if (sweep.names().isEmpty()) {
            return;
        }
        Set<String> known = new TreeSet<>(Framework.wordsIn(framework.vm()));
        // The VM still lists some of these, which only the JIT would read.
        known.removeAll(CHECKED_ONLY);
        known.addAll(Framework.wordsIn(framework.jit()));
        for (Flag flag :
                flagsOf(sweep).filter(flag -> OTHER_JIT.contains(flag.name())).toList()) {
            Path jit = framework.folder().resolve(flag.value());
            if (Files.isRegularFile(jit)) {
                known.addAll(Framework.wordsIn(jit));
            }
        }
        for (String name : sweep.names()) {
            if (!known.contains(name)) {
                warnings.accept(".NET " + framework.version() + " ignores " + name + hint(name, known));
            }
        }
    }

    private static String hint(String name, Set<String> known) {
        return CHECKED_ONLY.contains(name)
                ? ", which needs a checked JIT (see docs/capture.md)"
                : known.stream()
                        .filter(word -> word.equalsIgnoreCase(name) || word.equalsIgnoreCase("Jit" + name))
                        .findFirst()
                        .map(word -> "; did you mean " + word + "?")
                        .orElse(": neither its JIT nor its VM has a knob of that name");
    }

    /** A trace does not hold the knobs, so the fixed ones become labels as the swept ones do. */
    static Map<String, String> labels(Sweep sweep) {
        Map<String, String> labels = new TreeMap<>();
        sweep.fixed().forEach(flag -> labels.put(flag.name(), flag.value()));
        return labels;
    }

    static void set(List<Flag> flags, Map<String, String> environment) {
        flags.forEach(flag -> environment.put(PREFIX + flag.name(), valueOf(flag)));
    }

    /**
     * No trace holds knobs, so the manifest gets those that steer the JIT, whoever set them.
     *
     * @param configured those of the application's own configuration, over which a variable wins
     */
    static void writeTo(Path folder, Map<String, String> configured, Map<String, String> environment)
            throws IOException {
        Map<String, String> knobs = new TreeMap<>(configured);
        // In this order, the newer prefix comes later and wins.
        new TreeMap<>(environment).forEach((variable, value) -> {
            Map.Entry<String, String> knob = dev.jitlake.schemas.Knobs.ofVariable(variable, value);
            if (knob != null) {
                knobs.put(knob.getKey(), knob.getValue());
            }
        });
        Manifest.add(folder, "knobs", knobs);
    }

    static String valueOf(Flag flag) {
        String text = flag.value().toLowerCase(Locale.ROOT);
        if (text.equals("true") || text.equals("false")) {
            return text.equals("true") ? "1" : "0";
        }
        boolean isHexadecimal = text.matches("0x[0-9a-f]+");
        if (!isHexadecimal && !text.matches("[+-]?[0-9]+")) {
            if (text.matches("[0-9][0-9a-f]*|[0-9.,_]+")) {
                throw new UsageException(flag + ": write a whole number in decimal, or in hexadecimal after 0x");
            }
            return flag.value();
        }
        BigInteger number = isHexadecimal ? new BigInteger(text.substring(2), 16) : new BigInteger(text);
        // Only the collector has knobs of 64 bits. The runtime drops a value that does not fit, and says nothing.
        int bits = number.signum() < 0 ? 31 : flag.name().startsWith("GC") ? 64 : 32;
        if (number.bitLength() > bits) {
            throw new UsageException(flag + ": the number is out of the knob's range");
        }
        return number.signum() < 0
                ? Integer.toHexString(number.intValue())
                : number.toString(DECIMAL.contains(flag.name()) ? 10 : 16);
    }

    private static Stream<Flag> flagsOf(Sweep sweep) {
        return Stream.concat(sweep.fixed().stream(), sweep.sweptValues().stream());
    }
}
