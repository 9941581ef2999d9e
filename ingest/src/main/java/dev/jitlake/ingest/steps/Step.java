package dev.jitlake.ingest.steps;

import dev.jitlake.schemas.StepStatus;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * One more inline in a root. The components mean what the columns of {@code inline_steps} do.
 *
 * @param callee its {@code full_name}, by which an ingest checks that the ordinal is of this site
 * @param calleeBytes null to take the trace's
 */
public record Step(
        int ordinal,
        String callee,
        StepStatus status,
        @Nullable Integer calleeBytes,
        @Nullable Boolean isForceInline,
        @Nullable Integer codeBytesBefore,
        @Nullable Integer sizeDeltaBytes,
        @Nullable TimeDelta time,
        Map<String, Double> features) {
    public Step {
        Objects.requireNonNull(callee);
        Objects.requireNonNull(status);
        features = new TreeMap<>(features);
        if (status == StepStatus.MEASURED && (codeBytesBefore == null || sizeDeltaBytes == null)) {
            throw new IllegalArgumentException("a measured step lacks its sizes");
        } else if (!features.values().stream().allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("a feature is not a finite number");
        }
    }
}
