package dev.jitlake.report.pages;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.jobs.tree.MergedBatch;
import dev.jitlake.jobs.tree.TreeBatch.Compilation;
import dev.jitlake.report.html.Html;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Makes the links from the jobs' rows to the methods' pages, and keeps what they lead to, which is the last to be left
 * out. A link says all that its row knows, and {@code route.js} opens a page only if that is enough.
 */
public final class MethodLinks {
    private static final Set<String> METHOD_COLUMNS =
            Set.of("method", "root", "caller", "callee", "top_method", "trap_method");

    /** The column {@code signature} is that of the first of these that a row has. */
    private static final List<String> SUBJECTS = List.of("method", "root", "callee");

    /** A comparison's method, on the runs that the comparison was made of. */
    record Comparison(Analysis runs, Map<String, String> sides, MergedBatch.Wanted method, List<String> options) {}

    /** A method in one of a numbered set of runs. */
    private record Target(String name, String signature, int runSet) {}

    private final RunSets runSets = new RunSets();
    private final Set<Target> targets = new LinkedHashSet<>();
    private final Set<Compilation> compilations = new LinkedHashSet<>();
    private final Map<Comparison, Integer> comparisons = new LinkedHashMap<>();

    /**
     * The URL's fragment, without its {@code #}, for the method in a cell; empty if the cell names none.
     *
     * @param runs those of which the row was made
     * @param parameters the job's; if it compares, a root opens with its merged trees
     */
    public String to(Analysis runs, Map<String, String> parameters, Line row, String column) {
        if (!METHOD_COLUMNS.contains(column)
                || !(row.find(column) instanceof String name)
                || (row.columns().contains("runtime") && !row.has("runtime"))) {
            return "";
        }
        String signature = signature(row, column);
        Map<String, String> keys = new LinkedHashMap<>();
        keys.put("method", Html.label(name));
        keys.put("sig", Html.label(signature));
        int runSet = runSets.of(runs, parameters.get("head"), row);
        List<String> runIds = runSets.all().get(runSet);
        keys.put(runIds.size() == 1 ? "run" : "among", runIds.size() == 1 ? runIds.get(0) : "" + (runSet + 1));
        targets.add(new Target(name, signature, runSet));
        if (isRoot(row, column)) {
            if (!text(row, "compile_id").isEmpty() && !text(row, "run_id").isEmpty()) {
                compilations.add(new Compilation(row.text("run_id"), row.integer("compile_id")));
                keys.put("compile", row.text("compile_id"));
            } else if (parameters.containsKey("head")) {
                Comparison comparison = comparison(runs, parameters, row, name, signature);
                keys.put("pair", "" + comparisons.computeIfAbsent(comparison, key -> comparisons.size() + 1));
            }
            keys.put("call", Html.label(text(row, "callee")) + Html.label(signature(row, "callee")));
        }
        return keys.entrySet().stream()
                .filter(key -> !key.getValue().isEmpty())
                .map(key -> key.getKey() + "=" + encoded(key.getValue()))
                .collect(joining("&"));
    }

    private static boolean isRoot(Line row, String column) {
        return column.equals("root")
                || (column.equals("method") && row.find("root") == null)
                || (column.equals("caller")
                        && text(row, "depth").equals("1")
                        && text(row, column).equals(text(row, "root")));
    }

    private static String signature(Line row, String column) {
        String own = text(row, column + "_signature");
        boolean isSubject =
                SUBJECTS.stream().filter(row.columns()::contains).limit(1).anyMatch(column::equals);
        if (own.isEmpty() && column.equals("caller") && isRoot(row, column)) {
            return signature(row, "root");
        }
        return own.isEmpty() && isSubject ? text(row, "signature") : own;
    }

    private static Comparison comparison(
            Analysis runs, Map<String, String> parameters, Line row, String name, String signature) {
        Map<String, String> sides = new LinkedHashMap<>();
        Stream.of("base", "head").forEach(side -> sides.put(side, Objects.requireNonNull(parameters.get(side))));
        List<String> options = new ArrayList<>();
        sides.forEach((side, selectors) -> options.addAll(List.of("--" + side, selectors)));
        Stream.of("compiler", "tier")
                .filter(column -> row.find(column) != null)
                .forEach(column -> options.addAll(List.of("--" + column, row.text(column))));
        String group = Stream.of("compiler", "tier", "tier_name", "regime")
                .map(column -> text(row, column))
                .filter(text -> !text.isEmpty())
                .collect(joining("|"));
        MergedBatch.Wanted method = new MergedBatch.Wanted(
                name, signature, row.text("runtime"), group, text(row, "program"), text(row, "configuration"));
        return new Comparison(runs, sides, method, options);
    }

    /** As {@code address.fragment} writes it. */
    private static String encoded(String value) {
        String encoded = URLEncoder.encode(value, UTF_8);
        for (char plain : ":/$();,".toCharArray()) {
            encoded = encoded.replace("%" + HexFormat.of().withUpperCase().toHexDigits((byte) plain), "" + plain);
        }
        return encoded;
    }

    private static String text(Line row, String column) {
        return Objects.toString(row.find(column), "");
    }

    /** The ids of the linked methods by run. A link that leaves a choice of runs takes the first that has its method. */
    Map<String, Set<Long>> methods(Analysis analysis, List<String> runsInOrder) {
        List<Target> all = List.copyOf(targets);
        analysis.defineTexts(
                "linked_names",
                List.of("id", "name", "signature", "run_set"),
                IntStream.range(0, all.size())
                        .mapToObj(i -> List.of("" + i, all.get(i).name, all.get(i).signature, "" + all.get(i).runSet))
                        .toList());
        List<List<String>> members = new ArrayList<>();
        for (int set = 0; set < runSets.all().size(); set++) {
            for (String run : runSets.all().get(set)) {
                members.add(List.of("" + set, run, "" + runsInOrder.indexOf(run)));
            }
        }
        analysis.defineTexts("linked_runs", List.of("run_set", "run_id", "place"), members);
        Map<String, Set<Long>> methods = new HashMap<>();
        for (Line row : analysis.run(SqlJobs.resource(MethodLinks.class, "linked"), Map.of())
                .lines()) {
            methods.computeIfAbsent(row.text("run_id"), run -> new HashSet<>()).add(row.integer("method_id"));
        }
        return methods;
    }

    List<List<String>> runSets() {
        return runSets.all();
    }

    Set<Compilation> compilations() {
        return compilations;
    }

    /** With the numbers that their links have, from 1. */
    Map<Comparison, Integer> comparisons() {
        return comparisons;
    }
}
