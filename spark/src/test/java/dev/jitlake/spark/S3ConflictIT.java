package dev.jitlake.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Hadoop's real client, against a server that answers conditional writes as S3 does while another is under way. */
@Tag("slow")
class S3ConflictIT {
    private static final byte[] COMMIT = {'{', '}'};

    private final Set<String> stored = ConcurrentHashMap.newKeySet();
    private final Map<String, Integer> attempts = new ConcurrentHashMap<>();

    @Test
    void aConflictIsTriedAgainUntilTheRaceIsDecided() throws IOException {
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", this::answer);
        server.start();
        Configuration settings = new Configuration();
        Servers.s3Settings(server.getAddress().getPort()).forEach(settings::set);
        settings.set("fs.s3a.fast.upload.buffer", "array");
        Path root = new Path("s3a://jit/lake");
        try (FileSystem s3 = FileSystem.newInstance(root.toUri(), settings)) {
            HadoopStorage storage = HadoopStorage.at(s3, root);
            stored.add("lost");

            assertThat(storage.publish("won", COMMIT)).isTrue();
            assertThat(storage.publish("lost", COMMIT)).isFalse();
            assertThatThrownBy(() -> storage.publish("busy", COMMIT)).hasMessageContaining("6 attempts with 409");
            assertThat(attempts).containsAllEntriesOf(Map.of("won", 3, "lost", 3, "busy", 6));
            assertThat(stored).contains("won").doesNotContain("busy");
        } finally {
            server.stop(0);
        }
    }

    private void answer(HttpExchange exchange) throws IOException {
        try (exchange) {
            exchange.getRequestBody().readAllBytes();
            String name = new Path(exchange.getRequestURI().getPath()).getName();
            if (exchange.getRequestMethod().equals("GET")) {
                send(exchange, 200, "<ListBucketResult><KeyCount>0</KeyCount></ListBucketResult>");
            } else if (!exchange.getRequestMethod().equals("PUT")) {
                exchange.sendResponseHeaders(404, -1);
            } else if (!name.endsWith(".tmp") && (attempts.merge(name, 1, Integer::sum) < 3 || name.equals("busy"))) {
                send(exchange, 409, "<Error><Code>ConditionalRequestConflict</Code></Error>");
            } else if (!stored.add(name) && exchange.getRequestHeaders().containsKey("If-None-Match")) {
                send(exchange, 412, "<Error><Code>PreconditionFailed</Code></Error>");
            } else {
                exchange.sendResponseHeaders(200, -1);
            }
        }
    }

    private static void send(HttpExchange exchange, int status, String xml) throws IOException {
        exchange.sendResponseHeaders(status, xml.length());
        exchange.getResponseBody().write(xml.getBytes(UTF_8));
    }
}
