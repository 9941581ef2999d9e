package dev.jitlake.ingest.plan;

import dev.jitlake.schemas.FileRow;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A key as the text of {@code files.affinity}, whose versions docs/lake.md states. */
public final class Affinity {
    private static final String VERSION = "2";
    private static final String FIRST_OF_RESULTS = "~bdn ";
    private static final Pattern FIRST_OF_PID = Pattern.compile("hotspot/([0-9]{1,18})");
    private static final Pattern FIRST_OF_OPENJ9 = Pattern.compile("openj9/\\p{XDigit}{8}(\\p{XDigit}{8})");

    private final StringTokenizer words;

    private Affinity(String text) {
        words = new StringTokenizer(text, " ");
    }

    public static String of(MatchKey key) {
        List<Object> words = new ArrayList<>(List.of(VERSION, key.reader(), key.role, key.startMs));
        add(words, key.prefixes.digests().entrySet(), prefix -> Stream.of(prefix.getKey(), prefix.getValue()));
        if (key instanceof CompileKey compiles) {
            words.addAll(List.of(compiles.pid, compiles.isUptime));
            add(words, compiles.threads, Stream::of);
            add(words, compiles.marks(), mark -> Stream.of(mark.id(), mark.method(), mark.fromMs(), mark.toMs()));
        } else if (key instanceof MethodKey methods) {
            add(words, methods.samples, sample -> Stream.concat(Stream.of(sample.size()), sample.stream()));
        } else if (key instanceof LevelKey levels) {
            words.add(levels.side);
            add(words, levels.counts.entrySet(), level -> Stream.of(level.getKey(), level.getValue()));
        } else if (key instanceof ResultKey results) {
            words.addAll(List.of(results.version, results.openStart, results.openEnd));
            add(
                    words,
                    results.results,
                    one -> Stream.of(
                            one.method(),
                            textOf(one.mean()),
                            textOf(one.error()),
                            textOf(one.stddev()),
                            textOf(one.allocated())));
        }
        return words.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    private static <T> void add(List<Object> words, Collection<T> list, Function<T, Stream<?>> fields) {
        words.add(list.size());
        list.stream().flatMap(fields).forEach(words::add);
    }

    private static String textOf(@Nullable Figure figure) {
        return figure == null ? "NaN 0" : (float) figure.value() + " " + (float) figure.slack();
    }

    /** The key of a stored file. Version 1 is completed from the row's other columns. */
    public static MatchKey keyOf(FileRow file) {
        String text = String.valueOf(file.affinity);
        return text.startsWith(VERSION + " ")
                ? new Affinity(text.substring(VERSION.length())).key()
                : firstKey(text, file);
    }

    private MatchKey key() {
        String reader = words.nextToken();
        String role = words.nextToken();
        long startMs = number();
        Prefixes prefixes = new Prefixes(map(this::integer));
        return switch (reader) {
            case "hotspot" ->
                new CompileKey(
                        role,
                        number(),
                        startMs,
                        Boolean.parseBoolean(words.nextToken()),
                        list(this::number),
                        list(() -> new CompileKey.Mark(integer(), integer(), number(), number())),
                        prefixes);
            case "dotnet" -> new MethodKey(role, startMs, list(() -> list(this::integer)));
            case "openj9" -> new LevelKey(role, integer(), map(this::number), prefixes);
            case "bdn", "jmh" ->
                new ResultKey(
                        role,
                        integer(),
                        integer(),
                        integer(),
                        list(() -> new ResultKey.Result(
                                integer(), Objects.requireNonNull(figure()), figure(), figure(), figure())));
            case StepsKey.READER -> new StepsKey();
            // A later release's reader.
            default -> new FirstFormatKey(reader, role, MatchKey.UNKNOWN, startMs, prefixes);
        };
    }

    private long number() {
        return Long.parseLong(words.nextToken());
    }

    private int integer() {
        return (int) number();
    }

    private @Nullable Figure figure() {
        return figure(Float.parseFloat(words.nextToken()), Float.parseFloat(words.nextToken()));
    }

    private static @Nullable Figure figure(float value, float slack) {
        return Float.isNaN(value) ? null : new Figure(value, slack);
    }

    private <T> List<T> list(Supplier<T> item) {
        return IntStream.range(0, integer()).mapToObj(unused -> item.get()).toList();
    }

    private <T> NavigableMap<Integer, T> map(Supplier<T> value) {
        NavigableMap<Integer, T> map = new TreeMap<>();
        IntStream.range(0, integer()).forEach(unused -> map.put(integer(), value.get()));
        return map;
    }

    private static MatchKey firstKey(String text, FileRow file) {
        String format = String.valueOf(file.format);
        String reader = text.substring(0, Math.max(0, text.indexOf('/')));
        if (text.startsWith(FIRST_OF_RESULTS)) {
            return firstResults(
                    format, ByteBuffer.wrap(Base64.getDecoder().decode(text.substring(FIRST_OF_RESULTS.length()))));
        } else if (reader.equals("jmh")) {
            return new ResultKey(
                    format, 0, 0, 0, List.of(ResultKey.Result.ofDigest(text.substring(reader.length() + 1))));
        } else if (reader.equals("openj9")) {
            Matcher opening = FIRST_OF_OPENJ9.matcher(String.valueOf(file.identity));
            NavigableMap<Integer, Integer> digests = new TreeMap<>();
            if (opening.matches()) {
                digests.put(Prefixes.TELLING_RECORDS, HexFormat.fromHexDigits(opening.group(1)));
            }
            String role = file.startedAt != null || !digests.isEmpty() ? LevelKey.LOG : format;
            return new FirstFormatKey(reader, role, MatchKey.UNKNOWN, MatchKey.UNKNOWN, new Prefixes(digests));
        }
        Matcher pid = FIRST_OF_PID.matcher(text);
        return new FirstFormatKey(
                reader,
                format,
                pid.matches() ? Long.parseLong(pid.group(1)) : MatchKey.UNKNOWN,
                file.startedAt == null ? MatchKey.UNKNOWN : file.startedAt.toEpochMilli(),
                Prefixes.NONE);
    }

    private static MatchKey firstResults(String format, ByteBuffer bytes) {
        int openStart = bytes.getInt();
        int openEnd = bytes.getInt();
        Supplier<@Nullable Figure> figure = () -> figure(bytes.getFloat(), bytes.getFloat());
        List<ResultKey.Result> results = new ArrayList<>();
        while (bytes.hasRemaining()) {
            results.add(new ResultKey.Result(
                    bytes.getInt(), Objects.requireNonNull(figure.get()), figure.get(), figure.get(), null));
        }
        return new ResultKey(format, 0, openStart, openEnd, results);
    }
}
