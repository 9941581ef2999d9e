package dev.jitlake.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.lake.storage.Storage;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** The publishing rule that every store must keep. */
final class Races {
    private static final int WRITERS = 4;

    private Races() {}

    static void haveOneWinner(Storage storage, int races) throws Exception {
        ExecutorService threads = Executors.newFixedThreadPool(WRITERS);
        try {
            for (int race = 0; race < races; race++) {
                String path = "_log/" + race + ".json";
                byte winner = winnerOf(path, storage, threads);
                assertThat(storage.readIfPresent(path)).containsExactly(winner);
            }
        } finally {
            threads.shutdown();
        }
        assertThat(storage.list("_log")).as("no draft is left").hasSize(races);
    }

    private static byte winnerOf(String path, Storage storage, ExecutorService threads) throws Exception {
        CyclicBarrier start = new CyclicBarrier(WRITERS);
        List<Callable<Boolean>> writers = new ArrayList<>();
        for (byte writer = 0; writer < WRITERS; writer++) {
            byte[] content = {writer};
            writers.add(() -> {
                start.await();
                return storage.publish(path, content);
            });
        }
        List<Boolean> won = new ArrayList<>();
        for (Future<Boolean> outcome : threads.invokeAll(writers)) {
            won.add(outcome.get());
        }
        assertThat(won).containsOnlyOnce(true);
        return (byte) won.indexOf(true);
    }
}
