package dev.jitlake.jobs.compare;

import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.schemas.NaturalOrder;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The values of a label in their order, and the words {@code latest} and {@code previous} for the last two. */
public final class LabelValues {
    /** The label that says on which night a run was ingested. */
    public static final String DATE = "date";

    public static final String LATEST = "latest";
    private static final Pattern RELATIVE = Pattern.compile("(?<label>[^=]*[^=!])=(?<word>latest|previous)");

    private LabelValues() {}

    /** In natural order. Values that have none, such as commit hashes, stand in the order in which their runs began. */
    public static List<String> inOrder(String label, Collection<ComparedRun> runs) {
        return NaturalOrder.sorted(runs.stream()
                .sorted(Comparator.comparing(ComparedRun::began))
                .map(run -> run.setting(label))
                .filter(Objects::nonNull)
                .toList());
    }

    /** The label of which a side takes the latest or the previous value. */
    public static Optional<String> followedBy(String side) {
        return Selection.split(side).stream()
                .map(RELATIVE::matcher)
                .filter(Matcher::matches)
                .map(selector -> selector.group("label"))
                .findFirst();
    }

    /** A comparison's {@code base} and {@code head}, with values in place of the two words. */
    public static Map<String, String> resolved(Map<String, String> sides, Analysis analysis) {
        Map<String, String> resolved = new HashMap<>(sides);
        for (Parameter side : List.of(Parameter.BASE, Parameter.HEAD)) {
            resolved.computeIfPresent(side.name(), (name, text) -> resolved(text, ComparedRun.allOf(analysis)));
        }
        return resolved;
    }

    /** The words count among the runs that the side's other selectors choose. A label may also have one as its value. */
    public static String resolved(String side, List<ComparedRun> runs) {
        List<String> selectors = new ArrayList<>(Selection.split(side));
        for (int i = 0; i < selectors.size(); i++) {
            Matcher relative = RELATIVE.matcher(selectors.get(i));
            if (relative.matches()) {
                String label = relative.group("label");
                String word = relative.group("word");
                if (runs.stream().noneMatch(run -> word.equals(run.setting(label)))) {
                    List<String> others = selectors.stream()
                            .filter(other -> !other.startsWith(label + "=")
                                    && !RELATIVE.matcher(other).matches())
                            .toList();
                    selectors.set(i, label + "=" + valueOf(ComparedRun.known(label, runs), word, chosen(others, runs)));
                }
            }
        }
        return String.join(",", selectors);
    }

    private static List<ComparedRun> chosen(List<String> selectors, List<ComparedRun> runs) {
        Set<String> ids = Selection.of(selectors)
                .among(runs.stream().map(ComparedRun::setup).toList());
        return runs.stream().filter(run -> ids.contains(run.id())).toList();
    }

    private static String valueOf(String label, String word, List<ComparedRun> runs) {
        List<String> values = inOrder(label, runs);
        int place = values.size() - (word.equals(LATEST) ? 1 : 2);
        if (values.isEmpty()) {
            throw new UsageException("there is no " + label + "=" + word + ": the runs have no such label");
        } else if (place < 0) {
            throw new NoPreviousException(label, values.get(0));
        }
        return values.get(place);
    }
}
