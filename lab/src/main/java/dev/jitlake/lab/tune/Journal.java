package dev.jitlake.lab.tune;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonParseException;
import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.files.Privacy;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Random;
import java.util.stream.Stream;

/**
 * The steps of a tuning, one JSON line each, with the budget and the clock that held. The search decides by these and by
 * a seed alone, so a tuning resumes by going through it again and taking the recorded steps for new ones. It thus reaches
 * the same finalist, and goes on with the same confirmation.
 */
final class Journal implements AutoCloseable {
    static final String SURVEY = "survey";

    private static final String FILE = "journal.jsonl";
    private static final Gson JSON = new Gson();

    private record Header(Map<String, String> settings, long seed) {}

    /** @param at the clock when the step ended */
    private record Entry(String step, double budget, double at, JsonElement result) {}

    private final Path file;
    private final FileChannel channel;
    private final Deque<Entry> recorded = new ArrayDeque<>();
    private final double budget;
    private final long seed;
    private final long origin;
    private double now;

    private Journal(Path file, FileChannel channel, Map<String, String> settings, double budget, long started)
            throws IOException {
        this.file = file;
        this.channel = channel;
        this.budget = budget;
        List<String> lines = wholeLines();
        lines.stream().skip(1).forEach(line -> recorded.add(parse(line, Entry.class)));
        // Nothing binds before the survey, so a command or a budget that was refused can be corrected.
        if (recorded.stream().noneMatch(entry -> SURVEY.equals(entry.step()))) {
            recorded.clear();
        }
        Header header = recorded.isEmpty() ? begin(settings) : parse(lines.get(0), Header.class);
        requireSame(header.settings(), settings);
        seed = header.seed();
        origin = started - (recorded.isEmpty() ? 0 : (long) (recorded.getLast().at() * 1e9));
    }

    /**
     * Takes a folder that is new, empty, or holds a tuning with the same settings.
     *
     * @param started when this call began to spend the budget, in {@link System#nanoTime}
     */
    static Journal open(Path out, Map<String, String> settings, double budget, long started) throws IOException {
        Path file = Files.createDirectories(out).resolve(FILE);
        if (!Files.exists(file) && !Folders.list(out).isEmpty()) {
            throw new UsageException(out + " holds files that are not a tuning; give --out a new or empty folder");
        }
        Privacy.restrict(out.toRealPath());
        FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE);
        try {
            if (channel.tryLock() == null) {
                throw new JitlakeException(out + ": another tuning is writing there");
            }
            return new Journal(file, channel, settings, budget, started);
        } catch (IOException | RuntimeException e) {
            channel.close();
            throw e;
        }
    }

    /** Drops a last line that a kill cut short. */
    private List<String> wholeLines() throws IOException {
        String text = new String(Channels.newInputStream(channel).readAllBytes(), UTF_8);
        String whole = text.substring(0, text.lastIndexOf('\n') + 1);
        channel.truncate(whole.getBytes(UTF_8).length);
        return whole.lines().toList();
    }

    private Header begin(Map<String, String> settings) throws IOException {
        Header header = new Header(settings, new Random().nextLong());
        channel.truncate(0);
        write(header);
        return header;
    }

    private <T> T parse(String line, Class<T> type) {
        try {
            return Objects.requireNonNull(JSON.fromJson(line, type));
        } catch (JsonParseException | NullPointerException e) {
            throw outOfStep();
        }
    }

    private void requireSame(Map<String, String> earlier, Map<String, String> settings) {
        List<String> changed = Stream.concat(earlier.keySet().stream(), settings.keySet().stream())
                .filter(key -> !Objects.equals(earlier.get(key), settings.get(key)))
                .distinct()
                .sorted()
                .toList();
        if (!changed.isEmpty()) {
            throw new UsageException(file.getParent() + " holds a tuning with other settings ("
                    + String.join(", ", changed) + "); give --out another folder");
        }
    }

    JitlakeException outOfStep() {
        return new JitlakeException(file + " is damaged, or from another release; give --out another folder");
    }

    long seed() {
        return seed;
    }

    /** The next step's result, if it is recorded. */
    <T> Optional<T> replay(String step, Class<T> type) {
        Entry entry = recorded.poll();
        if (entry == null) {
            return Optional.empty();
        } else if (!step.equals(entry.step())) {
            throw outOfStep();
        }
        now = entry.at();
        return Optional.of(parse(String.valueOf(entry.result()), type));
    }

    <T> T add(String step, T result) {
        now = clock();
        try {
            write(new Entry(step, budget, now, JSON.toJsonTree(result)));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return result;
    }

    private void write(Object line) throws IOException {
        ByteBuffer bytes = UTF_8.encode(JSON.toJson(line) + "\n");
        while (bytes.hasRemaining()) {
            channel.write(bytes);
        }
    }

    boolean isReplaying() {
        return !recorded.isEmpty();
    }

    /** The budget under which the next step is, or was, decided. */
    double budget() {
        return recorded.isEmpty() ? budget : recorded.getFirst().budget();
    }

    /** The seconds spent when the last step ended. */
    double now() {
        return now;
    }

    /** The seconds spent until this moment, in all calls. No decision of the search may rest on it. */
    double clock() {
        return (System.nanoTime() - origin) / 1e9;
    }

    @Override
    public void close() throws IOException {
        channel.close();
    }
}
