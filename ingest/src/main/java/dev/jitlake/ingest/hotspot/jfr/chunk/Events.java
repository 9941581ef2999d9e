package dev.jitlake.ingest.hotspot.jfr.chunk;

import com.carrotsearch.hppc.IntArrayList;
import com.carrotsearch.hppc.LongObjectHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A chunk's events, or a stretch of a large one's. They are gone through in the order of the file. */
public final class Events {
    /** Makes the handler for one type of event, given the object in which each of them will come. */
    @FunctionalInterface
    public interface Subscriber {
        /** Null to pass over these events. */
        @Nullable
        Runnable handlerFor(Value event);
    }

    private record Subscription(Value event, @Nullable Runnable handler) {}

    private final Chunk chunk;
    private final Cursor records;

    Events(Chunk chunk, Cursor records) {
        this.chunk = chunk;
        this.records = records;
    }

    /** The events that a subscriber has passed over. */
    @FunctionalInterface
    public interface Rest {
        void forEach(Subscriber subscriber);
    }

    byte[] buffer() {
        return records.bytes;
    }

    public void forEach(Subscriber subscriber) {
        new Pass(subscriber, null).overAll();
    }

    /** Like {@link #forEach}, for a subscriber that leaves few events to a later one. */
    public Rest sift(Subscriber subscriber) {
        IntArrayList passedOver = new IntArrayList();
        new Pass(subscriber, passedOver).overAll();
        return later -> {
            Pass pass = new Pass(later, null);
            for (int i = 0; i < passedOver.size(); i++) {
                pass.visit(passedOver.get(i));
            }
        };
    }

    private final class Pass {
        private final @Nullable IntArrayList passedOver;
        private final Subscriber subscriber;
        private final LongObjectHashMap<Subscription> subscriptions = new LongObjectHashMap<>();
        private final Cursor in = records.at(0);
        private @Nullable Subscription latest;
        private int nextCheckpoint;

        Pass(Subscriber subscriber, @Nullable IntArrayList passedOver) {
            this.passedOver = passedOver;
            this.subscriber = subscriber;
        }

        void overAll() {
            List<Layout.Checkpoint> checkpoints = chunk.layout.checkpoints;
            nextCheckpoint = (int) checkpoints.stream()
                    .takeWhile(checkpoint -> checkpoint.offset() < records.origin)
                    .count();
            for (int start = 0; start < records.limit; start = in.limit) {
                visit(start);
            }
        }

        void visit(int start) {
            in.position = start;
            long typeId = in.openRecord(records.limit);
            if (typeId == Layout.CHECKPOINT) {
                expectCheckpoint(start);
            } else if (typeId != Layout.METADATA) {
                Subscription subscription =
                        latest != null && latest.event.type().id == typeId ? latest : turnTo(typeId);
                if (subscription.handler != null) {
                    subscription.event.scan(in);
                    if (in.position != in.limit) {
                        throw in.malformed("a " + subscription.event.type().name() + " event does not fill its record");
                    }
                    subscription.handler.run();
                } else if (passedOver != null) {
                    passedOver.add(start);
                }
            }
        }

        private void expectCheckpoint(int start) {
            List<Layout.Checkpoint> checkpoints = chunk.layout.checkpoints;
            if (nextCheckpoint == checkpoints.size()
                    || checkpoints.get(nextCheckpoint++).offset() != records.origin + start) {
                throw in.malformed("the chunk's records do not lead to its constants");
            }
        }

        private Subscription turnTo(long typeId) {
            Subscription subscription = subscriptions.get(typeId);
            if (subscription == null) {
                Value event = new Value(chunk, chunk.type(typeId, in), in);
                subscription = new Subscription(event, subscriber.handlerFor(event));
                subscriptions.put(typeId, subscription);
            }
            latest = subscription;
            return subscription;
        }
    }
}
