package dev.jitlake.ingest.openj9;

import static dev.jitlake.ingest.openj9.Statistics.COUNT;

import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.CounterRow;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The messages that one side of a JITServer connection has received. Releases renumber the types, so names are the keys. */
final class MessageTable {
    private static final Pattern ROW =
            Pattern.compile("(#[0-9]{4})\\s+" + COUNT + "(?:(?:\\s+[-0-9.]+){5})?(?:\\s+([A-Za-z_]\\w*))?");
    private static final Pattern TOTAL = Pattern.compile("Total number of messages: " + COUNT + "(?:\\. Average .*)?");
    private static final Pattern BYTES = Pattern.compile("Total amount of data received: ([0-9]{1,18}) bytes");
    private static final String CODE = "compilationCode";

    private final Map<String, Long> counts = new LinkedHashMap<>();
    private @Nullable Long total;
    private @Nullable Long bytes;

    static boolean isOpenedBy(String text) {
        return text.equals("JITServer Message Type Statistics:")
                || (text.startsWith("Type#") && text.contains("#called"));
    }

    /** Whether it has come past its headings. */
    boolean isBegun() {
        return !counts.isEmpty() || total != null;
    }

    boolean isClosed() {
        return total != null;
    }

    /** Takes a line if it is of the table. */
    boolean add(String text) {
        Matcher line = ROW.matcher(text);
        if (total == null && line.matches()) {
            // Release 0.20 prints no names. Its type 0 is that of the releases before and after it.
            String number = line.group(1).equals("#0000") ? CODE : line.group(1);
            return counts.putIfAbsent(line.group(3) == null ? number : line.group(3), Long.valueOf(line.group(2)))
                    == null;
        } else if (total == null && line.usePattern(TOTAL).matches()) {
            total = Long.valueOf(line.group(1));
            return true;
        } else if (line.usePattern(BYTES).matches()) {
            bytes = Long.valueOf(line.group(1));
            return true;
        }
        return text.startsWith("Average number of messages per compilation");
    }

    @Nullable
    Role role() {
        return counts.containsKey("compilationRequest") ? Role.SERVER : counts.containsKey(CODE) ? Role.CLIENT : null;
    }

    void emit(Trace trace, RowSink sink) {
        counts.forEach((type, count) -> sink.add(new CounterRow("jitserver_messages", type, count)));
        long sum = counts.values().stream().mapToLong(Long::longValue).sum();
        if (isBegun()) {
            sink.add(new CounterRow("jitserver_messages_total", null, total == null ? sum : total));
        }
        if (total == null) {
            trace.remark(
                    "the table of messages has no closing line, so its total is the sum of the rows that are there");
        } else if (total != sum) {
            trace.partial("the table of messages has rows for " + sum + " of its total of " + total);
        }
        if (bytes != null) {
            sink.add(new CounterRow("jitserver_received_bytes", null, bytes));
        }
    }
}
