package dev.jitlake.jobs.trend;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * The nights of one program or benchmark that continue one another. Setups that differ within a night are in different
 * series. A setup that changes between nights continues the series that is most like it, so that the change shows as a step:
 *
 * <pre>
 *   night 1    JDK 17     JDK 17, MaxInlineSize=70
 *   night 2    JDK 17                                   the second series misses a night
 *   night 3    JDK 25     JDK 25, MaxInlineSize=70      both go on
 * </pre>
 *
 * @param telling the keys of the setups that tell it from the others
 * @param name which those others do not have; empty if there are none
 */
record Series<T>(List<Night<T>> nights, Set<String> telling, String name) {
    /** A series that misses more nights than this goes on only if no other one can. */
    private static final int MOST_MISSED = 3;

    private record Link(int series, int night, boolean isRetired, int differences, int age) {
        static final Comparator<Link> BEST_FIRST = Comparator.comparing(Link::isRetired)
                .thenComparing(Link::differences)
                .thenComparing(Link::age);
    }

    /** The series of some repeats of one program or benchmark. */
    static <T> List<Series<T>> of(
            List<T> repeats, Function<T, Integer> placeOf, Function<T, Map<String, String>> setupOf) {
        List<List<Night<T>>> chains = new ArrayList<>();
        Set<String> telling = new TreeSet<>();
        List<Integer> places = new ArrayList<>();
        repeats.stream().collect(groupingBy(placeOf, TreeMap::new, toList())).forEach((place, all) -> {
            List<Night<T>> tonight = all.stream().collect(groupingBy(setupOf)).entrySet().stream()
                    .map(alike -> new Night<>(place, alike.getKey(), alike.getValue()))
                    .sorted(Comparator.comparing(night -> night.setup().toString()))
                    .toList();
            tonight.forEach(night -> telling.addAll(night.differencesFrom(tonight.get(0))));
            places.add(place);
            link(chains, tonight, places.get(Math.max(0, places.size() - 2 - MOST_MISSED)));
        });
        Set<String> names = new HashSet<>();
        List<Series<T>> series = new ArrayList<>();
        for (List<Night<T>> chain : chains) {
            String name = last(chain).describe(telling);
            series.add(new Series<>(chain, telling, names.add(name) ? name : name + " #" + (series.size() + 1)));
        }
        return series;
    }

    /** @param oldest the place before which a series that ended there is retired */
    private static <T> void link(List<List<Night<T>>> chains, List<Night<T>> tonight, int oldest) {
        List<Link> links = new ArrayList<>();
        for (int series = 0; series < chains.size(); series++) {
            Night<T> last = last(chains.get(series));
            for (int i = 0; i < tonight.size(); i++) {
                Night<T> night = tonight.get(i);
                links.add(new Link(
                        series,
                        i,
                        last.place() < oldest,
                        night.differencesFrom(last).size(),
                        night.place() - last.place()));
            }
        }
        links.sort(Link.BEST_FIRST);
        Set<Integer> continued = new HashSet<>();
        Set<Integer> linked = new HashSet<>();
        for (Link link : links) {
            if (!continued.contains(link.series) && linked.add(link.night)) {
                continued.add(link.series);
                chains.get(link.series).add(tonight.get(link.night));
            }
        }
        IntStream.range(0, tonight.size())
                .filter(i -> !linked.contains(i))
                .forEach(i -> chains.add(new ArrayList<>(List.of(tonight.get(i)))));
    }

    private static <T> Night<T> last(List<Night<T>> chain) {
        return chain.get(chain.size() - 1);
    }
}
