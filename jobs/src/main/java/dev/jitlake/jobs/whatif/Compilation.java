package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.result.Result.Line;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;

/**
 * A recorded compilation.
 *
 * @param startedNs the largest long if it is unknown
 * @param methodId null unless it holds from run to run
 * @param isChosen whether it counts in the sums. The others are replayed too, as their code steers later decisions.
 * @param observed with the time only if the run's own clock took it
 */
record Compilation(
        long id,
        long startedNs,
        @Nullable Long methodId,
        Site root,
        String compiler,
        @Nullable Integer tier,
        @Nullable String regime,
        boolean isOsr,
        boolean isChosen,
        Cost observed) {
    static final Comparator<Compilation> ORDER =
            Comparator.comparingLong(Compilation::startedNs).thenComparingLong(Compilation::id);

    static Compilation of(Line line, Method method, Run run) {
        return new Compilation(
                line.integer("compile_id"),
                startOf(line),
                line.isTrue("is_exact") ? line.integer("method_id") : null,
                new Site(method, (int) line.integer("bytecode_bytes"), Site.count(line, "parse_nodes")),
                run.compiler(),
                line.has("tier") ? (int) line.integer("tier") : null,
                line.has("regime") ? line.text("regime").intern() : null,
                line.isTrue("is_osr"),
                line.isTrue("is_chosen"),
                new Cost(
                        number(line, "inline_count"),
                        number(line, "code_bytes"),
                        line.is("time_source", run.timeSource()) ? number(line, "jit_time_ns") : Double.NaN));
    }

    /** It only shows that the method has had code since. */
    static Compilation ofOtherCompiler(Line line, Method method) {
        Site root = new Site(method, 0, Method.UNKNOWN);
        return new Compilation(
                line.integer("compile_id"), startOf(line), null, root, "", null, null, false, false, Cost.ZERO);
    }

    private static long startOf(Line line) {
        return line.has("started_ns") ? line.integer("started_ns") : Long.MAX_VALUE;
    }

    private static double number(Line line, String column) {
        return line.has(column) ? line.number(column) : Double.NaN;
    }
}
