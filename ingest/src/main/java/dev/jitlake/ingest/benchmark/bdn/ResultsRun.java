package dev.jitlake.ingest.benchmark.bdn;

import dev.jitlake.ingest.plan.ResultKey;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunKind;
import dev.jitlake.schemas.RunRow;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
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

    /** A case as one export has it. */
    private record Version(Format format, Case content) {}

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
        new CaseRows(cases, dated.version, dated.modality()).emit(sink);
        return runRow(cases, labels);
    }

    /** Each case once, in the order of the fullest export. */
    private List<Case> merged() {
        List<Case> all = members.get(0).export.cases;
        Map<Case, List<Version>> versions = new HashMap<>();
        for (Member member : members) {
            all = union(all, member.export, versions);
        }
        List<Case> cases = new ArrayList<>();
        for (Case one : all) {
            List<Case> richestFirst = versions.getOrDefault(one, List.of()).stream()
                    .sorted(Comparator.comparing(Version::format))
                    .map(Version::content)
                    .toList();
            richestFirst.stream().skip(1).forEach(poorer -> richestFirst.get(0).fillFrom(poorer));
            cases.add(richestFirst.isEmpty() ? one : richestFirst.get(0));
        }
        members.stream().skip(1).forEach(member -> addFailures(member.export, cases));
        return cases;
    }

    /** Adds an export's results. One that is new goes before the next that is known, or else last. */
    private static List<Case> union(List<Case> known, Export export, Map<Case, List<Version>> versions) {
        List<Case> measured = Case.measured(known);
        List<Case> own = export.measured();
        int[] counterparts = ResultKey.counterparts(Case.results(own), Case.results(measured));
        Map<Case, List<Case>> newBefore = new HashMap<>();
        List<Case> unmeasured = known.stream().filter(one -> one.mean == null).toList();
        Set<Case> completed = new HashSet<>();
        List<Case> pending = new ArrayList<>();
        for (int at = 0; at < own.size(); at++) {
            Case one = own.get(at);
            Case first = counterparts[at] == ResultKey.NO_MATCH ? one : measured.get(counterparts[at]);
            versions.computeIfAbsent(first, unused -> new ArrayList<>()).add(new Version(export.format, one));
            if (counterparts[at] == ResultKey.NO_MATCH) {
                pending.add(one);
                // The case within which a log was cut.
                unmeasured.stream()
                        .filter(cut -> cut.method.equals(one.method) && (one.type == null || cut.isOfSameClass(one)))
                        .filter(cut -> !completed.contains(cut))
                        .reduce((earlier, later) -> later)
                        .ifPresent(completed::add);
            } else {
                newBefore.put(first, pending);
                pending = new ArrayList<>();
            }
        }
        List<Case> all = new ArrayList<>();
        for (Case one : known) {
            all.addAll(newBefore.getOrDefault(one, List.of()));
            all.add(one);
        }
        all.addAll(pending);
        all.removeIf(completed::contains);
        return all;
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
