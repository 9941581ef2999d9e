package dev.jitlake.ingest.hotspot.text;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.hotspot.text.CompileHeader.Event;
import dev.jitlake.ingest.jvm.CompileIds;
import dev.jitlake.ingest.reader.Lines;
import java.io.IOException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the VM's lines from the program's, and takes them apart. */
final class LineParser {
    private static final int MAX_LINE = 1 << 15;

    private static final Pattern DECORATORS = Pattern.compile("(?:\\[[^\\[\\]]{0,255}+]){1,16}+ ");

    /** The columns are fixed, and nothing else tells a time and an id from an id and a tier. */
    private static final Pattern COLUMNS =
            Pattern.compile("(?<!\\d)(?:(\\d{1,12}) )?(?:(?:C1|C2|JVMCI|no compiler):)? {0,3}"
                    + "(?<!\\d)(\\d{1,9}) [% ][s ][! ]([b ])[n ] (?:([0-4-]) )? {6}(?=\\S)");

    private static final Pattern ROOT = Pattern.compile(
            PrintedNames.PATTERN + "(?: @ (-?\\d{1,5}))? \\((?:(\\d{1,5}) bytes|native)\\)(?: {3}(.*))?");
    private static final String DROPPED = " messages dropped due to async logging";
    private static final String SKIPPED = "COMPILE SKIPPED: ";

    /** The program may have written on at the end of the VM's text, so that is kept only if its end is known. */
    private static final Pattern WHOLE_FAILURE =
            Pattern.compile("([^@]*?) \\((?:retry at different tier|not retryable)\\)"
                    + "|(concurrent class loading|invalid non-klass dependency|code cache is full|CodeCache is full)");

    private static final Pattern START_OF_THE_VMS = Pattern.compile("^$|^[ \\d\\[]|::|@ ");
    private static final Pattern RETIREMENT = Pattern.compile("made (not entrant(: [a-zA-Z\\d ]+)?|zombie)");

    /** PrintInlining starts each line with a piece of eight spaces. */
    private static final String FIRST_PIECE = " ".repeat(8);

    private final Dialect dialect;
    private final LineListener listener;
    private final PrintedNames names;
    private final InlineLines inlineLines;
    private final CompileIds ids = new CompileIds();

    /** By thread, the decision that a line of receivers would belong to. */
    private final LongObjectHashMap<Decision> latest = new LongObjectHashMap<>();

    private boolean afterIndentedLine;

    LineParser(Dialect dialect, LineListener listener) {
        this.dialect = dialect;
        this.listener = listener;
        this.names = new PrintedNames(dialect.form());
        this.inlineLines = new InlineLines(dialect, names);
    }

    /** The dialect of a line of the VM's with nothing of the program's before it; null for any other line. */
    static @Nullable Dialect dialectOf(String line) {
        if (!mayBeTheVms(line) || line.length() > MAX_LINE) {
            return null;
        }
        Matcher decorators = DECORATORS.matcher(line);
        boolean isDecorated = decorators.lookingAt();
        String message = line.substring(isDecorated ? decorators.end() : 0).stripTrailing();
        Matcher columns = COLUMNS.matcher(message);
        if (!columns.find()
                || !message.substring(0, columns.start()).isBlank()
                || !ROOT.matcher(message.substring(columns.end())).matches()) {
            return null;
        }
        return new Dialect(formOf(columns, isDecorated), columns.group(4) != null);
    }

    /** The form of an inline line, as far as that shows it; null for any other line. */
    static @Nullable Form formOfCall(String line) {
        if (!mayBeTheVms(line) || line.length() > MAX_LINE) {
            return null;
        }
        Matcher decorators = DECORATORS.matcher(line);
        boolean isDecorated = decorators.lookingAt();
        return !InlineLines.isOne(line.substring(isDecorated ? decorators.end() : 0))
                ? null
                : isDecorated ? Form.DECORATED : Form.BARE;
    }

