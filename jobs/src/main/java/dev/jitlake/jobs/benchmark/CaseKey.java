package dev.jitlake.jobs.benchmark;

import dev.jitlake.jobs.result.Result.Line;
import java.util.Comparator;
import java.util.Map;
import java.util.Objects;

/** What makes a case the same in another result set. */
record CaseKey(String benchmark, String mode, Map<String, String> params) {
    /** Shorter parameters come first, so that 16 stands before 128. */
    static final Comparator<CaseKey> ORDER = Comparator.comparing(CaseKey::benchmark)
            .thenComparing(CaseKey::mode)
            .thenComparing(key -> key.params.toString().length())
            .thenComparing(key -> key.params.toString());

    /** This key with only the last part of its name. */
    CaseKey ofMethod() {
        return new CaseKey(benchmark.substring(benchmark.lastIndexOf('.') + 1), mode, params);
    }

    static CaseKey of(Line row) {
        return new CaseKey(row.text("benchmark"), Objects.toString(row.get("mode"), ""), row.texts("params"));
    }
}
