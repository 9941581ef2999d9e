package dev.jitlake.jobs.story;

import dev.jitlake.jobs.hot.Directives;
import dev.jitlake.jobs.output.ShellWords;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Story.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;

/** What to try about a finding. An option is offered only where the trace shows that it would change the decision. */
record Advice(RunFacts facts) {
    private static final Step SPLIT =
            edit("Split the call so that each site sees one or two types, as by testing with instanceof.");

    private static final Set<String> IMPLICIT_EXCEPTIONS =
            Set.of("null_check", "range_check", "div0_check", "array_check");

    private static Step edit(String text) {
        return new Step(text, null);
    }

    private static Step option(String text, String option) {
        return new Step(text, ShellWords.quoted(option));
    }

    private Map<String, String> flags() {
        return facts.run.texts("flags");
    }

    private boolean isEditable(long method) {
        return facts.names.known(method).isEditable();
    }

    private String label(long method) {
        return facts.names.method(method).label();
    }

    /** A CompileCommand for a method and its overloads, if HotSpot's patterns can spell its name. */
    private Optional<Step> command(String text, String command, long method) {
        Names.Known known = facts.names.known(method);
        String name = known.method().name();
        return known.isExact() && Directives.canName(name, known.method().signature())
                ? Optional.of(option(text, "-XX:CompileCommand=" + command + "," + name))
                : Optional.empty();
    }

    List<Step> onMegamorphic(Call call, Line profile) {
        List<Step> steps = new ArrayList<>();
        long holder = call.place().method();
        int percent =
                profile.has("top_share") && !Refusal.isGuarded(profile) ? (int) (100 * profile.number("top_share")) : 0;
        String commonest = profile.has("top_type") ? Names.simple(profile.text("top_type")) : "";
        if (!isEditable(holder)) {
            steps.add(
                    edit("All callers of " + label(holder) + " share its profile; a copy in your code gets its own."));
        } else if (commonest.contains("$$Lambda")) {
            steps.add(edit(
                    "All the lambdas share this call's profile: give the hottest a copy of " + label(holder) + "."));
        } else if (percent >= 50) {
            steps.add(edit("Test for " + commonest + " with instanceof first, and call it directly."));
        } else {
            steps.add(SPLIT);
        }
        // The default is 90. Shares vary from run to run, so leave a margin.
        if ("c2".equals(call.code().tier().compiler()) && percent >= 50 && percent < 90) {
            steps.add(option(
                    "Let C2 inline for the commonest type, here and at every such call:",
                    "-XX:TypeProfileMajorReceiverPercent=" + (percent - 5) / 5 * 5));
        }
        return steps;
    }

    List<Step> onAllocation(Place place, String type) {
        if ("false".equals(flags().get("DoEscapeAnalysis"))) {
            return List.of(option("Escape analysis was off:", "-XX:+DoEscapeAnalysis"));
        }
        if (type.contains("$$Lambda")) {
            return List.of(edit("A lambda that captures values is a new object each time: pass them as arguments."));
        }
        if (label(place.method()).matches("(Integer|Long|Short|Character|Float|Double)::valueOf")) {
            return List.of(edit("Keep the value primitive, so that it is not boxed."));
        }
        if (!isEditable(place.method())) {
            return List.of(edit("Call " + label(place.method()) + " less often, or keep its result."));
        }
        return List.of(edit(
                type.endsWith("[]")
                        ? "Reuse the array. Escape analysis removes only a local one of a small constant length."
                        : "Reuse the object, or keep it local: not stored, not merged with another, and passed or returned"
                                + " only through inlined calls."));
    }

    /** The limits are the site's row of {@code hot-refusals}. */
    List<Step> onRefusal(Call call, Optional<Line> limits) {
        Long callee = call.callee();
        if (callee == null || call.isIndirect()) {
            return onIndirect(call);
        }
        if ("directive".equals(call.reasonClass())) {
            return List.of(edit("Run without the command or directive that forbids it."));
        }
        List<Step> steps = new ArrayList<>();
        if (facts.isHotSpot()) {
            limits.filter(row -> row.isTrue("forceable"))
                    .flatMap(row -> command("Force it, and measure:", "inline", callee))
                    .ifPresent(steps::add);
            limits.flatMap(row -> lift(call, row)).ifPresent(steps::add);
        } else if (facts.run.is("runtime", "coreclr") && isEditable(callee) && !"budget".equals(call.reasonClass())) {
            steps.add(edit(
                    "Mark " + label(callee) + " [MethodImpl(MethodImplOptions.AggressiveInlining)], and measure."));
        }
        boolean isOfCallee = "too large".equals(call.reasonClass()) || "already compiled".equals(call.reasonClass());
        if (isOfCallee && isEditable(callee)) {
            steps.add(edit("Move the rare paths of " + label(callee) + " into another method."));
        } else if ("budget".equals(call.reasonClass()) && isEditable(call.code().root())) {
            steps.add(edit("The code of " + label(call.code().root()) + " used up the budget; split that method."));
        }
        return steps;
    }

