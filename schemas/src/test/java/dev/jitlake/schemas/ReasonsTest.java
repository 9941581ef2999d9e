package dev.jitlake.schemas;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ReasonsTest {
    /** Readers look a text up without its compiler, and jobs join on both. */
    @Test
    void aTextHasOneClassAndOneRowForEachCompiler() {
        assertThat(Reasons.all())
                .allSatisfy(reason -> assertThat(Reasons.classOf(reason.text())).isEqualTo(reason.reasonClass()))
                .extracting(reason -> reason.compiler() + " " + reason.text())
                .doesNotHaveDuplicates();
    }
}
