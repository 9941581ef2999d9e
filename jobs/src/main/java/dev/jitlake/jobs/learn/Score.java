package dev.jitlake.jobs.learn;

import dev.jitlake.jobs.learn.SizeModel.Guess;

/** Adds up how guesses fare against measured changes. A figure over no inlines is NaN. */
final class Score {
    private long n;
    private long signsRight;
    private double sum;
    private double squares;
    private double squaredError;
    private double error;

    void add(double change, Guess guess) {
        n++;
        signsRight += guess.grows() == (change > 0) ? 1 : 0;
        sum += change;
        squares += change * change;
        squaredError += Math.pow(change - guess.change(), 2);
        error += Math.abs(change - guess.change());
    }

    double n() {
        return (double) n;
    }

    double r2() {
        return 1 - squaredError / (squares - sum * sum / n);
    }

    double signAccuracy() {
        return signsRight / n();
    }

    double meanError() {
        return error / n;
    }
}
