package dev.jitlake.jobs.story;

import static java.util.Comparator.comparingDouble;

import dev.jitlake.jobs.result.Result.Line;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The methods that a mistyped name may mean. */
final class Similar {
    private static final int MOST = 5;
    private static final double LEAST_LIKENESS = 0.5;

    private record Candidate(String name, double likeness) {}

    private Similar() {}

    /** The end of an error message. */
    static String hint(Queries queries, String name) {
        String[] parts = name.replace("*", "").split("::|\\.", -1);
        String method = parts[parts.length - 1];
        Set<String> wanted = pairs(parts.length > 1 ? parts[parts.length - 2] + ":" + method : method);
        List<Candidate> candidates = new ArrayList<>();
        queries.each("names", row -> {
            double likeness = likeness(wanted, row);
            if (likeness >= LEAST_LIKENESS) {
                candidates.add(new Candidate(row.text("full_name"), likeness));
            }
        });
        List<String> best = candidates.stream()
                .sorted(comparingDouble(Candidate::likeness).reversed().thenComparing(Candidate::name))
                .limit(MOST)
                .map(Candidate::name)
                .toList();
        return best.isEmpty()
                ? "; a trace has only the methods that were compiled, called by compiled code or sampled"
                : "; methods with a like name: " + String.join(", ", best);
    }

    /** Dice's coefficient, with the name of the method, of its class or of both. */
    private static double likeness(Set<String> wanted, Line row) {
        String type = row.has("type_name") ? row.text("type_name") : "";
        double best = 0;
        for (String text : List.of(row.text("method_name"), type, type + ":" + row.text("method_name"))) {
            Set<String> own = pairs(text);
            best = Math.max(best, 2.0 * own.stream().filter(wanted::contains).count() / (own.size() + wanted.size()));
        }
        return best;
    }

    private static Set<String> pairs(String text) {
        String padded = ":" + text.toLowerCase(Locale.ROOT) + ":";
        Set<String> pairs = new HashSet<>();
        for (int i = 0; i + 2 <= padded.length(); i++) {
            pairs.add(padded.substring(i, i + 2));
        }
        return pairs;
    }
}
