package dev.jitlake.jobs.story;

import dev.jitlake.jobs.story.Call.Outcome;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The decisions of one tier on one call in the source, in each copy of the method that holds it. */
record Site(List<Call> copies) {
    static List<Site> of(Collection<Call> calls) {
        Map<List<@Nullable Object>, Site> sites = new LinkedHashMap<>();
        for (Call call : calls) {
            sites.computeIfAbsent(keyOf(call), none -> new Site(new ArrayList<>(1)))
                    .copies
                    .add(call);
        }
        return List.copyOf(sites.values());
    }

    static List<@Nullable Object> keyOf(Call call) {
        return Arrays.asList(call.code().tier(), call.place(), call.callee());
    }

    Place place() {
        return copies.get(0).place();
    }

    Tier tier() {
        return copies.get(0).code().tier();
    }

    long number(Outcome outcome) {
        return copies.stream().filter(call -> call.outcome() == outcome).count();
    }

    boolean has(Outcome outcome) {
        return number(outcome) > 0;
    }

    /** The copy that speaks for those with an outcome: the first with the highest count. All read one profile. */
    Call typical(Outcome outcome) {
        return copies.stream()
                .filter(call -> call.outcome() == outcome)
                .max(Comparator.comparingLong(Call::countOrNone))
                .orElseThrow();
    }
}
