package dev.jitlake.jobs.trend;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.math3.distribution.TDistribution;
import org.apache.commons.math3.stat.StatUtils;

/**
 * Finds the steps of one figure, night by night. The noise is that of the changes from one earlier night to the next, on
 * logarithms, so a lasting shift is in it once at most. No later night can change a verdict.
 */
final class Steps {
    private static final int REMEMBERED_CHANGES = 30;
    private static final int REMEMBERED_LEVELS = 7;

    /** A figure that steps more often than this within the remembered changes is noisy. */
    private static final int MOST_STEPS = 4;

    /** With fewer changes than this the least step is larger, since equal figures may be chance. */
    private static final double SHORT_HISTORY = 4;

    /**
     * By the number of changes, Student's 99.75% point. Neighbouring changes share a night, so each further one adds two
     * thirds of a degree of freedom. It stays at 4 or more, as real noise has long tails.
     */
    private static final double[] FACTORS = IntStream.rangeClosed(1, REMEMBERED_CHANGES)
            .mapToDouble(n ->
                    Math.max(4, new TDistribution(null, (2.0 * n + 1) / 3).inverseCumulativeProbability(0.9975)))
            .toArray();

    /** Stands for 0, which has no logarithm. */
    private static final double TINY = 1e-9;

    private record Change(double size, boolean isStep) {}

    private final double least;
    private final List<Change> changes = new ArrayList<>();

    /** The figures since the last step. */
    private final List<Double> level = new ArrayList<>();

    /** @param least the smallest share of the figure that can be a step */
    Steps(double least) {
        this.least = least;
    }

    /**
     * Takes the next night's figure, and says whether it is a step: far from both the last night and the level before it.
     *
     * @param slack a difference from the last night that is no step, however steady the figure was
     */
    boolean isStep(double figure, double slack) {
        boolean isStep = false;
        if (!level.isEmpty()) {
            double last = level.get(level.size() - 1);
            double usual = StatUtils.percentile(
                    last(REMEMBERED_LEVELS, level).stream().mapToDouble(x -> x).toArray(), 50);
            double change = logRatio(figure, last);
            double limit = limit();
            isStep = Math.abs(figure - last) > slack
                    && Math.abs(change) > limit
                    && Math.signum(change) * logRatio(figure, usual) > limit;
            changes.add(new Change(Math.abs(change), isStep));
        }
        if (isStep) {
            level.clear();
        }
        level.add(figure);
        return isStep;
    }

    private double limit() {
        List<Change> recent = last(REMEMBERED_CHANGES, changes);
        long steps = Math.min(recent.stream().filter(Change::isStep).count(), MOST_STEPS);
        DoubleSummaryStatistics squares = recent.stream()
                .sorted(Comparator.comparing(Change::isStep)
                        .thenComparing(Change::size)
                        .reversed())
                .skip(steps)
                .mapToDouble(change -> change.size * change.size)
                .summaryStatistics();
        int n = (int) squares.getCount();
        return n == 0
                ? Double.POSITIVE_INFINITY
                : Math.max(
                        FACTORS[n - 1] * Math.sqrt(squares.getAverage()),
                        Math.log1p(least * Math.max(1, SHORT_HISTORY / n)));
    }

    private static double logRatio(double to, double from) {
        return Math.log(Math.max(to, TINY) / Math.max(from, TINY));
    }

    private static <T> List<T> last(int count, List<T> all) {
        return all.subList(Math.max(0, all.size() - count), all.size());
    }
}
