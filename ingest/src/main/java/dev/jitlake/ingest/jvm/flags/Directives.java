package dev.jitlake.ingest.jvm.flags;

import dev.jitlake.schemas.HotSpotFlags;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What compiler directives say about compiling, in one spelling: {@code Steps::* inline -Steps::mix; a.B::c c1 exclude}.
 * The first directive that matches a method wins, so one that only prints still counts if it hides a later one.
 */
final class Directives {
    private final List<Directive> directives = new ArrayList<>();

    static final class Directive {
        final Block c1 = new Block();
        final Block c2 = new Block();
        private final SortedSet<String> patterns = new TreeSet<>();

        void match(String pattern) {
            patterns.add(CompileCommand.canonicalPattern(pattern));
        }
    }

    /** What a directive tells one compiler. */
    static final class Block {
        /** These are on unless a directive says otherwise. The other switches are off. */
        private static final Set<String> ON = Set.of("BackgroundCompilation", "BlockLayoutByFrequency");

        private final List<String> inlines = new ArrayList<>();
        private final Map<String, String> options = new TreeMap<>();
        private boolean isUsed;
        private boolean isDisabled;

        void set(String name, String given) {
            isUsed = true;
            String option = CompileCommand.steeringOption(name);
            if (name.equals("Enable")) {
                isDisabled = given.equals("false");
            } else if ("inline".equals(option)) {
                if (given.length() > 1) {
                    inlines.add(given.charAt(0) + CompileCommand.canonicalPattern(given.substring(1)));
                }
            } else if (option != null) {
                String value = HotSpotFlags.canonical(option, given);
                if (value == null || value.equals(String.valueOf(ON.contains(option)))) {
                    options.remove(option);
                } else {
                    options.put(option, value);
                }
            }
        }

        private boolean applies() {
            return isUsed && !isDisabled;
        }

        private boolean steers() {
            return applies() && !(inlines.isEmpty() && options.isEmpty());
        }

        private String text() {
            List<String> words = new ArrayList<>();
            options.forEach((option, value) -> words.add(value.equals("true") ? option : option + "=" + value));
            if (!inlines.isEmpty()) {
                words.add("inline " + String.join(" ", inlines));
            }
            return words.isEmpty() ? "default" : String.join(" ", words);
        }
    }

    Directive add() {
        Directive directive = new Directive();
        directives.add(directive);
        return directive;
    }

    /** Empty if they steer nothing. */
    String canonical() {
        int lastC1 = -1;
        int lastC2 = -1;
        for (int i = 0; i < directives.size(); i++) {
            lastC1 = directives.get(i).c1.steers() ? i : lastC1;
            lastC2 = directives.get(i).c2.steers() ? i : lastC2;
        }
        List<String> texts = new ArrayList<>();
        for (int i = 0; i < directives.size(); i++) {
            Directive directive = directives.get(i);
            String c1 = i <= lastC1 && directive.c1.applies() ? " " + directive.c1.text() : "";
            String c2 = i <= lastC2 && directive.c2.applies() ? " " + directive.c2.text() : "";
            String both = c1.equals(c2) ? c1 : (c1.isEmpty() ? "" : " c1" + c1) + (c2.isEmpty() ? "" : " c2" + c2);
            if (!both.isEmpty()) {
                texts.add(String.join(" ", directive.patterns) + both);
            }
        }
        return String.join("; ", texts);
    }
}
