package dev.jitlake.jobs.duckdb;

import dev.jitlake.jobs.views.Views;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.Spelling;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** DuckDB's own messages, less what misleads and with what jitlake can add. */
final class DuckDbErrors {
    /** The driver puts this before some messages, and it explains nothing. */
    private static final Pattern PENDING =
            Pattern.compile("^.*unsuccessful or closed pending query result\\R(Error: )?");

    /** DuckDB suggests only among the views defined so far, and its own, such as pg_index. */
    private static final Pattern NO_TABLE =
            Pattern.compile("^(Catalog Error: Table with name (.*) does not exist)!(\\RDid you mean .*)?");

    private static final Pattern POSITION = Pattern.compile("(?m)^LINE (\\d{1,9}): (?=.*\\R *\\^)");

    private static final String OUT_OF_MEMORY = "Out of Memory";

    private DuckDbErrors() {}

    static boolean isOutOfMemory(JitlakeException e) {
        return String.valueOf(e.getMessage()).startsWith(OUT_OF_MEMORY);
    }

    static JitlakeException of(SQLException e) {
        return new JitlakeException(messageOf(e), e);
    }

    /** For a query that stood below one line of jitlake's own: the position counts the user's lines. */
    static JitlakeException ofWrapped(SQLException e) {
        return new JitlakeException(
                POSITION.matcher(messageOf(e)).replaceFirst(position -> {
                    String line = Integer.toString(Integer.parseInt(position.group(1)) - 1);
                    // The caret on the next line counts on the width of the number.
                    return "LINE " + " ".repeat(position.group(1).length() - line.length()) + line + ": ";
                }),
                e);
    }

    private static String messageOf(SQLException e) {
        String message = PENDING.matcher(String.valueOf(e.getMessage())).replaceFirst("");
        if (message.startsWith(OUT_OF_MEMORY)) {
            return message.lines().findFirst().orElseThrow() + "\nRaise the limit, as in " + MemoryLimit.VARIABLE
                    + "=8GB.";
        }
        return NO_TABLE.matcher(message)
                .replaceFirst(missing -> Matcher.quoteReplacement(missing.group(1)
                        + Spelling.hint(missing.group(2), Views.names(), "'jitlake schema' explains those that do")));
    }
}
