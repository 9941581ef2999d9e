package dev.jitlake.ingest.bdn;

import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The lines above a summary table. */
final class Environment {
    private static final Pattern VERSION = Pattern.compile("(?:// )?BenchmarkDotNet[= ]v([0-9][^\\s,]*).*");
    private static final Pattern JOB = Pattern.compile("(\\S.{0,200}?) +: +((?:\\.NET|Mono|Clr|NativeAOT)\\b.*)");
    private static final Pattern SETTING_GAP = Pattern.compile(" {2,}(?=\\w+=)");

    /** BenchmarkDotNet's. */
    @Nullable
    String version;

    final Map<String, String> runtimeByJob = new HashMap<>();

    /** The settings that all rows share, and that therefore have no column. */
    final Map<String, String> commonSettings = new HashMap<>();

    static @Nullable String versionIn(String line) {
        Matcher version = VERSION.matcher(line);
        return version.matches() ? version.group(1) : null;
    }

    /** Takes any line. Those before the version are none of BenchmarkDotNet's. */
    void add(String line) {
        String plain = line.strip();
        String named = versionIn(plain);
        if (named != null) {
            version = named;
            runtimeByJob.clear();
            commonSettings.clear();
        } else if (version != null) {
            Matcher job = JOB.matcher(plain);
            if (job.matches() && !job.group(1).equals("[Host]")) {
                runtimeByJob.put(job.group(1), Names.runtimeOf(job.group(2)));
            } else if (SummaryTable.isJobColumn(plain.substring(0, Math.max(0, plain.indexOf('='))))) {
                commonSettings.putAll(Names.pairs(plain, SETTING_GAP));
            }
        }
    }

    /** The job of a table that has no column for it. */
    @Nullable
    String onlyJob() {
        return commonSettings.getOrDefault(
                "Job",
                runtimeByJob.size() == 1 ? runtimeByJob.keySet().iterator().next() : null);
    }
}
