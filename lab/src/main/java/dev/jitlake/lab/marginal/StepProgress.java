package dev.jitlake.lab.marginal;

import java.time.Duration;
import java.util.Locale;
import java.util.function.Consumer;

/** Says every few seconds how far one shard has come. */
public final class StepProgress {
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private final String activity;
    private final String unit;
    private final int total;
    private final Consumer<String> lines;
    private long lastLine = System.nanoTime();
    private int done;

    /** @param unit what is counted, in the plural */
    public StepProgress(String activity, String unit, int total, Consumer<String> lines) {
        this.activity = activity;
        this.unit = unit;
        this.total = total;
        this.lines = lines;
    }

    /** One more is done. */
    public void advance() {
        done++;
        if (System.nanoTime() - lastLine >= INTERVAL.toNanos()) {
            lastLine = System.nanoTime();
            lines.accept(String.format(Locale.ROOT, "  %s: %,d of %,d %s", activity, done, total, unit));
        }
    }
}
