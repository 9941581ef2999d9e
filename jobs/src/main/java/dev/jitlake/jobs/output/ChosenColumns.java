package dev.jitlake.jobs.output;

import dev.jitlake.jobs.result.Rows;
import dev.jitlake.schemas.Spelling;
import dev.jitlake.schemas.UsageException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The columns of a result that a user named, in the user's order. */
public final class ChosenColumns implements Rows {
    private static final List<String> ALL = List.of("all");

    private final Rows rows;
    private final List<String> names;
    private final int[] places;

    private ChosenColumns(Rows rows, List<String> names) {
        this.rows = rows;
        this.names = names;
        this.places = names.stream().mapToInt(rows.columns()::indexOf).toArray();
    }

    /** With no names, or just {@code all}, the rows stay as they are. They are closed if a name is unknown. */
    public static Rows of(Rows rows, List<String> names) {
        List<String> known = Stream.concat(rows.columns().stream(), rows.emptyColumns().stream())
                .toList();
        if (names.isEmpty() || (names.equals(ALL) && !known.containsAll(ALL))) {
            return rows;
        }
        for (String name : names) {
            if (!known.contains(name)) {
                rows.close();
                throw new UsageException("--columns: there is no column '" + name + "'" + Spelling.hint(name, known, "")
                        + "\nThe columns are: " + String.join(", ", known));
            }
        }
        return new ChosenColumns(rows, names.stream().distinct().toList());
    }

    @Override
    public List<String> columns() {
        return names;
    }

    @Override
    public @Nullable List<@Nullable Object> next() {
        List<@Nullable Object> row = rows.next();
        if (row == null) {
            return null;
        }
        List<@Nullable Object> chosen = new ArrayList<>(places.length);
        for (int place : places) {
            chosen.add(place < 0 ? null : row.get(place));
        }
        return chosen;
    }

    @Override
    public void close() {
        rows.close();
    }
}
