package dev.jitlake.jobs.learn;

import org.tribuo.classification.dtree.impurity.GiniIndex;

/**
 * The limit on one input that leaves some decisions the least mixed. It is sought in counts by value, since Tribuo's
 * trainer would index the examples anew for each fold's tree.
 */
final class Split {
    private static final GiniIndex GINI = new GiniIndex();

    private final float[] all;
    private double impurity;
    private int input = -1;
    private long limit;

    Split(long inlined, long refused) {
        all = new float[] {(float) inlined, (float) refused};
        impurity = GINI.impurity(all);
    }

    /** Tries each limit on an input, given the counts at each of its ascending values. */
    void search(int tried, double[] values, long[] inlined, long[] refused) {
        float[] below = new float[2];
        float[] above = all.clone();
        int last = -1;
        for (int i = 0; i < values.length; i++) {
            if (inlined[i] + refused[i] == 0) {
                continue;
            }
            if (last >= 0) {
                double mixed = (GINI.impurityWeighted(below) + GINI.impurityWeighted(above)) / (all[0] + all[1]);
                if (mixed < impurity) {
                    impurity = mixed;
                    input = tried;
                    // Every input is a whole number, so the limit below the midpoint divides them alike.
                    limit = values[last] == (double) Rule.UNKNOWN
                            ? Rule.UNKNOWN
                            : (long) Math.floor((values[last] + values[i]) / 2);
                }
            }
            below[0] += (float) inlined[i];
            below[1] += (float) refused[i];
            above[0] = all[0] - below[0];
            above[1] = all[1] - below[1];
            last = i;
        }
    }

    boolean isFound() {
        return input >= 0;
    }

    int input() {
        return input;
    }

    long limit() {
        return limit;
    }
}
