package dev.jitlake.lab.policy;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.lab.policy.Findings.Afterwards;
import dev.jitlake.lab.policy.Findings.LeftOut;
import dev.jitlake.lab.policy.Findings.NotReplayed;
import dev.jitlake.lab.policy.Findings.ThrownAway;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.commons.math3.stat.descriptive.DescriptiveStatistics;

/** The lines at the end of a capture, from the {@link Findings} of all its VMs. */
final class PolicySummary {
    private static final int MOST_NAMED = 3;

    private final List<String> lines = new ArrayList<>();

    private PolicySummary() {}

    static List<String> of(Path folder, Policy policy, boolean hasScores) {
        List<Findings> all = Findings.allIn(folder);
        if (all.isEmpty()) {
            return List.of();
        }
        PolicySummary summary = new PolicySummary();
        all.stream()
                .collect(groupingBy(vm -> vm.setting() + " repeat=" + vm.repeat(), LinkedHashMap::new, toList()))
                .forEach((setting, vms) -> {
                    summary.addSizes(setting, vms);
                    summary.addAfterwards(vms);
                });
        if (!hasScores) {
            summary.addTimes(all);
        }
        summary.lines.add("Each VM's " + Findings.FILE + " names the sites and roots. After ingest, compare with:");
        summary.addCommand("diff", Policy.DEFAULT, policy);
        if (hasScores) {
            summary.addCommand("benchmark-diff", Policy.RECORDED.name, policy);
            summary.lines.add("  jitlake run tradeoff --where " + PolicyCapture.DIGEST + "=" + policy.digest());
        }
        return summary.lines.stream().map(Text::visible).toList();
    }

    private void addSizes(String setting, List<Findings> vms) {
        long before = sum(vms, Findings::defaultCodeBytes);
        long after = sum(vms, Findings::codeBytes);
        lines.add(String.format(
                Locale.ROOT,
                "%s: %,d code bytes for the default's %,d%s, in %s%s",
                setting,
                after,
                before,
                before == 0 ? "" : String.format(Locale.ROOT, " (%+.1f%%)", 100.0 * (after - before) / before),
                Text.count(sum(vms, Findings::roots), "root"),
                vms.size() == 1 ? "" : " of " + vms.size() + " VMs"));
        long unfollowed = sum(vms, vm -> vm.notFollowed().size());
        lines.add("  After "
                + Text.count(vms.stream().mapToInt(Findings::rounds).max().orElse(0), "round") + ", "
                + Text.count(unfollowed) + " of " + Text.count(sum(vms, Findings::sites), "verdict")
                + " are not followed" + (unfollowed == 0 ? "" : ":"));
        addCounts(vms.stream()
                .flatMap(vm -> vm.notFollowed().stream())
                .map(verdict -> (verdict.inline() ? "not inlined: " : "inlined: ") + verdict.reason()));
        List<NotReplayed> notReplayed =
                vms.stream().flatMap(vm -> vm.notReplayed().stream()).toList();
        if (!notReplayed.isEmpty()) {
            long excess = notReplayed.stream()
                    .mapToLong(root -> root.replayCodeBytes() - root.codeBytes())
                    .sum();
            lines.add("  The default compiled " + Text.count(notReplayed.size(), "root")
                    + " whose tree the policy keeps and a replay cannot express; replays alone give "
                    + Text.count(after + excess) + " code bytes");
        }
        long leftOut = sum(vms, vm -> vm.leftOut().size());
        if (leftOut > 0) {
            lines.add("  Left out of both runs, " + Text.count(leftOut, "root") + ":");
            addCounts(vms.stream().flatMap(vm -> vm.leftOut().stream()).map(LeftOut::cause));
        }
    }

    private void addAfterwards(List<Findings> vms) {
        List<Afterwards> all =
                vms.stream().map(Findings::afterwards).filter(Objects::nonNull).toList();
        if (all.isEmpty()) {
            return;
        }
        List<ThrownAway> lost = all.stream()
                .flatMap(one -> one.thrownAway().stream())
                .sorted(Comparator.comparingLong(ThrownAway::afterNs))
                .toList();
        lines.add(
                lost.isEmpty()
                        ? "  All the installed code stayed in place to the end"
                        : "  The VM threw away the installed code of " + Text.count(lost.size(), "root") + ":");
        addNames(lost.stream()
                .map(one -> "after " + Text.duration((double) one.afterNs()) + ", " + withoutDescriptor(one.root())
                        + (one.reason() == null ? "" : " (" + one.reason() + ")"))
                .toList());
        List<String> later =
                all.stream().flatMap(one -> one.laterCompiles().stream()).toList();
        if (!later.isEmpty()) {
            lines.add("  C2 then made " + Text.count(later.size(), "compilation")
                    + " by its own rules, which a longer warm-up may prevent:");
            addNames(later.stream()
                    .map(PolicySummary::withoutDescriptor)
                    .distinct()
                    .toList());
        }
    }

    /** The VMs that a script starts in one repeat add up. */
    private void addTimes(List<Findings> all) {
        Map<String, Map<Integer, Long>> times = new LinkedHashMap<>();
        for (Findings vm : all) {
            Afterwards afterwards = vm.afterwards();
            if (afterwards != null) {
                times.computeIfAbsent(vm.setting(), setting -> new TreeMap<>())
                        .merge(vm.repeat(), afterwards.timeNs(), Long::sum);
            }
        }
        if (!times.isEmpty()) {
            lines.add("The program's time after the installation:");
        }
        times.forEach((setting, repeats) -> {
            DescriptiveStatistics nanos = new DescriptiveStatistics();
            repeats.values().forEach(one -> nanos.addValue(one.doubleValue()));
            lines.add("  " + setting + ": " + Text.duration(nanos.getPercentile(50))
                    + (nanos.getN() == 1
                            ? ", once; --repeat shows the noise"
                            : ", the median of " + nanos.getN() + " from " + Text.duration(nanos.getMin()) + " to "
                                    + Text.duration(nanos.getMax())));
        });
    }

    private static String withoutDescriptor(String root) {
        return root.replaceFirst("\\(\\S*", "");
    }

    private void addNames(List<String> names) {
        names.stream().limit(MOST_NAMED).forEach(name -> lines.add("    " + name));
        if (names.size() > MOST_NAMED) {
            lines.add("    and " + Text.count(names.size() - MOST_NAMED) + " more");
        }
    }

    private void addCounts(Stream<String> texts) {
        texts.collect(groupingBy(text -> text, counting())).entrySet().stream()
                .sorted(Map.Entry.<String, Long>comparingByValue().reversed().thenComparing(Map.Entry::getKey))
                .forEach(count -> lines.add(String.format(Locale.ROOT, "%,9d %s", count.getValue(), count.getKey())));
    }

    /** The digest keeps out other policies' defaults, and earlier versions of this policy. */
    private void addCommand(String job, String base, Policy policy) {
        String ofCapture = "," + PolicyCapture.DIGEST + "=" + policy.digest();
        lines.add("  jitlake run " + job + " --param base=" + PolicyCapture.LABEL + "=" + base + ofCapture
                + " --param head=" + PolicyCapture.LABEL + "=" + policy.name + ofCapture);
    }

    private static long sum(List<Findings> vms, ToLongFunction<Findings> figure) {
        return vms.stream().mapToLong(figure).sum();
    }
}
