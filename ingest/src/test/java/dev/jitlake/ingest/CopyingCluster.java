package dev.jitlake.ingest;

import dev.jitlake.ingest.exec.Cluster;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.io.Serializable;
import java.util.List;
import java.util.function.Consumer;

/** A cluster in this thread. Tasks and results are serialised, and a task may run several times. */
public final class CopyingCluster implements Cluster {
    private final int attempts;

    public CopyingCluster(int attempts) {
        this.attempts = attempts;
    }

    @Override
    public int slots() {
        return 3;
    }

    @Override
    public long taskBytes() {
        return 256 << 20;
    }

    @Override
    public <T extends Serializable> void run(String stage, List<? extends Task<T>> tasks, Consumer<List<T>> finished) {
        for (Task<T> task : tasks) {
            for (int lost = 1; lost < attempts; lost++) {
                copy(task).run();
            }
            finished.accept(List.of(copy(copy(task).run())));
        }
    }

    @SuppressWarnings({"unchecked", "BanSerializableRead"})
    private static <T> T copy(T object) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
                out.writeObject(object);
            }
            return (T) new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray())).readObject();
        } catch (IOException | ClassNotFoundException e) {
            throw new AssertionError(e);
        }
    }
}
