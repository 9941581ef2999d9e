package dev.jitlake.lab.tune;

import com.google.gson.FieldNamingPolicy;
import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.jitlake.lab.tune.program.HotSpotProgram;
import dev.jitlake.lab.tune.search.Candidate;
import dev.jitlake.lab.tune.search.Interval;
import dev.jitlake.lab.tune.search.Verdict;
import dev.jitlake.lab.tune.survey.Site;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The file {@code tune.json}, whose fields docs/tuning.md defines. */
record TuneJson(
        Map<String, Long> flags,
        @Nullable String directives,
        @Nullable Double gain,
        @Nullable List<Double> interval,
        List<String> options,
        String verdict,
        String goal,
        String measure,
        @Nullable Double maxSlowdown,
        @Nullable Finalist finalist,
        @Nullable Double detectableGain,
        @Nullable Double detectableSlowdown,
        @Nullable List<Site> sites,
        List<Failure> failed,
        int trials,
        double seconds) {
    private static final Gson JSON = new GsonBuilder()
            .setFieldNamingPolicy(FieldNamingPolicy.LOWER_CASE_WITH_UNDERSCORES)
            .serializeNulls()
            .setPrettyPrinting()
            .disableHtmlEscaping()
            .create();

    record Finalist(
            List<String> options,
            int pairs,
            @Nullable Double gain,
            @Nullable List<Double> interval,
            @Nullable Double slowdown,
            @Nullable List<Double> slowdownInterval) {}

    record Failure(List<String> options, String cause) {}

    static String of(Outcome outcome) {
        Verdict verdict = outcome.verdict();
        Candidate winner = verdict.winner();
        Long directives = winner.flags().get(Candidate.DIRECTIVES);
        Interval gain = verdict.isConfirmed() ? verdict.gain() : null;
        TuneJson json = new TuneJson(
                winner.without(Candidate.DIRECTIVES).flags(),
                directives == null
                        ? null
                        : HotSpotProgram.directives(outcome.options().out(), directives)
                                .toString(),
                valueOf(gain),
                boundsOf(gain),
                outcome.program().options(winner),
                verdict.ending().name().toLowerCase(Locale.ROOT),
                outcome.options().goal().toString(),
                outcome.measure(),
                outcome.options().maxSlowdown(),
                verdict.finalist().isDefault() ? null : finalistOf(outcome, verdict),
                verdict.detectableGain(),
                verdict.detectableSlowdown(),
                outcome.sites(),
                outcome.failures().entrySet().stream()
                        .map(failure -> new Failure(outcome.program().options(failure.getKey()), failure.getValue()))
                        .toList(),
                outcome.trials().size(),
                Math.rint(outcome.seconds() * 10) / 10);
        return JSON.toJson(json) + "\n";
    }

    private static Finalist finalistOf(Outcome outcome, Verdict verdict) {
        return new Finalist(
                outcome.program().options(verdict.finalist()),
                verdict.pairs(),
                valueOf(verdict.gain()),
                boundsOf(verdict.gain()),
                valueOf(verdict.slowdown()),
                boundsOf(verdict.slowdown()));
    }

    private static @Nullable Double valueOf(@Nullable Interval interval) {
        return interval == null ? null : interval.value();
    }

    private static @Nullable List<Double> boundsOf(@Nullable Interval interval) {
        return interval == null ? null : List.of(interval.low(), interval.high());
    }
}
