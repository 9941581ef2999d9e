package dev.jitlake.report.pages;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.story.Story;
import dev.jitlake.report.html.Html;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stories as {@code method.js} takes them. A story has the same number in the index, which says whose it is. */
final class StoryPack {
    final Pack index = new Pack("story-index");
    final Pack stories = new Pack("stories");

    private record Page(String summary, List<Finding> findings, List<Section> sections) {}

    private record Finding(Entry what, List<Step> next) {}

    private record Step(List<Object> text, @Nullable String command) {}

    private record Section(String name, String title, List<Entry> entries, int total) {}

    private record Entry(
            String lead,
            List<Object> text,
            @Nullable Long compile,
            @Nullable Time time) {}

    /**
     * An entry's bar in the timeline, in microseconds.
     *
     * @param kind a key of the timeline's legend
     * @param until null if the trace has no end
     */
    private record Time(String kind, long from, @Nullable Long until) {}

    private final Catalog catalog;
    private final BitSet told = new BitSet();

    StoryPack(Catalog catalog) {
        this.catalog = catalog;
    }

    static Stream<Story.Entry> entries(Story story) {
        return Stream.concat(
                story.findings().stream().map(Story.Finding::what),
                story.sections().stream().flatMap(section -> section.entries().stream()));
    }

    /** Adds a story, unless its method has one. */
    void add(Story story) {
        String run = story.run().id();
        int method = number(run, story.method());
        if (!told.get(method)) {
            told.set(method);
            index.add(List.of(
                    method, Objects.requireNonNullElse(story.share(), 0.0).floatValue()));
            stories.add(new Page(
                    Text.visible(story.summary()),
                    story.findings().stream()
                            .map(finding -> finding(run, finding))
                            .toList(),
                    story.sections().stream()
                            .map(section -> section(run, section))
                            .toList()));
        }
    }

    private Finding finding(String run, Story.Finding finding) {
        return new Finding(
                entry(run, finding.what()),
                finding.next().stream()
                        .map(step ->
                                new Step(pieces(run, step.text(), finding.what().named()), step.command()))
                        .toList());
    }

    private Section section(String run, Story.Section section) {
        return new Section(
                section.name(),
                section.title(),
                section.entries().stream().map(entry -> entry(run, entry)).toList(),
                section.total());
    }

    private Entry entry(String run, Story.Entry entry) {
        return new Entry(
                Html.label(entry.lead()), pieces(run, entry.text(), entry.named()), entry.compileId(), time(entry));
    }

    /**
     * Cuts a text into words, and for each method that it names a pair of its number and its label. Overloads have one
     * label, and are named in their order.
     */
    private List<Object> pieces(String run, String text, List<Story.Method> named) {
        List<Object> pieces = new ArrayList<>();
        int from = 0;
        for (Story.Method method : named) {
            int at = indexOfName(text, method.label(), from);
            if (at >= 0) {
                pieces.add(Text.visible(text.substring(from, at)));
                pieces.add(List.of(number(run, method), Html.label(method.label())));
                from = at + method.label().length();
            }
        }
        pieces.add(Text.visible(text.substring(from)));
        return pieces;
    }

    /** {@code Map::put} is not in {@code HashMap::put}, nor in {@code Map::putAll}. */
    private static int indexOfName(String text, String name, int from) {
        int at = name.isEmpty() ? -1 : text.indexOf(name, from);
        while (at >= 0 && (isInName(text, at - 1) || isInName(text, at + name.length()))) {
            at = text.indexOf(name, at + 1);
        }
        return at;
    }

    private static boolean isInName(String text, int index) {
        return index >= 0 && index < text.length() && Character.isJavaIdentifierPart(text.charAt(index));
    }

    private static @Nullable Time time(Story.Entry entry) {
        Long started = microseconds(entry, "started_ns");
        Long first = microseconds(entry, "first_ns");
        if (entry.kind().equals("trap") && first != null) {
            return new Time("traps", first, microseconds(entry, "last_ns"));
        } else if (!entry.kind().equals("compilation") || started == null) {
            return null;
        } else if (List.of("failed", "stale", "unfinished")
                .contains(entry.facts().getOrDefault("status", ""))) {
            return new Time("no-code", started, started);
        }
        Long ended = microseconds(entry, "ended_ns");
        Object fate = entry.facts().getOrDefault("fate", "");
        if (ended == null) {
            return new Time(fate.equals("kept") ? "kept" : "endless", started, null);
        }
        return new Time(fate.equals("replaced") ? "replaced" : "discarded", started, ended);
    }

    private static @Nullable Long microseconds(Story.Entry entry, String fact) {
        return entry.facts().get(fact) instanceof Long nanoseconds ? nanoseconds / 1000 : null;
    }

    private int number(String run, Story.Method method) {
        return catalog.number(run, method.id(), method.name(), method.signature());
    }
}
