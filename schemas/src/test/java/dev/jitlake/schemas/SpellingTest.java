package dev.jitlake.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SpellingTest {
    private static final List<String> KNOWN =
            List.of("run", "os", "top", "inlines", "inlines_named", "hot-methods", "hot-refusals", "diff-methods");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            rnu          | ; did you mean run?
            OS           | ; did you mean os?
            inline       | ; did you mean inlines?
            inlinesNamed | ; did you mean inlines_named?
            hot_refusal  | ; did you mean hot-refusals?
            methods      | ; did you mean diff-methods or hot-methods?
            hot          | ; did you mean hot-methods or hot-refusals?
            to           | ; ask
            banana       | ; ask
            ''           | ; ask
            """)
    void onlyTheNearestNamesAreSuggested(String word, String hint) {
        assertThat(Spelling.hint(word, KNOWN, "ask")).isEqualTo(hint);
    }
}
