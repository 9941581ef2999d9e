package dev.jitlake.ingest.benchmark.bdn;

import dev.jitlake.ingest.trace.RowSink;
import dev.jitlake.ingest.trace.RunPlan;
import dev.jitlake.ingest.trace.Trace;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The exports of one run. The richest that has a case gives its rows, and the others fill columns. */
final class ResultsRun implements RunPlan {
    /** A table has no class name, but the file that BenchmarkDotNet writes is named after the class. */
    private static final Pattern NAMED_AFTER_CLASS = Pattern.compile(
            "((?:\\w+\\.)*[A-Z]\\w*)(?:-[0-9]{8}-[0-9]{6})?-report(?:-[a-z]+)?\\.(?:md|csv)(?:\\.gz|\\.zst)?");

    private static final Pattern CORECLR = Pattern.compile("(\\.NET (Core|[5-9]|[1-9][0-9])|Core)\\b.*");

    private static final int MAX_REMARKS = 3;

    record Member(Trace trace, Export export) {}

    private final List<Member> members;
    private final List<Case> allCases;

    /** @param allCases one version of every case that the members have measured, and the first member's failures */
    ResultsRun(List<Member> members, List<Case> allCases) {
        this.members = members;
        this.allCases = allCases;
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
        new CaseRows(cases, dated.version, dated.modality()).emit(sink);
        return runRow(cases, labels);
    }

    private List<Case> merged() {
        List<Case> measured = Case.measured(allCases);
        Map<Case, List<Case>> richestFirst = new HashMap<>();
        for (Member member : members.stream()
                .sorted(Comparator.comparing(member -> member.export.format))
                .toList()) {
            Sketch.pair(
                    member.export.measured(),
                    measured,
                    (own, counterpart) -> richestFirst
                            .computeIfAbsent(counterpart, unused -> new ArrayList<>())
                            .add(own));
        }
        List<Case> cases = new ArrayList<>();
        for (Case one : allCases) {
            List<Case> versions = richestFirst.getOrDefault(one, List.of(one));
            versions.stream().skip(1).forEach(versions.get(0)::fillFrom);
            cases.add(versions.get(0));
        }
        members.stream().skip(1).forEach(member -> addFailures(member.export, cases));
        return cases;
    }

    /** The measurements CSV lacks the cases that never ran, and a log lists them only at its end. */
    private static void addFailures(Export export, List<Case> cases) {
        Map<String, Integer> surplus = new HashMap<>();
        export.cases.forEach(one -> surplus.merge(one.method, 1, Integer::sum));
        cases.forEach(one -> surplus.merge(one.method, -1, Integer::sum));
        for (Case one : export.cases) {
            if (one.mean == null && surplus.merge(one.method, -1, Integer::sum) >= 0) {
                cases.add(one);
            }
        }
    }

    private static RunRow runRow(List<Case> cases, Map<String, String> labels) {
        List<Case> measured = Case.measured(cases);
        boolean isCoreClr = !measured.isEmpty()
                && measured.stream()
                        .map(one -> Objects.requireNonNullElse(
                                one.runtime, one.job.settings().getOrDefault("Runtime", "")))
                        .allMatch(CORECLR.asMatchPredicate());
        RunRow run = new RunRow(RunKind.RESULTS, isCoreClr ? "coreclr" : null, labels, new TreeMap<>());
        if (measured.stream().map(one -> one.runtime).distinct().count() == 1) {
            run.runtimeVersion = measured.get(0).runtime;
        }
        CaseRows.configure(run, measured);
        return run;
    }
}
