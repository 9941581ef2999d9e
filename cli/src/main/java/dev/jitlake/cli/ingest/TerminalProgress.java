package dev.jitlake.cli.ingest;

import dev.jitlake.ingest.exec.Progress;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** One progress bar on stderr for each stage of an ingest. */
final class TerminalProgress implements Progress, AutoCloseable {
    private @Nullable ProgressBar bar;

    /** The launcher knows whether stderr is a terminal; the JDK can tell that only of stdin and stdout together. */
    static boolean isWanted() {
        return Boolean.getBoolean("jitlake.stderr.terminal");
    }

    @Override
    public synchronized void update(String stage, long done, long total) {
        if (bar == null || !bar.getTaskName().equals(stage)) {
            close();
            bar = new ProgressBarBuilder()
                    .setTaskName(stage)
                    .setInitialMax(total)
                    .setStyle(ProgressBarStyle.UNICODE_BLOCK)
                    .setUpdateIntervalMillis(200)
                    .clearDisplayOnFinish()
                    .build();
        }
        bar.stepTo(Math.max(done, bar.getCurrent()));
    }

    @Override
    public synchronized void close() {
        if (bar != null) {
            bar.close();
            bar = null;
        }
    }
}
