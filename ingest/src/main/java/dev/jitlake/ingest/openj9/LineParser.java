package dev.jitlake.ingest.openj9;

import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Trace;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Sorts the lines of one process, and counts what it does not know. */
final class LineParser {
    /** There are some 35 tags for free text. */
    private static final Pattern TAGGED = Pattern.compile("#[A-Za-z][\\w ]{0,24}:");

    private static final int QUOTED_CHARS = 40;

    final Header header = new Header();
    final Statistics statistics = new Statistics();

    long unknownLines;
    long unknownTokens;
    long successes;
    long cachesFull;
    boolean hasEnds;
    boolean hasTrees;

    private final Lines lines;
    private final @Nullable Compilations compilations;
    private final RoleEvidence roleEvidence = new RoleEvidence();
    private final Map<Integer, Long> byLevel = new TreeMap<>();
    private boolean isLog;
    private boolean hasCompilations;
    private long damagedLines;
    private String firstDamage = "";
    private String firstUnknownLine = "";
    private String firstUnknownToken = "";
    private @Nullable String cutAt;

    /** @param compilations null for a first look, which emits no rows */
    LineParser(Lines lines, @Nullable Compilations compilations) {
        this.lines = lines;
        this.compilations = compilations;
    }

    /** Whether a line cannot be of the same process as those so far. */
    boolean isEndedBy(String text) {
        return text.startsWith(Header.TAG)
                ? header.isRepeatedBy(text.substring(Header.TAG.length()).strip())
                : statistics.areRepeatedBy(text);
    }

    /** Takes the {@link LogText} of the line just read, and says whether it told anything. */
    boolean add(String text) {
        if (!lines.isTerminated() && !text.isEmpty() && !LogText.looksWhole(text)) {
            cutAt = lines.position();
            return false;
        } else if (text.startsWith("#") && text.contains("<WARNING: JIT CACHES FULL>")) {
            cachesFull++;
            return false;
        } else if (text.isEmpty()
                || header.addEnvironment(text)
                || roleEvidence.add(text)
                || text.startsWith("JIT: env var ")) {
            return false;
        } else if (text.startsWith(Header.TAG)) {
            boolean tells = header.add(text.substring(Header.TAG.length()).strip());
            isLog |= tells;
            return tells;
        } else if (addOfCompilation(text) || statistics.add(text) || addOfCompilation(LogText.afterOutput(text))) {
            return true;
        }
        boolean isFreeText = text.startsWith("#")
                && !text.startsWith(InlineLine.TAG)
                && TAGGED.matcher(text).lookingAt();
        if (!isFreeText && unknownLines++ == 0) {
            firstUnknownLine = lines.position();
        }
        if (CompileLine.isDamaged(text) && damagedLines++ == 0) {
            firstDamage = lines.position();
        }
        return false;
    }

    private boolean addOfCompilation(String text) {
        boolean isTaken = !text.isEmpty() && (text.startsWith(InlineLine.TAG) ? addInline(text) : addCompile(text));
        hasCompilations |= isTaken;
        return isTaken;
    }

    private boolean addInline(String text) {
        // Most lines of a log are these, and a first look needs only one.
        if (compilations == null && hasTrees) {
            return true;
        }
        InlineLine line = InlineLine.parse(text);
        hasTrees |= line instanceof InlineLine.Opening;
        return line != null && (compilations == null ? hasTrees : compilations.add(line));
    }

    private boolean addCompile(String text) {
        CompileLine line = CompileLine.parse(text);
        if (line == null) {
            return false;
        }
        roleEvidence.add(line);
        hasEnds |= line.kind() != CompileLine.Kind.START;
        successes += line.kind() == CompileLine.Kind.SUCCESS ? 1 : 0;
        Level level = line.level();
        if (line.isCounted() && level != null && level.number() != null) {
            byLevel.merge(level.number(), 1L, Long::sum);
        }
        if (unknownTokens == 0 && !line.tokens().unknown.isEmpty()) {
            String token = line.tokens().unknown.get(0);
            firstUnknownToken =
                    "'" + token.substring(0, Math.min(token.length(), QUOTED_CHARS)) + "' in " + lines.position();
        }
        unknownTokens += line.tokens().unknown.size();
        if (compilations != null) {
            compilations.add(line);
        }
        return true;
    }

    boolean isOfOpenJ9() {
        return isLog || hasCompilations || statistics.arePrinted();
    }

    boolean hasCompilations() {
        return hasCompilations;
    }

    boolean hasDamage() {
        return damagedLines > 0;
    }

    Set<Role> roles() {
        return roleEvidence.roles(statistics.role());
    }

    Outline outline() {
        return new Outline(
                isLog || hasCompilations,
                statistics.arePrinted(),
                hasEnds ? byLevel : statistics.compilations,
                roles().stream().findFirst().orElse(null));
    }

    /** Says what was lost or passed over. */
    void report(Trace trace) {
        if (cutAt != null) {
            trace.partial(cutAt + ": the text ends within this line; kept the lines before it");
        }
        if (damagedLines > 0) {
            trace.partial(firstDamage + ": the end of a compilation is damaged; left out "
                    + Trace.count(damagedLines, "such line"));
        }
        if (unknownLines > 0) {
            trace.remark("passed over " + Trace.count(unknownLines, "unknown line") + ", first " + firstUnknownLine);
        }
        if (unknownTokens > 0) {
            trace.remark("passed over " + Trace.count(unknownTokens, "unknown token") + ", first " + firstUnknownToken);
        }
    }
}
