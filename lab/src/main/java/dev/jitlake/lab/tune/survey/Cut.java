package dev.jitlake.lab.tune.survey;

import static java.util.Comparator.comparingDouble;

import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.lab.tune.program.Dial;
import dev.jitlake.lab.tune.program.Goal;
import dev.jitlake.lab.tune.search.Candidate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * A lower value of a limit, or the other value of a switch, with a guess at what it saves. A callee that is no longer
 * inlined is compiled by itself, so the guess is no total: it only decides what is tried first.
 *
 * @param saving a share of its compiler's work on the recorded methods
 * @param compilerShare that compiler's share of the program's cost
 * @param compilerSeconds that compiler's time in the recording
 */
record Cut(Dial dial, long value, double saving, double compilerShare, double compilerSeconds) {
    /** Taken for a flag of which the lake knows nothing. */
    private static final double UNKNOWN_SAVING = 0.05;

    /** A cut that would save less of its compiler's work is not tried. */
    private static final double LEAST_SAVING = 0.005;

    private static final int FLAGS_IN_A_BUNDLE = 3;

    /** Each limit at a half and at a fifth. */
    static List<Cut> unranked(Map<Dial, Long> values) {
        List<Cut> cuts = new ArrayList<>();
        values.forEach((dial, now) -> (dial.kind() == Dial.Kind.SWITCH
                        ? LongStream.of(now == 0 ? 1 : 0)
                        : LongStream.of(now / 2, now / 5).distinct().filter(lower -> lower < now))
                .forEach(value -> cuts.add(new Cut(dial, value, UNKNOWN_SAVING, 1, Double.POSITIVE_INFINITY))));
        return cuts;
    }

    /** The same by the inlines that lie beyond them, the furthest reaching first. */
    static List<Cut> among(Map<Dial, Long> values, Analysis analysis, Goal goal) {
        List<Cut> cuts = unranked(values);
        analysis.defineTexts(
                "tune_cuts",
                List.of("flag", "compiler", "kind", "lowered", "recorded"),
                cuts.stream()
                        .map(cut -> Stream.of(
                                        cut.dial.flag(),
                                        cut.dial.compiler(),
                                        cut.dial.kind(),
                                        cut.value,
                                        values.get(cut.dial))
                                .map(String::valueOf)
                                .toList())
                        .toList());
        List<Line> rows = Queries.own(analysis, "cuts", Map.of("cost", goal == Goal.CODE_SIZE ? "size" : "time"));
        return worthTrying(cuts.stream()
                .flatMap(cut -> rows.stream()
                        .filter(row -> row.is("flag", cut.dial.flag()) && row.integer("lowered") == cut.value)
                        .map(cut::reaching))
                .toList());
    }

    private Cut reaching(Line row) {
        return new Cut(
                dial,
                value,
                row.has("saving") ? row.number("saving") : saving,
                row.has("compiler_share") ? row.number("compiler_share") : compilerShare,
                row.has("compiler_time_ns") ? row.number("compiler_time_ns") / 1e9 : compilerSeconds);
    }

    Cut saving(double share) {
        return new Cut(dial, value, share, compilerShare, compilerSeconds);
    }

    static List<Cut> worthTrying(List<Cut> cuts) {
        return cuts.stream()
                .filter(cut -> cut.saving >= LEAST_SAVING)
                .sorted(comparingDouble(cut -> -cut.saving * cut.compilerShare))
                .toList();
    }

    /** Each cut, after two bundles of the best flags, deep and mild: a short budget has no time to put those together. */
    static List<Candidate> moves(List<Cut> cuts) {
        List<Dial> best = cuts.stream()
                .map(Cut::dial)
                .filter(dial -> dial.kind() != Dial.Kind.SWITCH)
                .distinct()
                .limit(FLAGS_IN_A_BUNDLE)
                .toList();
        List<Candidate> upwards = cuts.stream()
                .filter(cut -> best.contains(cut.dial))
                .sorted(comparingDouble(Cut::value))
                .map(Cut::move)
                .toList();
        Candidate deep = upwards.stream().reduce(Candidate.DEFAULT, (lower, higher) -> higher.with(lower));
        Candidate mild = upwards.stream().reduce(Candidate.DEFAULT, Candidate::with);
        return Stream.concat(Stream.of(deep, mild), cuts.stream().map(Cut::move))
                .filter(move -> !move.isDefault())
                .toList();
    }

    private Candidate move() {
        return Candidate.of(dial.flag(), value);
    }
}
