package dev.jitlake.jobs.views;

import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;

/**
 * The parameters that steer the {@code studied_} views, which read them from the view {@code job_settings}.
 *
 * @param regime which compilations count
 * @param pools whether runs of different configurations are added up
 */
public record JobSettings(String regime, boolean pools) {
    public static final List<Parameter> PARAMETERS = List.of(Parameter.REGIME, Parameter.CONFIGURATIONS);
    public static final JobSettings DEFAULT = new JobSettings(Parameter.DEFAULT_REGIME, false);

    private static final String POOLED = "pooled";

    /** From the values of a job's parameters. */
    public static JobSettings of(Map<String, Object> values) {
        return new JobSettings(
                String.valueOf(values.getOrDefault(Parameter.REGIME.name(), DEFAULT.regime)),
                POOLED.equals(values.get(Parameter.CONFIGURATIONS.name())));
    }

    /** As parameters of another job. */
    public Map<String, String> asParameters() {
        return Map.of(Parameter.REGIME.name(), regime, Parameter.CONFIGURATIONS.name(), pools ? POOLED : "apart");
    }

    /** Whether a bulk run gives its forced compilations alone, so that no row holds it together with another kind of run. */
    boolean separatesBulkRuns() {
        return regime.equals(DEFAULT.regime) || regime.equals("forced");
    }

    public String sql(UnaryOperator<String> literal) {
        return "SELECT " + literal.apply(regime) + " AS regime";
    }
}
