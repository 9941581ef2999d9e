package dev.jitlake.jobs.result;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What every query and job gives: one table, and the notes that a reader of it needs. The result of a query is read when
 * its lines are first asked for. Until then {@link #rows} streams it, so that it may be of any size.
 */
public final class Result {
    /** A query, which runs each time that it is asked. */
    public interface Source {
        Rows rows();

        /** Writes some columns, or all if none is named, to one Parquet file, and returns the number of rows. */
        long writeParquet(Path file, List<String> columns);

        List<Note> notes(long rowCount);
    }

    private record Noted(Source query, Note note) implements Source {
        @Override
        public Rows rows() {
            return query.rows();
        }

        @Override
        public long writeParquet(Path file, List<String> columns) {
            return query.writeParquet(file, columns);
        }

        @Override
        public List<Note> notes(long rowCount) {
            return Stream.concat(query.notes(rowCount).stream(), Stream.of(note))
                    .toList();
        }
    }

    private record Content(List<String> columns, List<Line> lines, List<Note> notes, List<String> emptyColumns) {}

    /** One row. The plain getters are for values that cannot be NULL. */
    public record Line(List<String> columns, List<@Nullable Object> values) {
        public @Nullable Object get(String column) {
            int index = columns.indexOf(column);
            if (index < 0) {
                throw new IllegalArgumentException("no column " + column + " among " + columns);
            }
            return values.get(index);
        }

        /** Like {@link #get}, for a column that a job leaves out when it is empty. */
        public @Nullable Object find(String column) {
            return columns.contains(column) ? get(column) : null;
        }

        /** The value of a map column, sorted; empty for NULL. */
        public Map<String, String> texts(String column) {
            Map<String, String> texts = new TreeMap<>();
            if (get(column) instanceof Map<?, ?> map) {
                map.forEach((key, value) -> texts.put(key.toString(), String.valueOf(value)));
            }
            return texts;
        }

        /** Some of the columns, in the given order. */
        public Line select(List<String> names) {
            return new Line(
                    names, names.stream().<@Nullable Object>map(this::get).toList());
        }

        public boolean has(String column) {
            return get(column) != null;
        }

        public String text(String column) {
            return present(column).toString();
        }

        public long integer(String column) {
            return ((Number) present(column)).longValue();
        }

        public double number(String column) {
            return ((Number) present(column)).doubleValue();
        }

        /** Whether the value is the given text. */
        public boolean is(String column, String text) {
            return text.equals(get(column));
        }

        public boolean isTrue(String column) {
            return get(column) instanceof Boolean value && value;
        }

        private Object present(String column) {
            return Objects.requireNonNull(get(column), column);
        }
    }

    private final @Nullable Source source;
    private @Nullable Content content;

    public Result(List<String> columns, List<Line> lines, List<Note> notes) {
        this(new Content(columns, lines, notes, List.of()));
    }

    private Result(Content content) {
        this.source = null;
        this.content = content;
    }

    public Result(Source source) {
        this.source = source;
    }

    /** Reads rows to their end and closes them. */
    public static Result of(Rows rows) {
        try (rows) {
            List<Line> lines = new ArrayList<>();
            for (List<@Nullable Object> row = rows.next(); row != null; row = rows.next()) {
                lines.add(new Line(
                        rows.columns(),
                        lines.isEmpty()
                                ? row
                                : sharing(row, lines.get(lines.size() - 1).values())));
            }
            return new Result(new Content(rows.columns(), List.copyOf(lines), List.of(), rows.emptyColumns()));
        }
    }

    /** Most values repeat those of the row before, and a copy of each would take several times the memory. */
    private static List<@Nullable Object> sharing(List<@Nullable Object> row, List<@Nullable Object> before) {
        @Nullable Object[] values = row.toArray();
        for (int i = 0; i < values.length; i++) {
            if (Objects.equals(values[i], before.get(i))) {
                values[i] = before.get(i);
            }
        }
        return Arrays.asList(values);
    }

    /** This result, in memory, where it outlives its engine. */
    public Result read() {
        content();
        return this;
    }

    private Content content() {
        if (content == null) {
            Source query = Objects.requireNonNull(source);
            Result table = of(query.rows());
            content = new Content(
                    table.columns(), table.lines(), query.notes(table.lines().size()), table.content().emptyColumns);
        }
        return content;
    }

    public Optional<Source> source() {
        return Optional.ofNullable(source);
    }

    public List<String> columns() {
        return content().columns;
    }

    public List<Line> lines() {
        return content().lines;
    }

    /** What a reader must know about the rows: what was left out, and which input would fill a gap. */
    public List<Note> notes() {
        return content().notes;
    }

    /** The notes, for one who has streamed so many rows. */
    public List<Note> notes(long rowCount) {
        return content == null && source != null ? source.notes(rowCount) : notes();
    }

    /** This result with one more note. One that is not yet read stays so. */
    public Result with(Note note) {
        if (source == null) {
            return new Result(new Content(
                    columns(),
                    lines(),
                    Stream.concat(notes().stream(), Stream.of(note)).toList(),
                    content().emptyColumns));
        }
        return new Result(new Noted(source, note));
    }

    public List<String> sentences() {
        return Note.texts(notes());
    }

    /** Some of the columns, in the given order. */
    public Result select(List<String> names) {
        List<Line> narrow = lines().stream().map(line -> line.select(names)).toList();
        return new Result(names, narrow, notes());
    }

    /** This table without those of some columns that are NULL in every row. */
    public Result withoutEmpty(String... optional) {
        List<String> kept = new ArrayList<>(columns());
        kept.removeIf(
                column -> List.of(optional).contains(column) && lines().stream().noneMatch(line -> line.has(column)));
        if (kept.size() == columns().size()) {
            return this;
        }
        Result narrow = select(List.copyOf(kept));
        List<String> empty =
                columns().stream().filter(column -> !kept.contains(column)).toList();
        return new Result(new Content(narrow.columns(), narrow.lines(), notes(), empty));
    }

    public Rows rows() {
        if (content == null && source != null) {
            return source.rows();
        }
        Iterator<Line> remaining = lines().iterator();
        return new Rows() {
            @Override
            public List<String> columns() {
                return Result.this.columns();
            }

            @Override
            public List<String> emptyColumns() {
                return content().emptyColumns;
            }

            @Override
            public @Nullable List<@Nullable Object> next() {
                return remaining.hasNext() ? remaining.next().values() : null;
            }

            @Override
            public void close() {}
        };
    }
}
