package dev.jitlake.spark;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.hadoop.conf.Configuration;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.S3Client;

/** A standalone Spark master, two workers and SeaweedFS as S3, all on 127.0.0.1. Each process logs to NAME.log. */
final class Servers implements AutoCloseable {
    static final Duration PATIENCE = Duration.ofMinutes(20);
    static final String BUCKET = "jit";

    private static final String HOST = "127.0.0.1";
    private static final String KEY = "dummy";
    private static final String SECRET = "dummydummy";

    final List<Process> workers = new ArrayList<>();
    final String master;
    private final Path tools;
    private final Path folder;
    private final List<Process> started = new ArrayList<>();
    private final int masterPort;
    private final int s3Port;
    private int nextPort = 20_000 + ThreadLocalRandom.current().nextInt(10_000); // Below the ephemeral ports.

    /** @param tools a conda environment with pyspark and seaweedfs, and a link {@code spark} to its SPARK_HOME */
    Servers(Path tools, Path folder) {
        this.tools = tools;
        this.folder = folder;
        masterPort = freePort();
        s3Port = freePort();
        master = "spark://" + HOST + ":" + masterPort;
        Runtime.getRuntime().addShutdownHook(new Thread(this::close));
    }

    void start() throws Exception {
        writeSparkSettings();
        startS3();
        String sparkClass = tools.resolve("spark/bin/spark-class").toString();
        String deploy = "org.apache.spark.deploy.";
        run(
                "master",
                sparkClass,
                deploy + "master.Master",
                "--host",
                HOST,
                "--port",
                masterPort,
                "--webui-port",
                freePort());
        await("the master", () -> log("master").contains("New state: ALIVE"));
        for (String name : List.of("worker1", "worker2")) {
            workers.add(run(
                    name,
                    sparkClass,
                    deploy + "worker.Worker",
                    master,
                    "--host",
                    HOST,
                    "--webui-port",
                    freePort(),
                    "-c",
                    1,
                    "-m",
                    "1g",
                    "-d",
                    folder.resolve(name)));
        }
        await("the workers", () -> log("master").split("Registering worker").length > workers.size());
        await("S3", this::takesAFile);
    }

    void startOnlyS3() throws Exception {
        startS3();
        await("S3", this::takesAFile);
    }

    private void startS3() throws IOException {
        Path identities = Files.writeString(folder.resolve("s3.json"), """
                {"identities": [{"name": "test", "credentials": [{"accessKey": "%s", "secretKey": "%s"}],
                  "actions": ["Admin", "Read", "Write", "List"]}]}
                """.formatted(KEY, SECRET));
        List<Object> command = new ArrayList<>(List.of(
                tools.resolve("bin/weed"),
                "server",
                "-dir=" + Files.createDirectory(folder.resolve("weed")),
                "-ip=" + HOST,
                "-ip.bind=" + HOST,
                "-master.telemetry=false",
                "-master.volumeSizeLimitMB=64",
                "-volume.max=40",
                "-volume.minFreeSpace=100MiB",
                "-s3",
                "-s3.port=" + s3Port,
                "-s3.port.grpc=" + freePort(),
                "-s3.port.iceberg=0",
                "-s3.config=" + identities));
        for (String part : List.of("master", "volume", "filer")) {
            command.add("-" + part + ".port=" + freePort());
            command.add("-" + part + ".port.grpc=" + freePort());
        }
        run("weed", command.toArray());
    }

    private boolean takesAFile() {
        try (S3Client s3 = S3Client.builder()
                .endpointOverride(URI.create("http://" + HOST + ":" + s3Port))
                .region(Region.US_EAST_1)
                .forcePathStyle(true)
                .credentialsProvider(StaticCredentialsProvider.create(AwsBasicCredentials.create(KEY, SECRET)))
                .build()) {
            if (s3.listBuckets().buckets().isEmpty()) {
                s3.createBucket(request -> request.bucket(BUCKET));
            }
            s3.putObject(request -> request.bucket(BUCKET).key("ready"), RequestBody.fromBytes(new byte[4096]));
            return true;
        } catch (SdkException e) {
            return false;
        }
    }

    static Map<String, String> s3Settings(int port) {
        return Map.of(
                "fs.s3a.endpoint", "http://" + HOST + ":" + port,
                "fs.s3a.endpoint.region", "us-east-1",
                "fs.s3a.path.style.access", "true",
                "fs.s3a.connection.ssl.enabled", "false",
                "fs.s3a.access.key", KEY,
                "fs.s3a.secret.key", SECRET,
                "fs.s3a.aws.credentials.provider", "org.apache.hadoop.fs.s3a.SimpleAWSCredentialsProvider");
    }