    /** However a line is torn, the callee's length is written in one piece. */
    static boolean mayBeTheVms(String line) {
        return line.contains(" bytes)") || line.contains(" (not loaded)") || line.contains(" (native)");
    }

    private static Form formOf(Matcher columns, boolean isDecorated) {
        return columns.group(1) != null ? Form.PRINTED : isDecorated ? Form.DECORATED : Form.BARE;
    }

    /** The next line, made {@link Lines#plain}; null at the end. */
    static @Nullable String next(Lines lines) throws IOException {
        String line = lines.next();
        return line == null ? null : Lines.plain(line);
    }

    /** Reads a text to its end, and returns whether its last line was whole. */
    boolean parseAll(Lines lines) throws IOException {
        boolean isWhole = true;
        for (String line = next(lines); line != null; line = next(lines)) {
            isWhole = parse(line, lines.isTerminated());
        }
        return isWhole;
    }

    /** Passes over a last line that may be cut short, and returns whether the line was whole. */
    boolean parse(String line, boolean isTerminated) throws IOException {
        boolean isWhole = isTerminated || CompileEnd.of(line, ids) != null || endsAsAWholeLine(line.stripTrailing());
        if (isWhole) {
            parse(line);
        }
        return isWhole;
    }

    private static boolean endsAsAWholeLine(String line) {
        if (!mayBeTheVms(line)) {
            return line.contains(" counts) = ")
                    || !START_OF_THE_VMS.matcher(line).find();
        }
        String words = line.substring(line.lastIndexOf("   ") + 1).strip();
        // "inline" may be the start of "inline (hot)".
        return (Wording.known(words) != null && !words.equals("inline"))
                || RETIREMENT.matcher(words).matches()
                || (line.endsWith(")") && dialectOf(line) != null);
    }

    private void parse(String line) throws IOException {
        boolean mayLackIndent = afterIndentedLine;
        afterIndentedLine = false;
        if (!listener.wantsDecisions() && isPlainlyInlineLine(line)) {
            return;
        } else if (!mayBeTheVms(line)) {
            afterIndentedLine = isPrinted() && line.startsWith(FIRST_PIECE) && !line.contains(TypeProfiles.MARK);
            if (!latest.isEmpty() && line.length() <= MAX_LINE && line.contains(TypeProfiles.MARK)) {
                typeProfile(line);
            }
            if (!isPrinted() && line.endsWith(DROPPED)) {
                listener.gap();
            }
            CompileEnd end = isPrinted() ? CompileEnd.of(line, ids) : null;
            if (end != null) {
                listener.ended(end);
            }
            listener.other(line);
            return;
        }
        Matcher decorators = DECORATORS.matcher(line.substring(0, Math.min(line.length(), MAX_LINE)));
        boolean isDecorated = dialect.form() == Form.DECORATED ? decorators.find() : decorators.lookingAt();
        if (dialect.form() == Form.DECORATED && !isDecorated) {
            return;
        }
        String before = isDecorated ? decorators.group() : "";
        String message = line.substring(isDecorated ? decorators.end() : 0).stripTrailing();
        long thread = dialect.form() == Form.DECORATED ? Stamp.threadOf(before) : Stamp.ABSENT;
        List<Decision> decisions = line.length() > MAX_LINE ? null : inlineLines.parse(message);
        if (decisions != null) {
            if (mayLackIndent) {
                listener.unreadable(thread);
            }
            for (Decision decision : decisions) {
                listener.decision(thread, decision);
                latest.put(thread, decision);
            }
            if (!decisions.isEmpty() && message.contains(TypeProfiles.MARK)) {
                TypeProfiles.add(message, decisions.get(decisions.size() - 1));
            }
        } else if ((line.length() > MAX_LINE || !header(message, before)) && !isTheProgramsOwn(message)) {
            latest.remove(thread);
            listener.unreadable(thread);
        }
    }

