package dev.jitlake.ingest.plan;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.schemas.FileRow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The planner on synthetic keys: deterministic repeats in containers, which share their pid and all their methods. */
class PlannerTest {
    private static KeyedFile file(String name, String role, int repeat, boolean isTimed) {
        Random jitter = new Random(repeat);
        List<CompileKey.Mark> marks = new ArrayList<>();
        long ms = 0;
        for (int id = 1; id <= 256; id *= 2) {
            ms += jitter.nextInt(400);
            marks.add(new CompileKey.Mark(id, id, ms, isTimed ? ms : MatchKey.UNKNOWN));
        }
        boolean isLog = role.equals(CompileKey.LOG);
        MatchKey key = new CompileKey(
                role,
                isLog ? 1 : MatchKey.UNKNOWN,
                isLog ? repeat : MatchKey.UNKNOWN,
                true,
                List.of(),
                marks,
                Prefixes.NONE);
        return new KeyedFile(name, key, name, null, null);
    }

    private static List<String> names(List<List<KeyedFile>> sets) {
        return sets.stream()
                .map(set -> set.stream().map(file -> file.name).sorted().collect(Collectors.joining(" ")))
                .toList();
    }

    @Test
    void inACrowdEachFileMeetsFewOthersAndFindsItsOwn() {
        List<KeyedFile> files = new ArrayList<>();
        List<String> pairs = new ArrayList<>();
        for (int repeat = 0; repeat < 1000; repeat++) {
            files.add(file("/logs/" + repeat, CompileKey.LOG, repeat, true));
            files.add(file("/texts/t" + repeat, "hotspot-print", repeat, true));
            pairs.add("/logs/" + repeat + " /texts/t" + repeat);
        }
        KeyIndex index = new KeyIndex(files);
        Planner planner = new Planner(files, List.of());

        // Six postings, with 16 neighbours in each of two roles.
        assertThat(files).allMatch(file -> index.near(file).size() <= 6 * 16 * 2);
        assertThat(new HashSet<>(names(planner.runs()))).isEqualTo(new HashSet<>(pairs));
        assertThat(planner.groups()).hasSize(1000);
    }

    @Test
    void aTextThatFitsTwoRepeatsJoinsTheOneBesideItOrNeither() {
        KeyedFile first = file("/1/a.log", CompileKey.LOG, 1, true);
        KeyedFile second = file("/2/a.log", CompileKey.LOG, 2, true);
        KeyedFile stray = file("/3/a.txt", "hotspot-xlog", 2, false);
        Planner ambiguous = new Planner(List.of(first, second, stray), List.of());

        assertThat(ambiguous.runs()).hasSize(3);
        assertThat(ambiguous.doubtAbout(stray))
                .isEqualTo("stays a run of its own: /1/a.log and /2/a.log fit it equally well");
        assertThat(names(new Planner(List.of(first, second, file("/2/b.txt", "hotspot-xlog", 2, false)), List.of())
                        .runs()))
                .containsExactly("/1/a.log", "/2/a.log /2/b.txt");
    }

    /** The texts are written as docs/lake.md states them. Lakes hold such, so they must stay readable. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2 hotspot hotspot-log 1000 0 7 true 2 8 9 2 1 -5 23 24 32 6 40 -1",
                "2 dotnet nettrace 1000 0 5 2 -3 4 1 5 0 0 1 6",
                "2 openj9 log -1 2 20 -7 23 8 1 2 1 20 2 3",
                "2 bdn bdn-log -1 0 44 0 1 1 -9 12.5 0.05 0.25 0.005 NaN 0 32.0 0.5"
            })
    void aStoredKeyReadsBack(String text) {
        FileRow row = new FileRow("/a", null);
        row.affinity = text;

        assertThat(Affinity.of(Affinity.keyOf(row))).isEqualTo(text);
    }
}