    /** For {@code env}: what leads the libraries that do not use Hadoop to this server. */
    List<String> s3Variables() {
        return List.of(
                "AWS_ENDPOINT_URL=http://" + HOST + ":" + s3Port,
                "AWS_ALLOW_HTTP=true",
                "AWS_REGION=us-east-1",
                "AWS_ACCESS_KEY_ID=" + KEY,
                "AWS_SECRET_ACCESS_KEY=" + SECRET);
    }

    Configuration hadoop() {
        Configuration settings = new Configuration();
        s3Settings(s3Port).forEach(settings::set);
        return settings;
    }

    private void writeSparkSettings() throws IOException {
        String s3Jars = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .filter(jar -> jar.matches(".*/(software/amazon|hadoop-aws|reactive-streams|wildfly-openssl)/.*"))
                .collect(Collectors.joining(File.pathSeparator));
        List<String> lines = new ArrayList<>(List.of(
                "spark.driver.host " + HOST,
                "spark.driver.bindAddress " + HOST,
                "spark.ui.enabled false",
                "spark.master.rest.enabled false",
                "spark.local.dir " + folder,
                "spark.hadoop.hadoop.tmp.dir " + folder,
                "spark.sql.shuffle.partitions 2",
                "spark.network.timeout " + PATIENCE.toSeconds() + "s",
                "spark.worker.timeout " + PATIENCE.toSeconds(),
                "spark.driver.extraClassPath " + s3Jars,
                "spark.executor.extraClassPath " + s3Jars));
        s3Settings(s3Port).forEach((key, value) -> lines.add("spark.hadoop." + key + " " + value));
        Files.write(Files.createDirectory(folder.resolve("conf")).resolve("spark-defaults.conf"), lines);
    }

    /** Starts a process that sees this Spark, its settings, and no account of a cloud. Its output goes to NAME.out. */
    synchronized Process run(String name, Object... command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(
                        Stream.of(command).map(Object::toString).toList())
                .directory(folder.toFile())
                .redirectOutput(folder.resolve(name + ".out").toFile())
                .redirectError(folder.resolve(name + ".log").toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().removeIf(key -> key.matches("(?i)(AWS|SPARK|HADOOP)_.*|.*_PROXY"));
        environment.putAll(Map.of(
                "SPARK_HOME",
                tools.resolve("spark").toString(),
                "SPARK_CONF_DIR",
                folder.resolve("conf").toString(),
                "SPARK_LOCAL_IP",
                HOST,
                "SPARK_LOCAL_HOSTNAME",
                "localhost",
                "PYSPARK_PYTHON",
                tools.resolve("bin/python").toString(),
                "AWS_EC2_METADATA_DISABLED",
                "true",
                "JAVA_HOME",
                System.getProperty("java.home"),
                "JAVA_TOOL_OPTIONS",
                "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC"));
        Process process = builder.start();
        started.add(process);
        return process;
    }

    String log(String name) throws IOException {
        return new String(Files.readAllBytes(folder.resolve(name + ".log")), UTF_8);
    }

    String output(String name) throws IOException {
        return Files.readString(folder.resolve(name + ".out"));
    }

    void await(String what, Callable<Boolean> condition) throws Exception {
        Instant deadline = Instant.now().plus(PATIENCE);
        while (!condition.call()) {
            if (Instant.now().isAfter(deadline)) {
                throw new AssertionError("waited " + PATIENCE + " for " + what + "; the logs are in " + folder);
            }
            Thread.sleep(200);
        }
    }

    /** As when its machine fails: the process and those that it started, without warning. */
    static void kill(Process process) {
        List<ProcessHandle> below = process.descendants().toList();
        process.destroyForcibly();
        below.forEach(ProcessHandle::destroyForcibly);
        process.onExit().join();
    }

    private int freePort() {
        while (true) {
            try (ServerSocket socket = new ServerSocket(nextPort++, 1, InetAddress.getLoopbackAddress())) {
                return socket.getLocalPort();
            } catch (IOException e) {
                // It is taken.
            }
        }
    }

    @Override
    public synchronized void close() {
        started.stream().filter(Process::isAlive).forEach(Servers::kill);
    }
}
