package dev.jitlake.ingest.bdn;

import static java.util.stream.Collectors.toSet;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The exports of one run. The richest that has a case gives its rows, and the others fill columns. */
final class ResultsRun implements RunPlan {
    /** A table has no class name, but the file that BenchmarkDotNet writes is named after the class. */
    private static final Pattern NAMED_AFTER_CLASS = Pattern.compile(
            "((?:\\w+\\.)*[A-Z]\\w*)(?:-[0-9]{8}-[0-9]{6})?-report(?:-[a-z]+)?\\.(?:md|csv)(?:\\.gz|\\.zst)?");

    private static final Pattern CORECLR = Pattern.compile("(\\.NET (Core|[5-9]|[1-9][0-9])|Core)\\b.*");

    private static final int MAX_REMARKS = 3;

    record Member(Trace trace, Export export) {}

    private static final Comparator<Member> FULLEST_FIRST = Comparator.<Member>comparingInt(
                    member -> -member.export.measured().size())
            .thenComparing(member -> member.export.format)
            .thenComparing(member -> member.export.losses.size())
            .thenComparing(member -> member.trace.probe().identity());

    private final List<Member> members;

    ResultsRun(List<Member> members) {
        this.members = members.stream().sorted(FULLEST_FIRST).toList();
    }

    @Override
    public String runId() {
        return Ids.run("benchmarkdotnet", members.get(0).trace.probe().identity());
    }

    @Override
    public List<Trace> traces() {
        return members.stream().map(Member::trace).toList();
    }

    @Override
    public RunRow read(RowSink sink, Map<String, String> labels) {
        for (Member member : members) {
            member.export.remarks.stream().limit(MAX_REMARKS).forEach(member.trace::remark);
            member.export.losses.stream()
                    .limit(1)
                    .forEach(loss -> member.trace.partial(loss + "; kept the results of "
                            + member.export.measured().size() + " of " + member.export.cases.size() + " cases"));
            Matcher name = NAMED_AFTER_CLASS.matcher(member.trace.source().fileName());
            if (name.matches() && !name.group(1).equals("BenchmarkRun")) {
                member.export.cases.forEach(one -> one.qualify(name.group(1)));
            }
        }
        List<Case> cases = merged();
        Export dated = members.stream()
                .map(Member::export)
                .max(Comparator.<Export, Boolean>comparing(export -> export.version != null)
                        .thenComparing(export -> export.looksEarly))
                .orElseThrow();
        CaseRows.emit(cases, dated, sink);
        return runRow(cases, labels);
    }

    /** Each case once, in the order of the fullest export. */
    private List<Case> merged() {
        List<Case> cases = new ArrayList<>(members.get(0).export.cases);
        members.stream().skip(1).forEach(member -> addResults(member.export, cases));
        members.stream().skip(1).forEach(member -> addFailures(member.export, cases));
        return cases;
    }

    /** A result that is new goes before the export's next that is known, or else last. */
    private static void addResults(Export export, List<Case> cases) {
        Map<Case, Case> known = Case.counterparts(export.measured(), Case.measured(cases));
        List<Case> unmeasured = cases.stream().filter(one -> !one.hasResult()).toList();
        Map<Case, List<Case>> replacements = new HashMap<>();
        List<Case> pending = new ArrayList<>();
        for (Case one : export.measured()) {
            Case same = known.get(one);
            if (same != null) {
                pending.add(same.mergeWith(one));
                replacements.put(same, pending);
                pending = new ArrayList<>();
            } else {
                pending.add(one);
                // The case within which a log was cut.
                unmeasured.stream()
                        .filter(cut -> cut.method.equals(one.method) && (one.type == null || cut.isOfSameClass(one)))
                        .filter(cut -> !replacements.containsKey(cut))
                        .reduce((earlier, later) -> later)
                        .ifPresent(cut -> replacements.put(cut, List.of()));
            }
        }
        List<Case> before = List.copyOf(cases);
        cases.clear();
        before.forEach(one -> cases.addAll(replacements.getOrDefault(one, List.of(one))));
        cases.addAll(pending);
    }

    /** The measurements CSV lacks the cases that never ran, and a log lists them only at its end. */
    private static void addFailures(Export export, List<Case> cases) {
        Map<String, Integer> surplus = new HashMap<>();
        export.cases.forEach(one -> surplus.merge(one.method, 1, Integer::sum));
        cases.forEach(one -> surplus.merge(one.method, -1, Integer::sum));
        for (Case one : export.cases) {
            if (!one.hasResult() && surplus.merge(one.method, -1, Integer::sum) >= 0) {
                cases.add(one);
            }
        }
    }

    private static RunRow runRow(List<Case> cases, Map<String, String> labels) {
        List<Case> measured = Case.measured(cases);
        boolean isCoreClr = !measured.isEmpty()
                && measured.stream().map(one -> String.valueOf(runtimeOf(one))).allMatch(CORECLR.asMatchPredicate());
        RunRow run = new RunRow(RunKind.RESULTS, isCoreClr ? "coreclr" : null, labels, new TreeMap<>());
        if (measured.stream().map(one -> one.runtime).distinct().count() == 1) {
            run.runtimeVersion = measured.get(0).runtime;
        }
        run.flags.putAll(Configuration.ofCases(
                measured.stream().map(one -> one.job.knobs()).collect(toSet())));
        run.jitSettings = Configuration.ofCases(measured.stream()
                .map(one -> Configuration.ofSettings("coreclr", runtimeOf(one), one.job.knobs()))
                .collect(toSet()));
        return run;
    }

    private static @Nullable String runtimeOf(Case one) {
        return one.runtime != null ? one.runtime : one.job.settings().get("Runtime");
    }
}
