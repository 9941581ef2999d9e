package dev.jitlake.ingest.hotspot.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes apart a line such as {@code @ 12   java.lang.String::coder (15 bytes)   inline (hot)}. */
final class InlineLines {
    private static final Pattern SITE = Pattern.compile("[ s!m]{28,}+@ (\\d{1,5}) {2,3}+");
    private static final String CALLEE = PrintedNames.PATTERN + " \\((?:(\\d{1,5}) bytes|not loaded)\\)";
    private static final Pattern VERDICTS = Pattern.compile(CALLEE + "(?: {3}(.*))?");
    private static final Pattern PASTED = Pattern.compile("[\\s!smbn%>*/#]*+@ \\d{1,5}\\s++" + CALLEE);
    private static final Pattern OTHER_CALLEE = Pattern.compile("callee changed to {1,2}" + CALLEE);
    private static final Pattern BETWEEN_VERDICTS = Pattern.compile(" {3,}");

    /** What C2 adds to a site that is no verdict of its own. */
    private static final Pattern ASIDE = Pattern.compile(TypeProfiles.TEXT.pattern()
            + "|late inline succeeded( \\([a-z ]+\\))?"
            + "|\\(intrinsic(, virtual)?, predicate\\)"
            + "|(failed to inline: )?(failed to inline \\(intrinsic(, virtual)?\\)([:,] .*)?"
            + "|failed to generate predicate for intrinsic|late call devirtualization failed \\([a-z ]+\\))");

    /** JDK 25's PrintInlining adds this once it has parsed the body. */
    private static final String BOX_PARSED = "late inline succeeded (boxing method)";

    private static final int ROOT_COLUMN = 28;
    private static final int TIER_COLUMNS = 2;
    private static final int MAX_REMEMBERED = 1 << 16;

    private record Call(PrintedMethod callee, Wording wording, boolean isParsedBox) {}

    private final Dialect dialect;
    private final PrintedNames names;

    /** Most lines repeat an earlier one from the callee on. */
    private final Map<String, List<Call>> remembered = new HashMap<>();

    private boolean marksRefusals;

    InlineLines(Dialect dialect, PrintedNames names) {
        this.dialect = dialect;
        this.names = names;
    }

    static boolean isOne(String message) {
        Matcher site = SITE.matcher(message);
        return site.lookingAt()
                && VERDICTS.matcher(message.substring(site.end())).matches();
    }

    /** Whether a line is one but for its indentation, which a paste often loses. */
    static boolean resemblesOne(String line) {
        return LineParser.mayBeTheVms(line) && PASTED.matcher(line).lookingAt();
    }

    /** Null unless the line is a whole inline line. */
    @Nullable
    List<Decision> parse(String message) {
        Matcher site = SITE.matcher(message);
        if (!site.lookingAt()) {
            return null;
        }
        int indent = indentAt(message.indexOf('@'));
        if (remembered.size() == MAX_REMEMBERED) {
            remembered.clear();
        }
        List<Call> verdicts = remembered.computeIfAbsent(message.substring(site.end()), this::verdicts);
        if (verdicts == null || indent < 0 || indent % 2 != 0) {
            return null;
        }
        List<Decision> decisions = new ArrayList<>(verdicts.size());
        for (Call verdict : verdicts) {
            Decision decision =
                    new Decision(1 + indent / 2, Integer.parseInt(site.group(1)), verdict.callee, verdict.wording);
            decision.isParsedBox = verdict.isParsedBox;
            decisions.add(decision);
        }
        return decisions;
    }

    /** Whether a line of receivers stands just under a decision's. */
    boolean isUnder(String message, Decision decision) {
        return indentAt(message.indexOf(TypeProfiles.MARK) - 1) == 2 * (decision.depth - 1);
    }

    private int indentAt(int column) {
        return column - ROOT_COLUMN - (dialect.isTiered() ? TIER_COLUMNS : 0);
    }

    /** On JDK 25, PrintInlining puts all that C2 decided at one offset on one line. */
    private @Nullable List<Call> verdicts(String text) {
        Matcher line = VERDICTS.matcher(text);
        PrintedMethod first = line.matches() ? calleeIn(line) : null;
        if (first == null) {
            return null;
        } else if (line.group(4) == null) {
            return List.of(new Call(first, Wording.SILENT, false));
        }
        List<Call> verdicts = new ArrayList<>(1);
        PrintedMethod callee = first;
        for (String words : BETWEEN_VERDICTS.split(line.group(4), -1)) {
            marksRefusals |= words.startsWith(Wording.REFUSAL);
            Wording known = Wording.known(words);
            Matcher other = OTHER_CALLEE.matcher(words);
            if (other.matches()) {
                callee = calleeIn(other);
                continue;
            } else if (known != null || !ASIDE.matcher(words).matches()) {
                // In a printed line, unknown words may be the program's.
                if (callee == null || (known == null && (dialect.form() == Form.PRINTED || !marksRefusals))) {
                    return null;
                }
                verdicts.add(
                        new Call(callee, known != null ? known : Wording.unknown(words), text.contains(BOX_PARSED)));
            }
            callee = first;
        }
        return verdicts;
    }

    private @Nullable PrintedMethod calleeIn(Matcher match) {
        return names.of(match.group(1), match.group(2), match.group(3) == null ? -1 : Integer.parseInt(match.group(3)));
    }
}
