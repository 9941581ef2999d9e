package dev.jitlake.ingest.dotnet.listing;

import dev.jitlake.ingest.reader.CsvLines;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The header of a CSV listing. It finds columns by name, in a file that a spreadsheet may have saved anew. */
final class Header {
    private static final List<Character> DELIMITERS = List.of(',', ';', '\t', '|');
    private static final Pattern NUMBER = Pattern.compile("[-+]?([0-9]+\\.?[0-9]*|\\.[0-9]+)([eE][-+]?[0-9]{1,3})?");

    /** Leaves room to add two sizes in an int. */
    private static final long MAX_SIZE = 1 << 29;

    final List<String> names;

    private final Map<String, Integer> positions = new HashMap<>();
    private final char delimiter;
    private final CsvLines lines;

    private Header(String line, char delimiter) {
        this.delimiter = delimiter;
        this.lines = new CsvLines(delimiter);
        this.names = CsvLines.withoutTrailingBlanks(split(line), 0);
        for (int i = 0; i < names.size(); i++) {
            positions.putIfAbsent(keyOf(names.get(i)), i);
        }
    }

    /** The header that a line is, if it has all of these columns. */
    static @Nullable Header of(String line, String... required) {
        for (String name : required) {
            if (!hasLastWord(line, name)) {
                return null;
            }
        }
        for (char delimiter : DELIMITERS) {
            if (line.indexOf(delimiter) >= 0) {
                Header header = new Header(line, delimiter);
                if (Stream.of(required).allMatch(header::has)) {
                    return header;
                }
            }
        }
        return null;
    }

    static Header ofCommas(String line) {
        return new Header(line, ',');
    }

    /** A quick test, since every line is asked. It takes one word only, as {@code HotSize} may be {@code hot_size}. */
    private static boolean hasLastWord(String line, String name) {
        int start = name.length() - 1;
        while (!Character.isUpperCase(name.charAt(start))) {
            start--;
        }
        char upper = name.charAt(start);
        char lower = Character.toLowerCase(upper);
        int length = name.length() - start;
        for (int at = 0; at + length <= line.length(); at++) {
            char first = line.charAt(at);
            if ((first == upper || first == lower) && line.regionMatches(true, at, name, start, length)) {
                return true;
            }
        }
        return false;
    }

    boolean has(String name) {
        return position(name) >= 0;
    }

    int position(String name) {
        return positions.getOrDefault(keyOf(name), -1);
    }

    /** What the spellings of one name share. */
    static String keyOf(String name) {
        return name.toLowerCase(Locale.ROOT).replace(" ", "").replace("_", "");
    }

    /** The cells of any line; none if it has too many. */
    List<String> split(String line) {
        return lines.split(line);
    }

    /** One cell for each column. A policy without columns leaves a comma at the end of header and rows. */
    List<String> fit(List<String> cells) throws DamagedLineException {
        List<String> row = CsvLines.withoutTrailingBlanks(cells, names.size());
        if (row.size() != names.size()) {
            throw new DamagedLineException("a row has " + row.size() + " values for " + names.size() + " columns");
        }
        return row;
    }

    /** The cell of a column; empty if there is no such column. */
    String text(List<String> row, String name) {
        int position = position(name);
        return position < 0 || position >= row.size() ? "" : row.get(position);
    }

    /** Null if the cell is no number. Where commas do not divide cells, they are decimal marks. */
    @Nullable
    Double number(String cell) {
        String plain = delimiter == ',' ? cell : cell.replace(',', '.');
        return plain.length() < 40 && NUMBER.matcher(plain).matches() ? Double.valueOf(plain) : null;
    }

    /** A whole number, or null if the cell is empty. */
    static @Nullable Long whole(String name, String cell, long least, long most) throws DamagedLineException {
        if (cell.isEmpty()) {
            return null;
        }
        try {
            long value = Long.parseLong(cell.endsWith(".0") ? cell.substring(0, cell.length() - 2) : cell);
            if (value >= least && value <= most) {
                return value;
            }
        } catch (NumberFormatException e) {
            throw DamagedLineException.ofValue(name, cell, "a whole number in plain digits");
        }
        throw DamagedLineException.ofValue(name, cell, "from " + least + " to " + most);
    }

    /** A size or a count, or null if the cell is empty. */
    static @Nullable Integer size(String name, String cell) throws DamagedLineException {
        Long value = whole(name, cell, 0, MAX_SIZE);
        return value == null ? null : value.intValue();
    }

    /** An IL size. The JIT prints 0 for a method that has no IL, or whose IL it did not read. */
    static @Nullable Integer ilSize(String name, String cell) throws DamagedLineException {
        Integer size = size(name, cell);
        return size == null || size == 0 ? null : size;
    }

    @Nullable
    Integer size(List<String> row, String name) throws DamagedLineException {
        return size(name, text(row, name));
    }

    @Nullable
    Integer sizeChange(List<String> row, String name) throws DamagedLineException {
        Long value = whole(name, text(row, name), -MAX_SIZE, MAX_SIZE);
        return value == null ? null : value.intValue();
    }

    @Nullable
    Boolean flag(List<String> row, String name) throws DamagedLineException {
        String cell = text(row, name);
        if (cell.equalsIgnoreCase("true") || cell.equalsIgnoreCase("false")) {
            return Boolean.valueOf(cell);
        }
        Long value = whole(name, cell, 0, 1);
        return value == null ? null : value == 1;
    }
}
