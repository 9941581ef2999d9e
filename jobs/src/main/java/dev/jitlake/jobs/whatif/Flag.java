package dev.jitlake.jobs.whatif;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** A flag whose change can be predicted. */
enum Flag {
    C1_SIZE("C1MaxInlineSize"),
    C1_LEVEL("C1MaxInlineLevel"),
    COLD_SIZE("MaxInlineSize"),
    HOT_SIZE("FreqInlineSize"),
    LEVEL("MaxInlineLevel"),
    SMALL_CODE("InlineSmallCode");

    /** As the type of a parameter. */
    static final String CHOICES = Stream.of(values()).map(flag -> flag.text).collect(joining("|"));

    final String text;

    Flag(String text) {
        this.text = text;
    }

    /** The flag of this name, or all of them for any other text. */
    static List<Flag> chosenBy(String text) {
        List<Flag> named =
                Stream.of(values()).filter(flag -> flag.text.equals(text)).toList();
        return named.isEmpty() ? List.of(values()) : named;
    }
}
