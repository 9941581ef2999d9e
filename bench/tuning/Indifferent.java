import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/**
 * A program that no flag affects. It gives the JIT some work, so that a tuning has candidates, and then sleeps until a time
 * after its start that is drawn at random, with a long tail.
 */
public final class Indifferent {
    public static void main(String[] args) throws InterruptedException {
        long start = System.nanoTime();
        double millis = 150 + 20 * Math.exp(new Random().nextGaussian() * 0.7);
        Map<String, Integer> counts = new HashMap<>();
        for (int i = 0; i < 100_000; i++) {
            String key = Integer.toString(i % 500);
            counts.put(key, counts.getOrDefault(key, 0) + 1);
        }
        Thread.sleep(Math.max(0, (long) millis - (System.nanoTime() - start) / 1_000_000));
        System.out.println(counts.size());
    }
}
