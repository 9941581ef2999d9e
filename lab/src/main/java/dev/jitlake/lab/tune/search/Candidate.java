package dev.jitlake.lab.tune.search;

import static java.util.stream.Collectors.joining;

import java.util.Map;
import java.util.TreeMap;

/** The flags by which a trial differs from the user's command, in the order of their names. */
public record Candidate(Map<String, Long> flags) {
    public static final Candidate DEFAULT = new Candidate(Map.of());

    /** Stands among the flags for a file of compiler directives. Its value is the number of sites that it forces. */
    public static final String DIRECTIVES = "directives";

    public Candidate {
        flags = new TreeMap<>(flags);
    }

    public static Candidate of(String flag, long value) {
        return new Candidate(Map.of(flag, value));
    }

    /** Where both set a flag, the other's value holds. */
    public Candidate with(Candidate other) {
        Map<String, Long> both = new TreeMap<>(flags);
        both.putAll(other.flags);
        return new Candidate(both);
    }

    public Candidate without(String flag) {
        Map<String, Long> rest = new TreeMap<>(flags);
        rest.remove(flag);
        return new Candidate(rest);
    }

    public boolean isDefault() {
        return flags.isEmpty();
    }

    /** What a user would have to keep. Directives name methods, and go stale with the code, so they count double. */
    int burden() {
        return flags.size() + (flags.containsKey(DIRECTIVES) ? 1 : 0);
    }

    @Override
    public String toString() {
        return isDefault()
                ? "default"
                : flags.entrySet().stream().map(Object::toString).collect(joining(" "));
    }
}
