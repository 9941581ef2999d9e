package dev.jitlake.schemas;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.TreeSet;

/** Finds the names that a mistyped one may stand for. Every "did you mean" comes from here. */
public final class Spelling {
    private static final int MOST_SUGGESTED = 3;
    private static final int MOST_SLIPS = 3;
    private static final int SHORTEST_PART = 3;

    private Spelling() {}

    /**
     * The end of a message about an unknown name: "; did you mean a or b?" if some known names are near it.
     *
     * @param otherwise what to say after the semicolon if none is; may be empty
     */
    public static String hint(String word, Collection<String> known, String otherwise) {
        List<String> near = nearest(word, known);
        if (near.isEmpty()) {
            return otherwise.isEmpty() ? "" : "; " + otherwise;
        }
        int last = near.size() - 1;
        return "; did you mean " + (last == 0 ? "" : String.join(", ", near.subList(0, last)) + " or ") + near.get(last)
                + "?";
    }

    /** The names that are fewest slips of the finger away, or else those that have the word as a part. */
    public static List<String> nearest(String word, Collection<String> known) {
        String typed = plain(word);
        int allowed = Math.min(MOST_SLIPS, typed.length() / 3);
        TreeMap<Integer, TreeSet<String>> byDistance = new TreeMap<>();
        for (String name : known) {
            String meant = plain(name);
            int slips = Math.abs(meant.length() - typed.length()) <= allowed ? slips(typed, meant) : allowed + 1;
            if (slips <= allowed || (typed.length() >= SHORTEST_PART && meant.contains(typed))) {
                byDistance
                        .computeIfAbsent(Math.min(slips, allowed + 1), key -> new TreeSet<>())
                        .add(name);
            }
        }
        return byDistance.isEmpty()
                ? List.of()
                : byDistance.firstEntry().getValue().stream()
                        .limit(MOST_SUGGESTED)
                        .toList();
    }

    /** Jobs have hyphens, tables underscores and flags capitals, and nobody remembers which. */
    private static String plain(String name) {
        return name.toLowerCase(Locale.ROOT).replace("-", "").replace("_", "");
    }

    /** How many characters must be added, left out, replaced, or swapped with their neighbour. */
    private static int slips(String typed, String meant) {
        int[] twoBack = new int[0];
        int[] before = new int[0];
        for (int i = 0; i <= typed.length(); i++) {
            int[] row = new int[meant.length() + 1];
            for (int j = 0; j < row.length; j++) {
                if (i == 0 || j == 0) {
                    row[j] = i + j;
                    continue;
                }
                char last = typed.charAt(i - 1);
                int replaced = before[j - 1] + (last == meant.charAt(j - 1) ? 0 : 1);
                row[j] = Math.min(replaced, Math.min(before[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && last == meant.charAt(j - 2) && typed.charAt(i - 2) == meant.charAt(j - 1)) {
                    row[j] = Math.min(row[j], twoBack[j - 2] + 1);
                }
            }
            twoBack = before;
            before = row;
        }
        return before[meant.length()];
    }
}
