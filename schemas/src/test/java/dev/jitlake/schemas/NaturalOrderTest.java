package dev.jitlake.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class NaturalOrderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2026-12-31 2027-1-2 2027-01-10 2027-01-10T03:00",
                "9 10 100 123456789012345678901234567890",
                "-10 -2 0 0.25 0.5 3",
                "1.2 1.9 1.11 2.0",
                "0.9 0.10 0.11",
                "17.0.9 17.0.10 21-ea+5 21-ea+12 21 21+35 21.0.1",
                "v1.0-beta v1.0-rc2 v1.0-rc10 v1.0",
                "build-9 Build-10 build-100",
                "b999999 b1000000"
            })
    void valuesComeInTheOrderThatPeopleRead(String inOrder) {
        List<String> expected = List.of(inOrder.split(" "));
        List<String> reversed = new ArrayList<>(expected);
        Collections.reverse(reversed);
        assertThat(NaturalOrder.sorted(reversed)).isEqualTo(expected);
    }

    @ParameterizedTest
    @ValueSource(strings = {"e12cf54 7966010 484deb6", "31.12.2026 01.01.2027", "12/31/2026 01/01/2027"})
    void valuesWithoutAnOrderKeepTheGivenOne(String given) {
        assertThat(NaturalOrder.sorted(List.of(given.split(" ")))).containsExactly(given.split(" "));
    }
}
