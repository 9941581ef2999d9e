package dev.jitlake.api;

import dev.jitlake.schemas.UsageException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A column's values as one Java type. A value that the type cannot hold is an error. */
record TypedColumn(String name, List<@Nullable Object> values) {
    long[] longs() {
        return rows().mapToLong(this::whole).toArray();
    }

    double[] doubles() {
        return rows().mapToDouble(row -> number(row).doubleValue()).toArray();
    }

    double[] doubles(double ifNull) {
        return rows().mapToDouble(
                        row -> values.get(row) == null ? ifNull : number(row).doubleValue())
                .toArray();
    }

    List<@Nullable String> texts() {
        return rows().<@Nullable String>mapToObj(this::text).toList();
    }

    /** A test for this column's values. A wanted value of another type could never match, so it is an error. */
    Predicate<@Nullable Object> equalToAny(List<Object> wanted) {
        values.stream().filter(Objects::nonNull).findFirst().ifPresent(own -> {
            for (Object value : wanted) {
                if (!kindOf(value).equals(kindOf(own))) {
                    throw new UsageException(
                            "column " + name + " has " + describe(own) + ", which cannot equal " + describe(value));
                }
            }
        });
        List<Object> keys = wanted.stream().map(TypedColumn::comparable).toList();
        return value -> value != null && keys.contains(comparable(value));
    }

    private static Object comparable(Object value) {
        return value instanceof Number number && Double.isFinite(number.doubleValue())
                ? new BigDecimal(number.toString()).stripTrailingZeros()
                : value;
    }

    private IntStream rows() {
        return IntStream.range(0, values.size());
    }

    private long whole(int row) {
        Number number = number(row);
        try {
            return (number instanceof Double fraction ? new BigDecimal(fraction) : new BigDecimal(number.toString()))
                    .longValueExact();
        } catch (ArithmeticException | NumberFormatException e) {
            throw wrong(row, "a whole number of 64 bits; use doubles");
        }
    }

    private Number number(int row) {
        if (values.get(row) instanceof Number number) {
            return number;
        }
        throw wrong(
                row,
                values.get(row) == null
                        ? "a number; use withoutNulls, or doubles with a value for NULL"
                        : "a number; use texts or values");
    }

    private @Nullable String text(int row) {
        Object value = values.get(row);
        if (value != null && !(value instanceof String)) {
            throw wrong(row, "a text; use longs, doubles or values");
        }
        return (String) value;
    }

    private UsageException wrong(int row, String expected) {
        return new UsageException("column " + name + " has " + describe(values.get(row)) + " at index " + row
                + ", which is not " + expected);
    }

    private static String describe(@Nullable Object value) {
        return value == null
                ? "NULL"
                : "the " + kindOf(value) + (value instanceof String ? " '" + value + "'" : " " + value);
    }

    private static String kindOf(Object value) {
        if (value instanceof Number) {
            return "number";
        }
        return value instanceof String ? "text" : "value";
    }
}
