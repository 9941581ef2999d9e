package dev.jitlake.ingest.benchmark;

import java.util.ArrayList;
import java.util.List;

/** The histogram behind an MValue. Its bins are unequal: each is centred on the densest values that are left. */
final class AdaptiveHistogram {
    static final double TOLERANCE = 1e-9;

    /** Edges are multiples of this. */
    private static final double GRID = 0.0001;

    /** No bin need be narrower than this share of its values. */
    private static final double RELATIVE_WIDTH = 0.02;

    /** Two edges lie at least this share of the width apart. */
    private static final double MARGIN = 0.1;

    private static final int MAX_EDGES_PER_VALUE = 10;

    private record Bin(double lower, double upper, int count, double top) {
        double width() {
            return upper - lower;
        }

        Bin joinedWith(Bin right) {
            return new Bin(lower, right.upper, count + right.count, right.top);
        }
    }

    private final double[] sorted;
    private final double width;
    private final List<Double> edges = new ArrayList<>();

    private AdaptiveHistogram(double[] sorted, double width) {
        this.sorted = sorted;
        this.width = width;
    }

    /** The count of each bin from left to right; none if the edges do not settle. */
    static int[] counts(double[] sorted, double width, int narrowestBinDivisor) {
        AdaptiveHistogram histogram = new AdaptiveHistogram(sorted, up(width));
        if (sorted[sorted.length - 1] - sorted[0] < histogram.width) {
            return new int[] {sorted.length};
        } else if (!histogram.placeEdges()) {
            return new int[0];
        }
        List<Bin> bins = histogram.bins();
        mergeNarrow(bins, histogram.width / narrowestBinDivisor);
        return bins.stream().mapToInt(Bin::count).toArray();
    }

    private boolean placeEdges() {
        edges.add(down(sorted[0] - width / 2));
        edges.add(up(sorted[sorted.length - 1] + width / 2));
        for (int cursor = 0, at = firstWide(0); at >= 0; at = firstWide(cursor)) {
            cursor += divide(at) ? 1 : 0;
            if (edges.size() > (long) MAX_EDGES_PER_VALUE * sorted.length) {
                return false;
            }
        }
        return true;
    }

    private int firstWide(int cursor) {
        for (int at = cursor; at + 1 < edges.size(); at++) {
            double lo = edges.get(at);
            double hi = edges.get(at + 1);
            if (hi - lo > Math.max((1 + 2 * MARGIN) * width, RELATIVE_WIDTH * (lo + hi) / 2)) {
                return at;
            }
        }
        return -1;
    }

    /** Adds up to one edge to an interval, and says whether the cursor moves on. */
    private boolean divide(int at) {
        double lo = edges.get(at);
        double hi = edges.get(at + 1);
        int from = countBelow(Math.nextUp(lo - TOLERANCE));
        int to = countBelow(hi - TOLERANCE);
        if (from >= to) {
            edges.add(at + 1, down(lo + width));
            return true;
        }
        double centre = centreOfDensest(from, to);
        double half = Math.max(width, RELATIVE_WIDTH * centre) / 2;
        double left = down(centre - half);
        if (left > lo + MARGIN * width) {
            edges.add(at + 1, left);
            return false;
        }
        double right = down(Math.min(centre + half, hi));
        if (right > lo + MARGIN * width && right < hi - MARGIN * width) {
            edges.add(at + 1, right);
        }
        return true;
    }

    /** The middle of the longest run that spans less than the width; on a tie the narrowest, then the first. */
    private double centreOfDensest(int from, int to) {
        int bestFirst = from;
        int bestLast = from;
        for (int first = from, last = from; first < to; first++) {
            while (last + 1 < to && sorted[last + 1] - sorted[first] < width) {
                last++;
            }
            int longer = (last - first) - (bestLast - bestFirst);
            if (longer > 0 || (longer == 0 && sorted[last] - sorted[first] < sorted[bestLast] - sorted[bestFirst])) {
                bestFirst = first;
                bestLast = last;
            }
        }
        return (sorted[bestFirst] + sorted[bestLast]) / 2;
    }

    /** Without the empty ones at both ends. */
    private List<Bin> bins() {
        List<Bin> bins = new ArrayList<>();
        for (int at = 0, counted = 0; at + 1 < edges.size() && counted < sorted.length; at++) {
            int upTo = at + 2 == edges.size() ? sorted.length : countBelow(edges.get(at + 1));
            if (upTo > 0) {
                bins.add(new Bin(edges.get(at), edges.get(at + 1), upTo - counted, sorted[upTo - 1]));
            }
            counted = upTo;
        }
        return bins;
    }

    private static void mergeNarrow(List<Bin> bins, double narrowest) {
        for (int at = 0; at < bins.size() && bins.size() > 1; ) {
            Bin bin = bins.get(at);
            if (bin.width() < Math.max(narrowest, RELATIVE_WIDTH * bin.top)) {
                boolean toTheLeft = at + 1 == bins.size()
                        || (at > 0
                                && bins.get(at - 1).width() < bins.get(at + 1).width());
                int left = toTheLeft ? at - 1 : at;
                bins.set(left, bins.get(left).joinedWith(bins.remove(left + 1)));
            } else {
                at++;
            }
        }
    }

    private int countBelow(double limit) {
        int count = 0;
        while (count < sorted.length && sorted[count] < limit) {
            count++;
        }
        return count;
    }

    private static double down(double value) {
        return Math.floor(value / GRID) * GRID;
    }

    private static double up(double value) {
        return Math.ceil(value / GRID) * GRID;
    }
}
