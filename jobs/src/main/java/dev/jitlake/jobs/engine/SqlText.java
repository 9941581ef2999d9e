package dev.jitlake.jobs.engine;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads SQL texts, and looks just far enough into them to tell code from strings and comments. */
public final class SqlText {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>--[^\\n]*+|/\\*.*?\\*/)|'[^']*+'|\"[^\"]*+\"|::|:(?<parameter>\\w++)|\\w++|\\S",
            Pattern.DOTALL);
    private static final Pattern WORD = Pattern.compile("\\w++");
    private static final Pattern HEADER_KEY = Pattern.compile("--\\s*(question|about|param|notes|empty|optional):");

    private SqlText() {}

    public static String read(Path file) {
        try {
            return Files.readString(file).replaceFirst("^\uFEFF", "");
        } catch (CharacterCodingException e) {
            throw new JitlakeException(file + ": it is not UTF-8 text; save it as UTF-8", e);
        } catch (IOException e) {
            throw new JitlakeException(file + ": cannot read it: " + JitlakeException.causeOf(e), e);
        }
    }

    /** The text of a {@code .sql} file among this module's resources, such as {@code views/reasons}; null if there is none. */
    public static @Nullable String builtIn(String name) {
        return resource(SqlText.class, "/dev/jitlake/jobs/" + name + ".sql");
    }

    /** The text of a resource beside a class, or null if there is none. */
    public static @Nullable String resource(Class<?> owner, String name) {
        try (InputStream in = owner.getResourceAsStream(name)) {
            return in == null ? null : new String(in.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** The lines of the opening comment, with each indented one joined to the line before it. */
    public static List<String> headerLines(String sql) {
        List<String> lines = new ArrayList<>();
        for (String line : sql.strip().lines().map(String::strip).toList()) {
            if (line.startsWith("--  ")
                    && !lines.isEmpty()
                    && !HEADER_KEY.matcher(line).lookingAt()) {
                int last = lines.size() - 1;
                lines.set(last, lines.get(last) + " " + line.substring(2).strip());
            } else if (line.startsWith("--")) {
                lines.add(line);
            } else if (!line.isEmpty()) {
                break;
            }
        }
        return lines;
    }

    /** The lower-case words outside comments, in order. Those in strings count, since {@code query_table('runs')} names a table. */
    public static Set<String> words(String sql) {
        Set<String> words = new LinkedHashSet<>();
        for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
            if (token.group("comment") == null) {
                WORD.matcher(token.group())
                        .results()
                        .forEach(word -> words.add(word.group().toLowerCase(Locale.ROOT)));
            }
        }
        return words;
    }

    /** Turns each {@code :name} that has a value into {@code ?}; DuckDB and Spark share no syntax for named ones. */
    public static Query bind(String sql, Map<String, Object> values) {
        List<Object> arguments = new ArrayList<>();
        StringBuilder bound = new StringBuilder();
        Matcher token = TOKEN.matcher(sql);
        while (token.find()) {
            String name = token.group("parameter");
            if (name != null && values.containsKey(name)) {
                arguments.add(values.get(name));
                token.appendReplacement(bound, "?");
            }
        }
        return new Query(token.appendTail(bound).toString(), List.copyOf(arguments));
    }

    /** Some names, each quoted, with commas between them. */
    public static String identifiers(List<String> names) {
        return names.stream()
                .map(name -> '"' + name.replace("\"", "\"\"") + '"')
                .collect(joining(", "));
    }

    static String numberMarks(String sql) {
        StringBuilder numbered = new StringBuilder();
        Matcher token = TOKEN.matcher(sql);
        for (int count = 0; token.find(); ) {
            if (token.group().equals("?")) {
                token.appendReplacement(numbered, ":p" + count++);
            }
        }
        return token.appendTail(numbered).toString();
    }

    /** The text up to its last token that is neither a comment nor a semicolon, so that it can be a subquery. */
    public static String withoutTerminator(String sql) {
        int end = 0;
        for (Matcher token = TOKEN.matcher(sql); token.find(); ) {
            if (token.group("comment") == null && !token.group().equals(";")) {
                end = token.end();
            }
        }
        return sql.substring(0, end);
    }

    /** The last of several statements, on the line where it stood. */
    public static String lastStatement(String sql) {
        String statements = withoutTerminator(sql);
        int start = 0;
        for (Matcher token = TOKEN.matcher(statements); token.find(); ) {
            if (token.group().equals(";")) {
                start = token.end();
            }
        }
        return statements.substring(0, start).replaceAll("[^\n]", "") + statements.substring(start);
    }
}
