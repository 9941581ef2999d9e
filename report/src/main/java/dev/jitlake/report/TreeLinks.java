package dev.jitlake.report;

import static dev.jitlake.jobs.output.Text.count;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.tree.Drawing;
import dev.jitlake.jobs.tree.TreeBatch;
import dev.jitlake.jobs.tree.TreeBatch.Found;
import dev.jitlake.jobs.tree.TreeBatch.Relation;
import dev.jitlake.jobs.tree.Wanted;
import dev.jitlake.report.html.Html;
import dev.jitlake.report.html.TreeHtml;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/**
 * The entries that the page's method names lead to. Each link is sure of a short entry with a command, which is paid for
 * with the table or figure that has the link. The tree itself is added while the budget lasts.
 */
final class TreeLinks {
    private static final String ID = "tree-";

    /** Texts are escaped, so only a link can look like this. */
    private static final Pattern LINK = Pattern.compile("<a href=\"#" + ID + "([0-9]+)\"");

    private static final String NO_ROOM = "The tree is left out to keep this page under 5 MB. This command prints it:";

    private final Map<Mention, Integer> numbers = new HashMap<>();
    private final List<Mention> mentions = new ArrayList<>();
    private final Map<Integer, Long> ranks = new HashMap<>();
    private final Map<Integer, String> entries = new LinkedHashMap<>();

    private final IdentityHashMap<Drawing, String> packed = new IdentityHashMap<>();

    /** The entry that holds each tree, which others may share. */
    private final IdentityHashMap<Drawing, String> holders = new IdentityHashMap<>();

    private int held;
    private int leftOut;

    /**
     * The id of a mention's entry.
     *
     * @param rank the lower, the sooner its tree gets room
     */
    String to(Mention mention, long rank) {
        int number = numbers.computeIfAbsent(mention, key -> mentions.size());
        if (number == mentions.size()) {
            mentions.add(mention);
        }
        ranks.merge(number, rank, Math::min);
        return ID + number;
    }

    /** What the short entries would add if the page had this markup. */
    long cost(String html) {
        return newIn(html).mapToLong(number -> Budget.bytes(shortEntry(number))).sum();
    }

    /** Gives an entry to each link in some markup that the page has. */
    void keep(String html) {
        newIn(html).forEach(number -> entries.put(number, shortEntry(number)));
    }

    /** Fetches the trees of the kept links, and gives the values for their section. */
    Map<String, Object> fill(Analysis analysis, Budget budget) {
        List<Integer> inOrder = entries.keySet().stream()
                .sorted(Comparator.<Integer, Long>comparing(number -> ranks.getOrDefault(number, 0L))
                        .thenComparing(number -> number))
                .toList();
        Map<Wanted, Found> answers = TreeBatch.find(
                analysis,
                inOrder.stream().map(number -> mentions.get(number).wanted()).toList());
        // Words come before trees, so that a page that is full still tells which compilation to ask for.
        for (int number : inOrder) {
            Found found = answers.get(mentions.get(number).wanted());
            replace(number, found == null ? noTree(number) : withoutTree(number, found), budget);
        }
        for (int number : inOrder) {
            Found found = answers.get(mentions.get(number).wanted());
            if (found != null && found.tree() != null && addTree(number, found, found.tree(), budget)) {
                held++;
            } else if (found != null) {
                leftOut++;
            }
        }
        return Map.of(
                "entries", List.copyOf(entries.values()),
                "held", count(held, "tree"),
                "leftOut", leftOut == 0 ? "" : count(leftOut));
    }

    private boolean addTree(int number, Found found, Drawing tree, Budget budget) {
        String holder = holders.getOrDefault(tree, ID + number);
        Map<String, String> values = Map.of(
                "holder",
                holder,
                "packed",
                holders.containsKey(tree) ? "" : packed.computeIfAbsent(tree, TreeLinks::pack));
        Mention mention = mentions.get(number);
        String marked = found.relation() == Relation.INLINED || found.relation() == Relation.CALLED
                ? mention.method()
                : mention.callee();
        String entry = entry(number, relation(found), command(mention, found), Html.label(marked), values);
        boolean fits = replace(number, entry, budget);
        if (fits) {
            holders.put(tree, holder);
        }
        return fits;
    }

    private boolean replace(int number, String entry, Budget budget) {
        boolean fits = budget.spend(Budget.bytes(entry) - Budget.bytes(Objects.requireNonNull(entries.get(number))));
        if (fits) {
            entries.put(number, entry);
        }
        return fits;
    }

    private Stream<Integer> newIn(String html) {
        return LINK.matcher(html)
                .results()
                .map(link -> Integer.valueOf(link.group(1)))
                .distinct()
                .filter(number -> !entries.containsKey(number));
    }

    private String shortEntry(int number) {
        return entry(number, NO_ROOM, mentions.get(number).command(), "", Map.of());
    }

    private String noTree(int number) {
        String words = "There is no tree: these runs have no finished compilation of this method, and none that calls"
                + " it at this tier. This command looks for like names:";
        return entry(number, words, mentions.get(number).command(), "", Map.of());
    }

    private String withoutTree(int number, Found found) {
        String words = relation(found) + " It has " + count(found.sites(), "call") + ". " + NO_ROOM;
        return entry(number, words, command(mentions.get(number), found), "", Map.of());
    }

    private String entry(int number, String words, String command, String marked, Map<String, String> tree) {
        Map<String, String> values = new HashMap<>(tree);
        values.putAll(Map.of(
                "id", ID + number,
                "method", Html.label(mentions.get(number).method()),
                "words", words,
                "command", command,
                "marked", marked));
        return Html.fill("entry.html", values);
    }

    private static String relation(Found found) {
        return switch (found.relation()) {
            case EXACT -> "The very compilation that the row or point is about.";
            case OWN -> "The row is about no single compilation. This is one of the method's own.";
            case INLINED -> "The method has no compilation of its own at this tier. This is one that inlines it.";
            case CALLED ->
                "The method was not compiled, nor inlined at this tier. This is a compilation that calls it.";
            case COMPARED -> "The compilations that the comparison takes, the head's laid over the base's.";
        };
    }

    private static String command(Mention mention, Found found) {
        return found.relation() == Relation.COMPARED
                ? mention.command()
                : Commands.tree(Objects.toString(found.root().get("root"), "*"), found.root());
    }

    /** A tree repeats itself so much that gzip makes room for several times as many. */
    private static String pack(Drawing tree) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try (OutputStream out = new GZIPOutputStream(bytes)) {
            out.write(TreeHtml.of(tree.outline()).getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return Base64.getEncoder().encodeToString(bytes.toByteArray());
    }
}
