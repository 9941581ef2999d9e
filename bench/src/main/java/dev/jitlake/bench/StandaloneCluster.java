package dev.jitlake.bench;

import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A Spark master and its workers on 127.0.0.1, with one core and 1 GB to a worker. */
final class StandaloneCluster implements AutoCloseable {
    private static final String HOST = "127.0.0.1";

    private final Path spark;
    private final Path folder;
    private final List<Process> started = new ArrayList<>();

    StandaloneCluster(Path spark, Path folder) {
        this.spark = spark;
        this.folder = folder;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    /** Returns the options that send a command to the cluster, once all its workers are there. */
    String[] start(int workers) throws IOException, InterruptedException {
        String port;
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = Integer.toString(socket.getLocalPort());
        }
        String master = "spark://" + HOST + ":" + port;
        await(launch("master.Master", "--port", port), "New state: ALIVE");
        for (int worker = 0; worker < workers; worker++) {
            Path work = folder.resolve("worker-" + worker);
            await(
                    launch("worker.Worker", "-c", "1", "-m", "1g", "-d", work.toString(), master),
                    "Successfully registered");
        }
        return new String[] {
            "--engine=spark",
            "--master=" + master,
            "--conf=spark.driver.host=" + HOST,
            "--conf=spark.driver.bindAddress=" + HOST,
            "--conf=spark.ui.enabled=false"
        };
    }

    private Path launch(String daemon, String... options) throws IOException {
        Path log = folder.resolve("spark-" + started.size() + ".txt");
        ProcessBuilder builder = new ProcessBuilder(new ArrayList<>(List.of(
                spark.resolve("bin/spark-class").toString(),
                "org.apache.spark.deploy." + daemon,
                "--host",
                HOST,
                "--webui-port",
                "0")));
        builder.command().addAll(List.of(options));
        builder.environment().put("SPARK_LOCAL_IP", HOST);
        builder.environment().put("SPARK_MASTER_OPTS", "-Dspark.master.rest.enabled=false");
        started.add(
                builder.redirectErrorStream(true).redirectOutput(log.toFile()).start());
        return log;
    }

    private void await(Path log, String words) throws IOException, InterruptedException {
        while (!Files.readString(log).contains(words)) {
            if (!started.stream().allMatch(Process::isAlive)) {
                throw new IOException("Spark did not start; see " + log);
            }
            Thread.sleep(200);
        }
    }

    @Override
    public void close() {
        started.forEach(Process::destroy);
        started.forEach(process -> process.onExit().join());
    }
}
