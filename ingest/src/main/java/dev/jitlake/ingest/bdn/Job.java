package dev.jitlake.ingest.bdn;

import dev.jitlake.schemas.BenchmarkJobs;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A job: its id, and what may be stored of the settings that differ from the defaults. */
record Job(@Nullable String id, SortedMap<String, String> settings) {
    /** A line break in a variable's value leaves a log's line without the closing parenthesis. */
    private static final Pattern DISPLAY = Pattern.compile("(?s)(.*?)(?:\\((\\w+=.*?)\\)?)?");

    /** Made up for a job without a name, and not the same in every run. */
    private static final Pattern GENERATED_ID = Pattern.compile("Job-[A-Z]{6}");

    private static final int DEFAULT_ITERATION_LIMIT = 100;

    Job {
        settings = BenchmarkJobs.allowed(settings);
    }

    /** From a text such as {@code ShortRun(IterationCount=3, LaunchCount=1)}. */
    static Job parse(String display) {
        Matcher parts = DISPLAY.matcher(display);
        if (display.isEmpty() || !parts.matches()) {
            return new Job(null, new TreeMap<>());
        }
        return new Job(parts.group(1), new TreeMap<>(Names.pairs(parts.group(2), Names.COMMA)));
    }

    /**
     * The text for {@code benchmarks.job}, which is to be the same from run to run and from export to export.
     *
     * @param isIdShared whether another job of the run has this id
     */
    @Nullable
    String label(boolean isIdShared) {
        String text = settings.entrySet().stream().map(Map.Entry::toString).collect(Collectors.joining(", "));
        if (text.isEmpty()) {
            return id;
        } else if (id == null || GENERATED_ID.matcher(id).matches()) {
            return text;
        }
        return isIdShared ? id + "(" + text + ")" : id;
    }

    /** The most iterations of one launch; null if the job asks for a fixed number. */
    @Nullable
    Integer iterationLimit() {
        if (settings.containsKey("IterationCount") || settings.containsKey("TargetCount")) {
            return null;
        }
        return count("MaxIterationCount", count("MaxTargetIterationCount", DEFAULT_ITERATION_LIMIT));
    }

    Map<String, String> knobs() {
        return BenchmarkJobs.knobs(settings);
    }

    int launches() {
        return count("LaunchCount", 1);
    }

    /** Whether the job leaves the choice of runtime to the program that started it. */
    boolean runsOnHostsRuntime() {
        return !settings.containsKey("Runtime") && !settings.containsKey("Toolchain");
    }

    private int count(String key, int otherwise) {
        String text = settings.getOrDefault(key, "");
        return text.matches("[0-9]{1,9}") ? Integer.parseInt(text) : otherwise;
    }
}
