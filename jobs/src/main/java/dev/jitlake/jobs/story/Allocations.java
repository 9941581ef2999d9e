package dev.jitlake.jobs.story;

import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.story.Story.Entry;
import dev.jitlake.jobs.story.Story.Finding;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The allocations that a method's top-tier code still made, and the allocations and locks that C2 removed from it. */
final class Allocations {
    static final String KIND = "escaping allocation";

    /** About what it takes to allocate a byte and to collect it. */
    private static final double NS_PER_BYTE = 0.25;

    private static final long FEW_BYTES = 1_000_000;

    /** One site and class. {@code isBound} says that not all of the bytes need be this method's. */
    private record Kept(Line row, long bytes, boolean isBound) {}

    private final RunFacts facts;
    private final Scope scope;
    private final List<Kept> kept = new ArrayList<>();

    Allocations(RunFacts facts, Scope scope) {
        this.facts = facts;
        this.scope = scope;
        for (long holder : scope.holders()) {
            boolean isOwn = holder == scope.method;
            Predicate<Line> isHere = row -> isOwn || scope.roots.contains(row.integer("root_id"));
            for (List<Line> rows : sites(RunFacts.of(facts.kept, holder), isHere, "call_offset", "type_name")) {
                long sampled = Queries.sum(rows, "sampled_bytes");
                long bytes = Math.min(sampled, scope.reach(holder).bytes());
                boolean isBound = !isOwn && rows.stream().anyMatch(row -> row.integer("root_id") != scope.method);
                if (bytes > 0) {
                    kept.add(new Kept(rows.get(0), bytes, isBound));
                }
            }
        }
        kept.sort(comparingLong(Kept::bytes).reversed());
    }

    private static Collection<List<Line>> sites(List<Line> rows, Predicate<Line> isHere, String... key) {
        return rows.isEmpty()
                ? List.of()
                : rows.stream()
                        .filter(isHere)
                        .collect(groupingBy(row -> row.select(List.of(key)), LinkedHashMap::new, toList()))
                        .values();
    }

    Topic topic() {
        List<Supplier<Entry>> entries = new ArrayList<>();
        kept.forEach(site -> entries.add(() -> entry(site)));
        Predicate<Line> isHere = row -> scope.compileIds.contains(row.integer("compile_id"));
        for (long holder : scope.holders()) {
            for (List<Line> rows :
                    sites(RunFacts.of(facts.removed, holder), isHere, "call_offset", "kind", "type_name")) {
                entries.add(() -> removal(rows));
            }
        }
        return Topic.of("allocations", "Allocations and locks", entries, Supplier::get);
    }

    private Sentence start(String kind, Line row) {
        return new Sentence(facts.names, kind)
                .at(Place.of(row))
                .shownBy(row.integer("compile_id"))
                .facts(row, "type_name");
    }

    private static String type(Line row) {
        return Names.simple(Objects.requireNonNullElse(Queries.text(row, "type_name"), "an object"));
    }

    private String amount(Kept site) {
        return (site.isBound ? "up to " : "") + Text.bytes((double) site.bytes);
    }

    private Entry entry(Kept site) {
        return start("kept allocation", site.row)
                .fact("sampled_bytes", site.bytes)
                .say("allocation of " + type(site.row))
                .in(Place.of(site.row), scope.method)
                .say(": kept, " + amount(site) + " sampled")
                .entry();
    }

    /** The rows of one site, one for each compilation that removed it. */
    private Entry removal(List<Line> rows) {
        Line row = rows.get(rows.size() - 1);
        String kind = row.text("kind");
        long holder = row.integer("method_id");
        long holding = scope.compilationsWith(holder);
        String how = switch (kind) {
            case "allocation", "lock" -> "removed by escape analysis";
            case "nested_lock" -> "removed as nested";
            case "coarsened_lock" -> "merged with another";
            default -> "removed";
        };
        return start(kind.endsWith("lock") ? "removed lock" : "removed allocation", row)
                .fact("reason", kind)
                .fact("n", rows.size())
                .say(kind.endsWith("lock") ? "lock" : "allocation of " + type(row))
                .in(Place.of(row), scope.method)
                .say(": " + how
                        + (rows.size() < holding ? " in " + rows.size() + " of " + holding + " compilations" : ""))
                .entry();
    }

    Stream<Fault> faults() {
        return kept.stream()
                .filter(site -> site.bytes >= FEW_BYTES && Fault.mayMatter(site.bytes, facts.allocated.total()))
                .map(site -> new Fault(KIND, Place.of(site.row), site.bytes * NS_PER_BYTE, () -> finding(site)));
    }

    private Finding finding(Kept site) {
        Place place = Place.of(site.row);
        Entry what = start(KIND, site.row)
                .fact("sampled_bytes", site.bytes)
                .say("Allocation of " + type(site.row))
                .in(place, null)
                .say(scope.entrance(place.method()) + " that escape analysis did not remove: " + amount(site)
                        + " sampled in top-tier code, " + Text.percent((double) site.bytes / facts.allocated.total())
                        + " of the run's bytes.")
                .entry();
        return new Finding(what, new Advice(facts).onAllocation(place, type(site.row)));
    }
}
