package dev.jitlake.jobs.story;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.story.Story.Entry;
import dev.jitlake.jobs.story.Story.Finding;
import dev.jitlake.jobs.story.Story.Section;
import dev.jitlake.jobs.story.Story.Step;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Pattern;

/** A story as lines of text. A command is never broken, so that it can be copied. */
final class Screen {
    private static final int WIDTH = 100;
    private static final int HEIGHT = 40;
    private static final int MOST_ENTRIES = 16;
    private static final int WIDEST_LEAD = 26;

    /** A unit stays with its number, and a share with its type. */
    private static final Pattern BREAK = Pattern.compile(" (?!(s|[kMG]?B)\\b|[<>]?[0-9]+%)");

    private final List<String> lines = new ArrayList<>();
    private boolean isCut;

    private Screen(Story story, int mostSteps) {
        String signature = story.method().signature();
        wrap(
                "",
                story.method().name()
                        + (signature == null ? "" : signature.startsWith("(") ? signature : "  " + signature));
        wrap("", "run " + story.run().id() + ", " + story.run().title());
        wrap("", story.summary());
        lines.add("");
        int place = 0;
        for (Finding finding : story.findings()) {
            add(++place, finding, mostSteps);
        }
        if (place == 0) {
            lines.add("Nothing in this trace stands out.");
        }
        if (!story.sections().isEmpty()) {
            lines.add("");
        }
        story.sections().forEach(this::add);
        if (isCut) {
            lines.add("All of it: " + Text.visible(story.sections().get(0).command()));
        }
        if (!story.unknown().isEmpty()) {
            wrap("", String.join(" ", story.unknown()));
        }
    }

    static String whole(Story story) {
        return new Screen(story, Integer.MAX_VALUE).toString();
    }

    /** Shows as many entries of each section as leave room for the notes. Last of all, a finding keeps only one step. */
    static String fitted(IntFunction<Story> cutTo, List<String> notes) {
        int room = HEIGHT - height(notes.stream().map(note -> "note: " + note).toList());
        for (int most = MOST_ENTRIES; most > 0; most--) {
            Screen screen = new Screen(cutTo.apply(most), Integer.MAX_VALUE);
            if (height(screen.lines) <= room) {
                return screen.toString();
            }
        }
        Screen terse = new Screen(cutTo.apply(1), 1);
        return (height(terse.lines) <= room ? terse : new Screen(cutTo.apply(0), 1)).toString();
    }

    /** The terminal breaks what is still too long. */
    private static int height(List<String> lines) {
        return lines.stream()
                .mapToInt(line -> Math.max(1, (line.length() + WIDTH - 1) / WIDTH))
                .sum();
    }

    private void add(int place, Finding finding, int mostSteps) {
        Entry what = finding.what();
        wrap(place + ". ", (what.lead().isEmpty() ? "" : what.lead() + "  ") + what.text());
        isCut |= finding.next().size() > mostSteps;
        String verb = "   Try: ";
        for (Step step :
                finding.next().subList(0, Math.min(mostSteps, finding.next().size()))) {
            wrap(verb, step.text());
            if (step.command() != null) {
                append(" ".repeat(verb.length()), Text.visible(step.command()));
            }
            verb = "   Or:  ";
        }
    }

    private void add(Section section) {
        int shown = section.entries().size();
        isCut |= shown < section.total();
        wrap(
                "",
                section.title()
                        + (shown < section.total() ? " [" + shown + " of " + Text.count(section.total()) + "]" : ""));
        int widest = section.entries().stream()
                .mapToInt(entry -> entry.lead().length())
                .filter(width -> width <= WIDEST_LEAD)
                .max()
                .orElse(0);
        for (Entry entry : section.entries()) {
            if (entry.lead().length() > widest) {
                wrap("  " + Text.visible(entry.lead()) + "  ", " ".repeat(widest + 4), entry.text());
            } else {
                String lead = entry.lead() + " ".repeat(widest - entry.lead().length());
                wrap(widest == 0 ? "  " : "  " + Text.visible(lead) + "  ", entry.text());
            }
        }
    }

    private void wrap(String start, String text) {
        wrap(start, " ".repeat(start.length()), text);
    }

    private void wrap(String start, String indent, String text) {
        String[] words = BREAK.split(Text.visible(text), -1);
        lines.add(start + words[0]);
        for (int i = 1; i < words.length; i++) {
            append(indent, words[i]);
        }
    }

    private void append(String indent, String word) {
        int last = lines.size() - 1;
        if (lines.get(last).length() + 1 + word.length() <= WIDTH) {
            lines.set(last, lines.get(last) + " " + word);
        } else {
            lines.add(indent + word);
        }
    }

    @Override
    public String toString() {
        return String.join("\n", lines) + "\n";
    }
}
