package dev.jitlake.lab.marginal.hotspot;

import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.ingest.steps.MeasuredRoot;
import dev.jitlake.ingest.steps.Step;
import dev.jitlake.ingest.steps.TimeDelta;
import dev.jitlake.lab.features.SiteFeatures;
import dev.jitlake.lab.features.SiteFeatures.Description;
import dev.jitlake.lab.marginal.MarginalOptions;
import dev.jitlake.lab.replay.Choice;
import dev.jitlake.lab.replay.Replayer;
import dev.jitlake.lab.replay.Site;
import dev.jitlake.lab.replay.Tree;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.lab.vm.LiveVm;
import dev.jitlake.lab.vm.Root;
import dev.jitlake.schemas.StepStatus;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compiles one root with its first K inlines for each K: once with the log, to check the step, and then timed without. */
final class RootSteps {
    private final LiveVm vm;
    private final Root root;
    private final Tree tree;
    private final int naturalBytes;
    private final Replayer replayer;
    private final MarginalOptions options;
    private final List<Site> inlines;
    private final List<Site> wanted;

    /** The root under one choice of inlines. */
    private static final class Variant {
        final Choice choice;
        final int bytes;

        /** Their site ids; null if the compile failed. */
        final @Nullable Set<Long> inlines;

        final long[] nanos;
        boolean isStable = true;

        Variant(Choice choice, int bytes, @Nullable Tree tree, int timings) {
            this.choice = choice;
            this.bytes = bytes;
            this.inlines = tree == null ? null : tree.inlinedIds();
            this.nanos = new long[timings];
        }
    }

    /** @param tree of the root's natural compile, whose code it still has */
    RootSteps(LiveVm vm, Root root, Tree tree, Replayer replayer, MarginalOptions options)
            throws InterruptedException, ShardFailure {
        this.vm = vm;
        this.root = root;
        this.tree = tree;
        this.naturalBytes = vm.instructionBytes(root);
        this.replayer = replayer;
        this.options = options;
        inlines = tree.inlines();
        wanted = inlines.subList(0, Math.min(inlines.size(), options.maxInlines()));
    }

    MeasuredRoot measure(SiteFeatures features) throws IOException, InterruptedException, ShardFailure {
        Map<Choice, Variant> compiled = new HashMap<>();
        List<Variant> variants = new ArrayList<>();
        for (int count = 0; count <= wanted.size(); count++) {
            Choice choice = first(count);
            if (!compiled.containsKey(choice)) {
                compiled.put(choice, check(choice));
            }
            variants.add(compiled.get(choice));
        }
        Set<Variant> timed = new LinkedHashSet<>();
        for (int at = 0; at < wanted.size(); at++) {
            if (status(wanted.get(at), variants.get(at), variants.get(at + 1)) == StepStatus.MEASURED) {
                timed.addAll(variants.subList(at, at + 2));
            }
        }
        time(List.copyOf(timed));
        // Last, so that later roots find the natural code here: C2 refuses a callee whose code is large.
        boolean hasWhole = replayer.compile(root, first(inlines.size()), false).isOk();
        Integer wholeBytes = hasWhole ? vm.instructionBytes(root) : null;

        int last = wanted.get(wanted.size() - 1).ordinal();
        Map<Integer, Description> descriptions =
                features.of(vm, root, tree, site -> site.isInlined() && site.ordinal() <= last);
        List<Step> steps = new ArrayList<>();
        for (int at = 0; at < wanted.size(); at++) {
            Site site = wanted.get(at);
            Description description = Objects.requireNonNull(descriptions.get(site.ordinal()));
            steps.add(step(site, description, variants.get(at), variants.get(at + 1)));
        }
        return result(wholeBytes, steps);
    }

    /** The record of this root if the VM died in it. */
    MeasuredRoot lost() {
        return result(
                null,
                wanted.stream()
                        .map(site -> new Step(
                                site.ordinal(),
                                nameOf(site),
                                StepStatus.FAILED,
                                null,
                                null,
                                null,
                                null,
                                null,
                                Map.of()))
                        .toList());
    }

    private Choice first(int count) throws IOException, InterruptedException, ShardFailure {
        if (vm.level() != 4) {
            return Replayer.without(inlines.subList(count, inlines.size()), inlines.subList(0, count));
        }
        List<Site> sites = new ArrayList<>(inlines.subList(0, count));
        // Like intrinsics, the calls that C2 accepts and then replaces are part of every variant.
        tree.sites().stream()
                .filter(site -> site.isAccepted() && !site.isInlined())
                .forEach(sites::add);
        return replayer.only(root, sites, wanted);
    }

    private Variant check(Choice choice) throws IOException, InterruptedException, ShardFailure {
        Compiled code = replayer.compile(root, choice, true);
        return new Variant(choice, vm.instructionBytes(root), Tree.of(code), options.timings());
    }

    /** Without a log, the size is the only sign that a compile was the one that was checked. */
    private void time(List<Variant> variants) throws IOException, InterruptedException, ShardFailure {
        List<List<Variant>> rounds = options.rounds(variants);
        for (int round = 0; round < rounds.size(); round++) {
            for (Variant variant : rounds.get(round)) {
                Compiled code = replayer.compile(root, variant.choice, false);
                variant.nanos[round] = code.cpuNanos();
                variant.isStable &= code.isOk() && vm.instructionBytes(root) == variant.bytes;
            }
        }
    }

    private static StepStatus status(Site site, Variant before, Variant after) {
        if (before.inlines == null || after.inlines == null) {
            return StepStatus.FAILED;
        } else if (!after.inlines.contains(site.id())) {
            return StepStatus.NOT_ADDED;
        }
        Set<Long> expected = new HashSet<>(before.inlines);
        if (!expected.add(site.id()) || !expected.equals(after.inlines)) {
            return StepStatus.NOT_ALONE;
        }
        return (before.isStable && after.isStable) ? StepStatus.MEASURED : StepStatus.UNSTABLE;
    }

    private static Step step(Site site, Description description, Variant before, Variant after) {
        StepStatus status = status(site, before, after);
        boolean isMeasured = status == StepStatus.MEASURED;
        return new Step(
                site.ordinal(),
                nameOf(site),
                status,
                null,
                description.isForceInline(),
                isMeasured ? before.bytes : null,
                isMeasured ? after.bytes - before.bytes : null,
                isMeasured ? TimeDelta.between(before.nanos, after.nanos) : null,
                description.values());
    }

    private static String nameOf(Site site) {
        return Objects.requireNonNull(site.callee()).fullName();
    }

    private MeasuredRoot result(@Nullable Integer wholeBytes, List<Step> steps) {
        return new MeasuredRoot(tree.compileId(), naturalBytes, wholeBytes, inlines.size() - wanted.size(), steps);
    }
}
