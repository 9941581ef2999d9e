package dev.jitlake.lab.tune.survey;

import static java.util.Comparator.comparingDouble;

import dev.jitlake.jobs.hot.Directives;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.lab.tune.program.Dial;
import dev.jitlake.lab.tune.program.HotSpotProgram;
import dev.jitlake.lab.tune.search.Candidate;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The moves that would inline the hottest refused calls: higher limits, and directives. */
final class HotRefusals {
    private static final int MOST_RAISES = 10;
    private static final List<Integer> SITES_IN_A_FILE = List.of(1, 3, 10);

    /** A callee further over its limit than this factor is left to a directive. */
    private static final int HIGHEST_FACTOR = 8;

    private static final int ROUND_BYTES = 10;

    private final Analysis analysis;
    private final List<Line> sites;

    HotRefusals(Analysis analysis) {
        this.analysis = analysis;
        sites = Queries.builtIn(analysis, "hot-refusals", Map.of("measure", "calls", "top", "50")).stream()
                .sorted(comparingDouble(site -> -heat(site)))
                .toList();
    }

    /** Samples alone would favour the outermost calls, which run once, and a short run has few. */
    private static double heat(Line site) {
        return (1 + (site.has("samples") ? site.number("samples") : 0))
                * (site.has("call_count") ? site.number("call_count") : 1);
    }

    /** For each site, the limit that refused it, raised as far as it takes. */
    List<Candidate> raises(Map<Dial, Long> values) {
        Set<Candidate> raises = new LinkedHashSet<>();
        for (Line site : sites) {
            List<String> flags = site.has("flag") ? List.of(site.text("flag").split(" or ")) : List.of();
            values.forEach((dial, now) -> {
                long needed = Math.max(now + 1, needed(site, dial, now));
                if (flags.contains(dial.flag())
                        && dial.kind() != Dial.Kind.SWITCH
                        && needed <= HIGHEST_FACTOR * Math.max(now, dial.usual())) {
                    Candidate raise = Candidate.of(dial.flag(), needed);
                    boolean isFirst = raises.isEmpty();
                    raises.add(raise);
                    if (isFirst && dial.kind() == Dial.Kind.SIZE) {
                        raises.add(withRoomForCode(raise, dial, values));
                    }
                }
            });
        }
        return raises.stream().limit(MOST_RAISES).toList();
    }

    private static long needed(Line site, Dial dial, long now) {
        if (dial.kind() != Dial.Kind.SIZE || !site.has("callee_bytes")) {
            return 2 * now;
        }
        // C1's limit shrinks with depth.
        double shrunk =
                site.has("limit_bytes") && site.number("limit_bytes") > 0 ? now / site.number("limit_bytes") : 1;
        return ROUND_BYTES * (long) Math.ceil(site.number("callee_bytes") * Math.max(1, shrunk) / ROUND_BYTES);
    }

    /** C2 tests a callee's bytecode before its machine code, so the second limit may hide behind the first. */
    private static Candidate withRoomForCode(Candidate raise, Dial raised, Map<Dial, Long> values) {
        return values.entrySet().stream()
                .filter(other -> other.getKey().kind() == Dial.Kind.CODE
                        && other.getKey().compiler().equals(raised.compiler()))
                .map(other -> Candidate.of(other.getKey().flag(), 4 * other.getValue()))
                .reduce(raise, Candidate::with);
    }

    /** Writes files that force the hottest callee, the three hottest and the ten hottest. */
    List<Candidate> directives(Path out) {
        List<Line> forceable = sites.stream()
                .filter(site -> site.isTrue("forceable") && Directives.canName(site))
                .toList();
        List<Candidate> moves = new ArrayList<>();
        int forced = 0;
        for (int wanted : SITES_IN_A_FILE) {
            if (forced < forceable.size()) {
                forced = Math.min(wanted, forceable.size());
                Result some = new Result(forceable.get(0).columns(), forceable.subList(0, forced), List.of());
                Directives.of(analysis, some).write(HotSpotProgram.directives(out, forced));
                moves.add(Candidate.of(Candidate.DIRECTIVES, forced));
            }
        }
        return moves;
    }
}
