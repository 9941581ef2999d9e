package dev.jitlake.ingest.reader;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class PiecesTest {
    static Stream<Throwable> failures() {
        return Stream.of(new IOException(), new IllegalStateException(), new OutOfMemoryError());
    }

    @ParameterizedTest
    @MethodSource("failures")
    void aHelpersFailureIsThrownInItsTurn(Throwable failure) throws InterruptedException {
        IdleThreads threads = new IdleThreads(2);
        Thread helper = new Thread(() -> threads.work(() -> {}));
        helper.start();
        List<String> taken = new ArrayList<>();

        threads.work(
                () -> assertThatThrownBy(() -> readWithHelp(taken, failure)).isSameAs(failure));
        helper.join();

        assertThat(taken).containsExactly("before");
    }

    private static void readWithHelp(List<String> taken, Throwable failure) throws IOException {
        while (IdleThreads.count() == 0) {
            Thread.onSpinWait();
        }
        CompletableFuture<Void> begun = new CompletableFuture<>();
        try (Pieces<String> pieces = new Pieces<>(3, taken::add)) {
            pieces.add(() -> "before");
            pieces.add(() -> {
                begun.complete(null);
                if (failure instanceof IOException checked) {
                    throw checked;
                } else if (failure instanceof Error error) {
                    throw error;
                }
                throw (RuntimeException) failure;
            });
            pieces.add(() -> "after");
            begun.join();
            pieces.finish();
        }
    }

    /** Pieces that were offered to it would stay in memory to the end of the ingest. */
    @Test
    void aThreadThatHasFailedIsNoHelper() {
        IdleThreads threads = new IdleThreads(2);
        assertThatThrownBy(() -> threads.work(() -> {
                    throw new IllegalStateException("failed");
                }))
                .hasMessage("failed");

        threads.work(() -> assertThat(IdleThreads.count()).isZero());
    }
}