    private void typeProfile(String line) {
        Matcher decorators = DECORATORS.matcher(line);
        int start = decorators.lookingAt() ? decorators.end() : 0;
        Decision above = latest.get(start > 0 ? Stamp.threadOf(decorators.group()) : Stamp.ABSENT);
        if (above != null && inlineLines.isUnder(line.substring(start), above)) {
            TypeProfiles.add(line, above);
        }
    }

    /** Only an OSR compile's line has an at sign too, and that after the name. A torn line may hold two names. */
    private static boolean isPlainlyInlineLine(String line) {
        int at = line.indexOf('@');
        int name = at < 0 ? -1 : line.indexOf("::");
        return at < name && line.indexOf("::", name + 2) < 0 && line.indexOf("      ", at) < 0;
    }

    private boolean isPrinted() {
        return dialect.form() == Form.PRINTED;
    }

    /** Unified logging tears no line, so there one without a method is about something else. */
    private boolean isTheProgramsOwn(String message) {
        return !isPrinted() && !message.contains("::");
    }

    private boolean header(String message, String decorators) throws IOException {
        Matcher columns = COLUMNS.matcher(message);
        Matcher root = columns.find() ? ROOT.matcher(message.substring(columns.end())) : null;
        PrintedMethod method = root != null && root.matches()
                ? names.of(root.group(1), root.group(2), root.group(4) == null ? 0 : Integer.parseInt(root.group(4)))
                : null;
        if (root == null || method == null) {
            return false;
        }
        boolean isWrapper = root.group(4) == null;
        String note = root.group(5) == null || root.group(5).equals("(static)") ? "" : root.group(5);
        Event event = eventOf(note);
        if (event == null) {
            // Unified logging has further notes on a compile, such as "blocked" at the VM's exit.
            return !isPrinted();
        }
        String lead = message.substring(0, columns.start());
        boolean tearsALine = isPrinted()
                && (lead.contains(FIRST_PIECE)
                        || lead.contains("@ ")
                        || lead.contains("::")
                        || lead.contains(" bytes)"));
        Stamp stamp = !isPrinted()
                ? Stamp.of(decorators)
                : columns.group(1) == null ? Stamp.NONE : Stamp.ofUptime(Long.parseLong(columns.group(1)));
        String tier = columns.group(4);
        int number = Integer.parseInt(columns.group(2));
        boolean isOsr = root.group(3) != null;
        if (tearsALine) {
            listener.unreadable(Stamp.ABSENT);
        }
        listener.header(new CompileHeader(
                event,
                stamp,
                event == Event.STARTED ? ids.assign(number, isOsr) : ids.find(number, isOsr),
                tier == null || tier.equals("-") ? dialect.impliedTier() : Integer.valueOf(tier),
                method,
                isOsr ? Integer.valueOf(root.group(3)) : null,
                isWrapper,
                columns.group(3).equals("b"),
                event == Event.NOT_ENTRANT ? reasonIn(note) : failureIn(note)));
        afterIndentedLine = tearsALine;
        return true;
    }

    private static @Nullable Event eventOf(String note) {
        if (note.isEmpty()) {
            return Event.STARTED;
        } else if (note.startsWith(SKIPPED)) {
            return Event.FAILED;
        }
        return !RETIREMENT.matcher(note).matches() ? null : note.endsWith("zombie") ? Event.REMOVED : Event.NOT_ENTRANT;
    }

    private static @Nullable String reasonIn(String note) {
        int colon = note.indexOf(": ");
        return colon < 0 ? null : note.substring(colon + 2);
    }

    private static @Nullable String failureIn(String note) {
        Matcher whole = note.startsWith(SKIPPED) ? WHOLE_FAILURE.matcher(note.substring(SKIPPED.length())) : null;
        return whole == null || !whole.matches() ? null : whole.group(whole.group(1) != null ? 1 : 2);
    }
}
