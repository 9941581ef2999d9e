package dev.jitlake.ingest.hotspot.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.IngestSummary;
import dev.jitlake.ingest.TestLake;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Shapes that the VM's sources allow and no fixture has. The logs here are synthetic. */
class SyntheticLogTest {
    private static final String ROOT = """
            <task compile_id='1' method='A root ()V' bytes='10' stamp='0,100'>
            <type id='1' name='void'/>
            <klass id='2' name='A' flags='1'/>
            <method id='3' holder='2' name='root' return='1' flags='8' bytes='10' iicount='5'/>
            <method id='4' holder='2' name='callee' return='1' flags='8' bytes='20' iicount='5'/>
            <method id='5' holder='2' name='linker' return='1' flags='264' bytes='0' iicount='5'/>
            <parse method='3'>
            <bc code='184' bci='7'/>
            """;

    @TempDir
    Path folder;

    private TestLake lake;

    private IngestSummary ingest(String decisions) {
        lake = new TestLake(folder.resolve("lake"));
        return lake.ingest(Fixtures.write(folder.resolve("synthetic.log"), """
                <hotspot_log version='160 1' process='1' time_ms='1000'>
                <tty>
                </tty>
                <compilation_log thread='2'>
                <start_compile_thread name='C2 CompilerThread0' thread='2' process='1' stamp='0,001'/>
                """ + ROOT + decisions + """
                <task_done success='1' nmsize='64' stamp='0,103'/>
                </task>
                </compilation_log>
                </hotspot_log>
                """));
    }

    private List<String> decisions() {
        return lake.rows(
                "SELECT depth, call_offset, callee_bytes, outcome, reason, reason_class, tree_exact FROM inlines ORDER BY ordinal");
    }

    @Test
    void theLastAttemptsEliminationsCountInEachFormatAndAnUnlockDoesNot() {
        ingest("""
                </parse>
                <eliminate_allocation type='2'>
                <jvms bci='1' method='3'/>
                </eliminate_allocation>
                <failure reason='retry without locks coarsening' phase='compile'/>
                <parse method='3'>
                </parse>
                <eliminate_boxing type='2'>
                <jvms bci='2' method='3'/>
                </eliminate_boxing>
                <eliminate_lock compile_id='1' class_id='lock' kind='NonEscObj'>
                <jvms bci='3' method='3'/>
                </eliminate_lock>
                <eliminate_lock compile_id='1' class_id='unlock' kind='NonEscObj'>
                </eliminate_lock>
                <eliminate_lock lock='1'>
                <jvms bci='-1' method='3'/>
                </eliminate_lock>
                <eliminate_lock lock='0'>
                </eliminate_lock>
                """);

        assertThat(lake.rows("SELECT kind, coalesce(call_offset, -1) AS at FROM eliminations ORDER BY ALL"))
                .containsExactly("boxing|2", "lock|3", "unexplained_lock|-1");
    }

    @Test
    void aRefusalAfterALateInlineWithdrawsTheSuccess() {
        ingest("""
                <call method='4' count='3'/>
                <inline_success reason='inline (hot)'/>
                <inline_id id='99'/>
                <direct_call bci='7'/>
                </parse>
                <late_inline method='4' inline_id='99'>
                <jvms bci='7' method='3'/>
                </late_inline>
                <inline_fail reason='a reason of the future'/>
                """);

        assertThat(decisions()).containsExactly("1|7|20|refused|a reason of the future|other|true");
        assertThat(lake.row("SELECT jit_time_ns, inline_count, inlined_bytes FROM compilations"))
                .isEqualTo("3000000|0|0");
    }

    @Test
    void aVerdictWithoutContextHasNoParent() {
        ingest("""
                </parse>
                <call method='4' count='3'/>
                <inline_fail reason='too big'/>
                """);

        assertThat(decisions()).containsExactly("null|null|20|refused|too big|too large|false");
    }

    @Test
    void anOldJdksLateMethodHandleIsPlacedByItsLateInline() {
        ingest("""
                <call method='5' count='3'/>
                <inline_fail reason='receiver not constant'/>
                <direct_call bci='7'/>
                </parse>
                <call method='4' count='3'/>
                <inline_success reason='inline (hot)'/>
                <late_inline method='4'>
                <jvms bci='7' method='3'/>
                </late_inline>
                <parse method='4'>
                <bc code='184' bci='2'/>
                <call method='3' count='3'/>
                <inline_fail reason='too big'/>
                </parse>
                """);

        assertThat(decisions())
                .containsExactly("1|7|20|inlined|inline (hot)|accepted|true", "2|2|10|refused|too big|too large|true");
    }

    @Test
    void aBodyWithoutACallKeepsTheCompileOutOfTheTotals() {
        ingest("<parse method='4'>\n</parse>\n</parse>\n");

        assertThat(lake.row("SELECT inline_coverage, inline_count FROM compilations"))
                .isEqualTo("partial|null");
    }

    @Test
    void earlyJdk7GivesNoVerdictOnAPredictedReceiverOrAChain() {
        ingest("""
                <call method='5' count='3' virtual='1'/>
                <call method='4' count='3'/>
                <predicted_call bci='7' klass='2'/>
                <virtual_call bci='7'/>
                <parse method='4'>
                </parse>
                <bc code='182' bci='8'/>
                <klass id='6' name='java/lang/StringBuilder' flags='17'/>
                <method id='7' holder='6' name='toString' return='1' flags='1' bytes='17' iicount='5'/>
                <call method='7' count='3'/>
                <direct_call bci='8'/>
                </parse>
                """);

        assertThat(decisions())
                .containsExactly("1|7|20|inlined|null|accepted|true", "1|8|17|intrinsic|null|replaced|true");
    }

    @Test
    void aClassNameMayHoldALineBreak() {
        ingest("""
                <klass id='6' name='two
                lines' flags='1'/>
                <method id='7' holder='6' name='m' return='1' unloaded='1'/>
                <call method='7' count='-1'/>
                <inline_fail reason='failed initial checks'/>
                </parse>
                """);

        assertThat(
                        lake.row(
                                "SELECT full_name, callee_bytes, call_count FROM inlines JOIN methods ON method_id = callee_id"))
                .isEqualTo("two\nlines::m|null|null");
    }

    @Test
    void nestingPastTheLimitIsRefused() {
        IngestSummary summary = ingest("<parse method='4'>\n".repeat(1000));

        assertThat(summary.files().get(0).message())
                .isEqualTo("line 1013: inlines nest more than 1000 deep, the limit");
    }
}
