package dev.jitlake.lab.marginal;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MarginalOptionsTest {
    private static final List<Integer> ROOTS = IntStream.range(0, 1000).boxed().toList();

    private static List<Integer> sample(Integer size, long seed, List<Integer> roots) {
        return new RootSample(size, seed).of(roots, root -> "m" + root);
    }

    @Test
    void aSampleIsSpreadOverTheRootsAndKeepsTheirOrder() {
        List<Integer> sample = sample(200, 1, ROOTS);
        assertThat(sample).hasSize(200).isSorted().doesNotHaveDuplicates();
        assertThat(sample.stream().filter(root -> root < 500).count()).isBetween(75L, 125L);
        assertThat(sample(null, 1, ROOTS)).isEqualTo(ROOTS);
        assertThat(sample(5000, 1, ROOTS)).isEqualTo(ROOTS);
    }

    @Test
    void onlyTheSeedAndTheNamesChooseIt() {
        List<Integer> sample = sample(100, 1, ROOTS);
        assertThat(sample(200, 1, ROOTS)).containsAll(sample);
        assertThat(sample(100, 1, ROOTS.stream().map(root -> 999 - root).toList()))
                .hasSameElementsAs(sample);
        assertThat(sample(100, 2, ROOTS)).filteredOn(sample::contains).hasSizeLessThan(30);
    }

    @Test
    void eachRoundHasEveryCompileInAnotherOrder() {
        List<Integer> compiles = ROOTS.subList(0, 20);
        assertThat(new MarginalOptions(new RootSample(null, 1), 30, 4).rounds(compiles))
                .hasSize(4)
                .doesNotHaveDuplicates()
                .allSatisfy(round -> assertThat(round).containsExactlyInAnyOrderElementsOf(compiles));
    }
}