    private List<Step> onIndirect(Call call) {
        if (Objects.toString(call.reason(), "").endsWith(" not constant")) {
            return List.of(
                    edit("C2 inlines through a method handle only if it is a constant, as in a static final field."));
        }
        return facts.run.is("runtime", "coreclr") && isEditable(call.place().method())
                ? List.of(edit("Call it on a sealed class, so that the JIT knows the target."))
                : List.of();
    }

    /** The least value of the flag that lets this call pass it. Below the root, C1's size limit is not the flag's value. */
    private static Optional<Step> lift(Call call, Line row) {
        String flag = Objects.toString(row.get("flag"), "");
        long value = 0;
        if (flag.endsWith("MaxInlineLevel")) {
            value = call.depth() - 1L;
        } else if (flag.equals("InlineSmallCode") && row.has("callee_code_bytes")) {
            value = row.integer("callee_code_bytes") * (row.text("reason").contains("medium") ? 4 : 1);
        } else if (flag.matches("\\w+InlineSize")
                && row.has("bytes_over")
                && (row.is("compiler", "c2") || call.depth() == 1)) {
            value = row.integer("callee_bytes");
        }
        return value > 0
                ? Optional.of(option(
                        "Raise the limit for all calls (jitlake tune can weigh that):", "-XX:" + flag + "=" + value))
                : Optional.empty();
    }

    /** From a row of {@code deopt_loops}. */
    List<Step> onLoop(Line cause) {
        String reason = Queries.text(cause, "reason");
        Long holder = Queries.integer(cause, "method_id");
        if (cause.is("loop", "invalidated")) {
            return List.of(
                    edit("Load subclasses and set call sites' targets before it gets hot: the JIT relied on them."));
        }
        if (reason == null) {
            return List.of(edit("Record with jitlake capture, which tells where the traps are."));
        }
        List<Step> steps = new ArrayList<>();
        String remedy = switch (reason) {
            case "unstable_if", "unstable_fused_if", "unreached" ->
                "The JIT leaves out branches that it never saw taken: take them all during warm-up.";
            case "class_check", "bimorphic", "bimorphic_or_optimized_type_check", "speculate_class_check" ->
                "The JIT compiles for the types that it has seen: pass them all during warm-up.";

            case "unloaded", "uninitialized", "initialized" ->
                "Load and initialize the classes that it uses before it gets hot.";
            default ->
                IMPLICIT_EXCEPTIONS.contains(reason)
                        ? "The JIT expects this check to hold: test the value first, and do not let the VM throw."
                        : "";
        };
        if (!remedy.isEmpty()) {
            steps.add(edit(remedy));
        }
        if (cause.is("loop", "storm")) {
            if (IMPLICIT_EXCEPTIONS.contains(reason) && "false".equals(flags().get("OmitStackTraceInFastThrow"))) {
                steps.add(option(
                        "Let C2 throw without a trap, and without a stack trace:", "-XX:+OmitStackTraceInFastThrow"));
            }
        } else if (holder != null && !holder.equals(Queries.integer(cause, "root_id"))) {
            command("Keep these traps out of its callers' code:", "dontinline", holder)
                    .ifPresent(steps::add);
        } else if (reason.equals("unstable_if")) {
            steps.add(option("To see what the loop costs, stop such bets everywhere:", "-XX:PerMethodTrapLimit=0"));
        }
        return steps;
    }

    /** From a row of {@code hot-tiers}. */
    List<Step> onLowTier(Line row) {
        String stop = flags().getOrDefault("TieredStopAtLevel", "4");
        if (!stop.equals("4")) {
            return List.of(option("The run stopped at tier " + stop + ":", "-XX:TieredStopAtLevel=4"));
        }
        return switch (Objects.toString(row.get("why"), "")) {
            case "too large to compile" ->
                List.of(
                        edit("Split it: HotSpot compiles no method of over 8,000 bytes."),
                        option("Lift that limit:", "-XX:-DontCompileHugeMethods"));
            case "tier 4 failed" -> List.of(edit("Split it or simplify it, so that C2 can compile it."));
            case "reached tier 4", "never reached tier 4", "deoptimized" ->
                List.of(edit("Record a longer run, to see whether this is only warm-up."));
            default ->
                flags().keySet().stream().anyMatch(flag -> flag.matches("Compile(Command|Only|rDirectives).*"))
                        ? List.of(edit("The run has compile commands or directives: see that none excludes it."))
                        : List.of();
        };
    }
}
