package dev.jitlake.jobs.story;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.summingLong;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Call.Outcome;
import dev.jitlake.jobs.story.Story.Entry;
import dev.jitlake.jobs.story.Story.Finding;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** A method's own compilations, and the kinds of code that it ran in. */
record Compilations(RunFacts facts, long method) {
    /** Fewer samples below the top tier are any method's warm-up. */
    private static final int WARM_UP_SAMPLES = 10;

    private List<Line> rows() {
        return RunFacts.of(facts.compilations, method);
    }

    String summary() {
        Names.Known known = facts.names.known(method);
        List<String> sentences = new ArrayList<>();
        if (known.bytes() != null && known.bytes() > 0) {
            sentences.add(
                    Text.count(known.bytes()) + " B of " + (facts.run.is("runtime", "coreclr") ? "IL" : "bytecode")
                            + (known.file() == null ? "." : " in " + known.file() + "."));
        }
        sentences.add(life());
        if (facts.cpu.total() > 0) {
            sentences.add(Text.count(facts.cpu.self(method)) + " of " + Text.count(facts.cpu.total(), "CPU sample")
                    + (facts.isHotSpot() ? " fell in its own bytecode" : " fell in its own code") + frames() + ".");
        }
        return String.join(" ", sentences);
    }

    private String life() {
        List<Line> made = rows().stream().filter(row -> row.is("status", "ok")).toList();
        if (!made.isEmpty()) {
            long discards = made.stream().filter(row -> row.is("fate", "trap")).count();
            return "Compiled " + times(made.size()) + (made.size() == 1 ? ", by " : ", last by ")
                    + Tier.of(made.get(made.size() - 1))
                    + (discards < 2 ? "." : "; traps threw its code away " + times(discards) + ".");
        }
        List<Call> calls = facts.bodies.callsTo(method);
        if (calls.stream().anyMatch(call -> call.outcome() == Outcome.INLINED)) {
            return "The trace has it only inlined, with no code of its own.";
        }
        return rows().isEmpty() ? "The trace has no compilation of it." : "The JIT made no code from it.";
    }

    static String times(long count) {
        return count == 1 ? "once" : count == 2 ? "twice" : Text.count(count) + " times";
    }

    private String frames() {
        Map<String, Long> samples = RunFacts.of(facts.frames, method).stream()
                .collect(groupingBy(
                        Compilations::frame, LinkedHashMap::new, summingLong(row -> row.integer("samples"))));
        return samples.isEmpty()
                ? ""
                : samples.entrySet().stream()
                        .map(kind -> Text.count(kind.getValue()) + " " + kind.getKey())
                        .collect(joining(", ", ": ", ""));
    }

    private static String frame(Line row) {
        return row.has("compiler")
                ? "in " + Tier.of(row)
                : row.has("frame_type") ? row.text("frame_type") : "in other code";
    }

    /** The latest, in the order of time. */
    Topic topic() {
        List<Line> rows = rows();
        return new Topic(
                "compilations",
                "Compilations",
                rows.size(),
                most -> rows.subList(Math.max(0, rows.size() - most), rows.size()).stream()
                        .map(this::entry)
                        .toList());
    }

    private Entry entry(Line row) {
        Tier tier = Tier.of(row);
        Sentence sentence = new Sentence(facts.names, "compilation")
                .lead(row.has("started_ns") ? Sentence.time(row.integer("started_ns")) : "")
                .shownBy(row.integer("compile_id"))
                .tier(tier)
                .facts(row, "status", "is_osr", "started_ns", "ended_ns", "fate", "code_bytes")
                .say("#" + row.integer("compile_id") + (row.is("status", "wrapper") ? "" : " " + tier));
        if (row.isTrue("is_osr") && !tier.label().contains("OSR")) {
            sentence.say(" OSR");
        }
        if (row.has("code_bytes")) {
            sentence.say(", " + Text.count(row.integer("code_bytes")) + " B of code");
        }
        if (row.is("status", "ok") && row.has("inline_count") && row.integer("inline_count") > 0) {
            sentence.say(", " + Text.count(row.integer("inline_count"), "inline"));
        }
        return sentence.say(row.is("status", "ok") ? fate(row) : failure(row)).entry();
    }

    private static String failure(Line row) {
        String words = switch (row.text("status")) {
            case "stale" -> "dropped from the queue";
            case "wrapper" -> "a wrapper for native code";
            case "loaded" -> "loaded from ahead-of-time code";
            default -> row.text("status");
        };
        return ": " + words + (row.has("failure_reason") ? " (" + row.text("failure_reason") + ")" : "");
    }

    private static String fate(Line row) {
        String when = row.has("ended_ns") ? " at " + Sentence.time(row.integer("ended_ns")) : "";
        String why = row.has("not_entrant_reason") ? " (" + row.text("not_entrant_reason") + ")" : "";
        return switch (Objects.toString(row.get("fate"), "")) {
            case "" -> "";
            case "kept" -> "; kept";
            case "replaced" -> "; replaced" + when;
            case "trap" -> "; thrown away by a trap" + when;
            case "unloaded" -> "; unloaded";
            case "invalidated" -> "; invalidated" + when + why;
            case "tool" -> "; thrown away by the recording" + when;
            default -> "; made not entrant" + when + why;
        };
    }

    /** Hot code that mostly ran below the top tier. */
    Optional<Fault> fault() {
        // Its own code may be a leftover, while it mostly runs inlined.
        long inTopTier = RunFacts.of(facts.frames, method).stream()
                .filter(row -> row.has("tier") && row.integer("tier") == 4)
                .mapToLong(row -> row.integer("samples"))
                .sum();
        return facts.hotTier(facts.names.method(method)).flatMap(row -> {
            long below = row.integer("interpreted") + row.integer("c1");
            boolean matters = below >= WARM_UP_SAMPLES
                    && 2 * below > row.integer("cpu_samples")
                    && below > inTopTier
                    && Fault.mayMatter(below, facts.cpu.total());
            // Only a part of the time would be saved by better code.
            return matters
                    ? Optional.of(
                            new Fault("low tier", method, below * Fault.NS_PER_SAMPLE / 2, () -> finding(row, below)))
                    : Optional.empty();
        });
    }

    private Finding finding(Line row, long below) {
        Sentence sentence = new Sentence(facts.names, "low tier")
                .at(new Place(method, null))
                .name(method)
                .say(" ran below the top tier in " + Text.count(below) + " of the "
                        + Text.count(row.integer("cpu_samples")) + " samples in its code")
                .say(
                        row.integer("interpreted") == 0
                                ? ""
                                : " (" + Text.count(row.integer("interpreted")) + " interpreted)")
                .fact("samples", below)
                .fact("reason", row.get("why"));
        if (row.has("why")) {
            sentence.say((row.is("why", "reached tier 4") ? ", though it " : ": ") + row.text("why"));
        }
        if (row.has("failure_reason")) {
            sentence.say(" (" + row.text("failure_reason") + ")");
        }
        return new Finding(sentence.say(".").entry(), new Advice(facts).onLowTier(row));
    }
}
