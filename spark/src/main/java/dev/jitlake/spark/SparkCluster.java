package dev.jitlake.spark;

import dev.jitlake.ingest.exec.Cluster;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.hadoop.util.ShutdownHookManager;
import org.apache.spark.SimpleFutureAction;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.util.Utils;
import scala.collection.Iterator;
import scala.concurrent.ExecutionContext;
import scala.jdk.javaapi.CollectionConverters;
import scala.runtime.AbstractFunction1;
import scala.runtime.BoxedUnit;

/**
 * Runs an ingest's tasks as one Spark job per stage. Spark reports one attempt of each task, whatever it has retried or
 * speculated. Tasks and results travel as bytes, because Kryo, which a cluster may be set to, cannot write records.
 */
final class SparkCluster implements Cluster {
    private static final String TASK_BYTES = "spark.jitlake.taskBytes";

    /** Follows the last result of a job. */
    private static final byte[] END = {};

    private final JavaSparkContext context;
    private final long taskBytes;

    private static final class Attempt extends AbstractFunction1<Iterator<byte[]>, byte[]> implements Serializable {
        private static final long serialVersionUID = 1;

        @Override
        public byte[] apply(Iterator<byte[]> partition) {
            Task<?> task = Utils.deserialize(partition.next(), SparkCluster.class.getClassLoader());
            byte[] result = Utils.serialize(task.run());
            if (ShutdownHookManager.get().isShutdownInProgress()) {
                // Hadoop has closed its file systems, and the task may have taken sound files for unreadable ones.
                throw new IllegalStateException("the executor is shutting down");
            }
            return result;
        }
    }

    SparkCluster(JavaSparkContext context) {
        this.context = context;
        this.taskBytes = context.getConf().getSizeAsBytes(TASK_BYTES, "512m");
        if (taskBytes < 1) {
            throw new UsageException(TASK_BYTES + " must be a size such as 512m");
        }
    }

    @Override
    public int slots() {
        return context.defaultParallelism();
    }

    @Override
    public long taskBytes() {
        return taskBytes;
    }

    @Override
    public <T extends Serializable> void run(String stage, List<? extends Task<T>> tasks, Consumer<List<T>> finished) {
        if (tasks.isEmpty()) {
            return;
        }
        BlockingQueue<byte[]> results = new LinkedBlockingQueue<>();
        SimpleFutureAction<BoxedUnit> job = submit(stage, tasks, results);
        try {
            for (boolean ended = false; !ended; ) {
                List<byte[]> arrived = new ArrayList<>(List.of(results.take()));
                results.drainTo(arrived);
                ended = arrived.remove(END);
                finished.accept(arrived.stream()
                        .map(bytes -> Utils.<T>deserialize(bytes, SparkCluster.class.getClassLoader()))
                        .toList());
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new JitlakeException("interrupted; what was committed before is intact", e);
        } finally {
            if (!job.isCompleted()) {
                job.cancel();
            }
        }
        if (job.value().get().isFailure()) {
            throw SparkFailure.of(
                    stage + " failed on Spark, and what was committed before is intact",
                    job.value().get().failed().get());
        }
    }

    private SimpleFutureAction<BoxedUnit> submit(
            String stage, List<? extends Task<?>> tasks, BlockingQueue<byte[]> results) {
        List<byte[]> packed = tasks.stream().map(Utils::serialize).toList();
        List<Object> partitions =
                IntStream.range(0, tasks.size()).<Object>mapToObj(i -> i).toList();
        try {
            context.setJobDescription("jitlake ingest: " + stage);
            SimpleFutureAction<BoxedUnit> job = context.sc()
                    .submitJob(
                            context.parallelize(packed, tasks.size()).rdd(),
                            new Attempt(),
                            CollectionConverters.asScala(partitions).toSeq(),
                            (partition, result) -> {
                                results.add(result);
                                return BoxedUnit.UNIT;
                            },
                            () -> BoxedUnit.UNIT);
            job.onComplete(outcome -> results.add(END), ExecutionContext.global());
            return job;
        } catch (Exception e) {
            throw SparkFailure.of(stage + " cannot start on Spark", e);
        } finally {
            context.setJobDescription(null);
        }
    }
}
