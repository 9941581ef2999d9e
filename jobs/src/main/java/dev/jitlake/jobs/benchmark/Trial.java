package dev.jitlake.jobs.benchmark;

import dev.jitlake.jobs.compare.ComparedRun;
import dev.jitlake.jobs.views.RunSetup;
import dev.jitlake.schemas.Configuration;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * A case's result in one launch, with the traces of its forks.
 *
 * @param run the result set
 * @param forks at least one; JMH starts them all alike, so the first stands for their settings
 */
record Trial(CaseResult result, ComparedRun run, List<ComparedRun> forks) {
    Map<String, String> labels() {
        return run.namingLabels();
    }

    /** How the forks really ran, whatever the labels say. */
    Map<String, String> setup() {
        Map<String, String> setup = new TreeMap<>(forks.get(0).setup().settings());
        setup.remove(Configuration.RELEASE);
        setup.put(RunSetup.TARGET, String.valueOf(run.setting(RunSetup.TARGET)));
        setup.put(ComparedRun.VERSION, String.valueOf(forks.get(0).setting(ComparedRun.VERSION)));
        setup.put("threads", String.valueOf(result.row().get("threads")));
        return setup;
    }

    /** The labels, or else the flags, of some names. */
    Map<String, String> settings(List<String> keys) {
        Map<String, String> settings = new TreeMap<>(forks.get(0).flags());
        settings.putAll(setup());
        settings.putAll(run.keys());
        settings.keySet().retainAll(keys);
        return settings;
    }
}
