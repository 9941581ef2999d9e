package dev.jitlake.jobs.story;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Story.Entry;
import dev.jitlake.jobs.story.Story.Method;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Builds an entry, so that each name and number in its text is also there for a link or a program. */
final class Sentence {
    private final Names names;
    private final String kind;
    private final StringBuilder text = new StringBuilder();
    private final List<Method> named = new ArrayList<>();
    private final Map<String, Object> facts = new HashMap<>();
    private String lead = "";
    private @Nullable Long compileId;

    Sentence(Names names, String kind) {
        this.names = names;
        this.kind = kind;
    }

    /** A time since the start of the process. */
    static String time(long nanoseconds) {
        return BigDecimal.valueOf(nanoseconds, 9).setScale(3, RoundingMode.HALF_UP) + " s";
    }

    Sentence lead(String words) {
        lead = words;
        return this;
    }

    Sentence at(Place place) {
        return lead(names.spell(place))
                .fact("site_method", names.method(place.method()).name())
                .fact("source_file", names.known(place.method()).file())
                .fact("line", names.line(place))
                .fact("call_offset", place.offset());
    }

    Sentence say(String words) {
        text.append(words);
        return this;
    }

    Sentence name(long method) {
        Method known = names.method(method);
        if (!named.contains(known)) {
            named.add(known);
        }
        return say(known.label());
    }

    /** Names the method that holds a place, unless that goes without saying. */
    Sentence in(Place place, @Nullable Long subject) {
        return subject != null && subject == place.method() ? this : say(" in ").name(place.method());
    }

    /** Names the roots of the compilations that held a method, unless it was its own. */
    Sentence inCodeOf(long method, Stream<Long> held) {
        List<Long> roots = held.distinct().toList();
        if (roots.size() > 1) {
            return say(", in the code of " + Text.count(roots.size(), "method"));
        }
        return roots.isEmpty() || roots.get(0) == method
                ? this
                : say(", in the code of ").name(roots.get(0));
    }

    Sentence shownBy(@Nullable Long compilation) {
        compileId = compilation;
        return this;
    }

    Sentence tier(Tier tier) {
        return fact("compiler", tier.compiler())
                .fact("tier", tier.number())
                .fact("tier_name", tier.name())
                .fact("regime", tier.regime());
    }

    /** Says when some rows with a {@code first_ns} and a {@code last_ns} happened. */
    Sentence when(List<Line> rows) {
        List<Line> timed = rows.stream().filter(row -> row.has("first_ns")).toList();
        if (timed.isEmpty()) {
            return this;
        }
        long first =
                timed.stream().mapToLong(row -> row.integer("first_ns")).min().orElseThrow();
        long last =
                timed.stream().mapToLong(row -> row.integer("last_ns")).max().orElseThrow();
        return say(time(first).equals(time(last)) ? " at " + time(first) : " from " + time(first) + " to " + time(last))
                .fact("first_ns", first)
                .fact("last_ns", last);
    }

    Sentence fact(String column, @Nullable Object value) {
        if (value != null) {
            facts.put(column, value instanceof Integer number ? Long.valueOf(number) : value);
        }
        return this;
    }

    Sentence facts(Line row, String... columns) {
        for (String column : columns) {
            fact(column, row.find(column));
        }
        return this;
    }

    Entry entry() {
        return new Entry(kind, lead, text.toString(), List.copyOf(named), compileId, Map.copyOf(facts));
    }
}
