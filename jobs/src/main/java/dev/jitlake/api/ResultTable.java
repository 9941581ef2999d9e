package dev.jitlake.api;

import dev.jitlake.jobs.output.Format;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.schemas.Spelling;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A result, already read, as the public table. */
record ResultTable(Result result) implements Table {
    /** See {@link Table#concat}. */
    static Table concat(List<? extends Table> tables) {
        if (tables.isEmpty()) {
            throw new UsageException("concat needs at least one table");
        }
        Table first = tables.get(0);
        List<Line> lines = new ArrayList<>();
        Set<Note> notes = new LinkedHashSet<>();
        for (Table table : tables) {
            if (!table.columns().equals(first.columns())) {
                throw new UsageException("concat needs tables with the same columns, not " + first.columns() + " and "
                        + table.columns());
            }
            lines.addAll(((ResultTable) table).result().lines());
            notes.addAll(((ResultTable) table).result().notes());
        }
        return new ResultTable(new Result(first.columns(), List.copyOf(lines), List.copyOf(notes)));
    }

    @Override
    public List<String> notes() {
        return result.sentences();
    }

    @Override
    public List<String> columns() {
        return result.columns();
    }

    @Override
    public int size() {
        return result.lines().size();
    }

    @Override
    public long[] longs(String column) {
        return column(column).longs();
    }

    @Override
    public double[] doubles(String column) {
        return column(column).doubles();
    }

    @Override
    public double[] doubles(String column, double ifNull) {
        return column(column).doubles(ifNull);
    }

    @Override
    public List<@Nullable String> texts(String column) {
        return column(column).texts();
    }

    @Override
    public List<@Nullable Object> values(String column) {
        int index = indexOf(column);
        return result.lines().stream()
                .<@Nullable Object>map(line -> line.values().get(index))
                .toList();
    }

    @Override
    public Table select(String... columns) {
        Stream.of(columns).forEach(this::indexOf);
        return new ResultTable(result.select(List.of(columns)));
    }

    @Override
    public Table filter(String column, Object... values) {
        int index = indexOf(column);
        Predicate<@Nullable Object> isWanted = column(column).equalToAny(List.of(values));
        return keeping(line -> isWanted.test(line.values().get(index)));
    }

    @Override
    public Table withoutNulls(String... columns) {
        List<Integer> indexes = Stream.of(columns).map(this::indexOf).toList();
        return keeping(line -> indexes.stream().allMatch(index -> line.values().get(index) != null));
    }

    @Override
    public String toString() {
        StringWriter text = new StringWriter();
        try {
            Format.TABLE.write(result.rows(), text);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        notes().forEach(note -> text.write("note: " + Text.visible(note) + "\n"));
        return text.toString();
    }

    private Table keeping(Predicate<Line> condition) {
        return new ResultTable(
                new Result(columns(), result.lines().stream().filter(condition).toList(), result.notes()));
    }

    private TypedColumn column(String name) {
        return new TypedColumn(name, values(name));
    }

    private int indexOf(String column) {
        int index = columns().indexOf(column);
        if (index < 0) {
            throw new UsageException("there is no column '" + column + "'"
                    + Spelling.hint(column, columns(), "the table has " + String.join(", ", columns())));
        } else if (index != columns().lastIndexOf(column)) {
            throw new UsageException("several columns are named '" + column + "'; rename one with AS");
        }
        return index;
    }
}
