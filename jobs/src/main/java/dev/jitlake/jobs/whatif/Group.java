package dev.jitlake.jobs.whatif;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsLast;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The compilations that may be pooled. */
record Group(
        String compiler, @Nullable Integer tier, @Nullable String regime, String instrumentation, String timeSource) {
    static final Comparator<Group> ORDER = comparing(Group::compiler)
            .thenComparing(Group::tier, nullsLast(naturalOrder()))
            .thenComparing(Group::regime, nullsLast(naturalOrder()))
            .thenComparing(Group::instrumentation);

    static final List<String> COLUMNS = List.of("runtime", "compiler", "tier", "tier_name", "regime");

    static Group of(Run run, Compilation compilation) {
        return new Group(
                compilation.compiler(),
                compilation.tier(),
                compilation.regime(),
                run.instrumentation(),
                run.timeSource());
    }

    /** A row's first cells, for {@link #COLUMNS}. */
    List<@Nullable Object> cells() {
        return new ArrayList<>(Arrays.<@Nullable Object>asList("hotspot", compiler, tier, null, regime));
    }
}
