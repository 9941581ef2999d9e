package dev.jitlake.ingest.dotnet.nettrace;

import static dev.jitlake.ingest.dotnet.nettrace.SyntheticTrace.name;
import static dev.jitlake.ingest.dotnet.nettrace.SyntheticTrace.pack;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.dotnet.WithLake;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What the real traces do not show. */
class SyntheticTraceTest extends WithLake {
    private static final String A = "App::A";
    private static final String B = "App::B";
    private static final int LAST = Integer.MIN_VALUE;

    private final SyntheticTrace trace = new SyntheticTrace().module(1, "C:\\app\\App.dll");

    private List<String> compilations(String columns) {
        Fixtures.write(folder.resolve("app.nettrace"), trace.bytes());
        lake.ingest(folder);
        return lake.rows("SELECT method_name, " + columns
                + " FROM compilations JOIN methods USING (run_id, method_id) ORDER BY compile_id");
    }

    @Test
    void aStartAndAnEndAreNotJoinedAcrossAGap() {
        trace.start(1, A, 10)
                .inlined(A, B)
                .lose(5)
                .inlined(A, B)
                .end(1, A)
                .start(2, B, 4)
                .end(2, B);

        assertThat(compilations("status, inline_coverage, inline_count, jit_time_ns"))
                .containsExactly("A|unfinished|partial|null|null", "B|ok|all|0|1000");
        assertThat(lake.row("SELECT lost_events, complete, (SELECT count(*) FROM inlines) FROM runs"))
                .isEqualTo("5|false|1");
    }

    @Test
    void aCompilationThatThrowsTakesNothingFromTheOthers() {
        for (int failures = 0; failures < 40; failures++) {
            trace.start(3, "App::Throws", 9);
        }
        trace.start(1, A, 10).start(3, "App::Throws", 9).inlined(A, B).end(1, A);
        trace.start(2, B, 4).start(4, "App::.cctor", 4).end(4, "App::.cctor").end(2, B);

        assertThat(compilations("status, inline_count, jit_time_ns"))
                .hasSize(44)
                .filteredOn(row -> !row.equals("Throws|unfinished|null|null"))
                .containsExactly("A|ok|1|null", "B|ok|0|2000", ".cctor|ok|0|1000");
        assertThat(lake.row("SELECT status, message FROM files"))
                .startsWith("ok|")
                .contains("41 compilations never ended");
    }

    @Test
    void endsAloneAreCompilationsWithoutATime() {
        trace.end(1, A).event("Rundown", 144, 9L, 1L, 0x9000L, 64, 0x06000009, 0x8, name(B));

        assertThat(compilations("status, code_bytes, jit_time_ns, inline_coverage, module"))
                .containsExactly("A|ok|64|null|none|App.dll");
        assertThat(lake.row("SELECT message FROM files")).contains("no times");
    }

    @Test
    void namesakesInTwoModulesStayApartAndOnlyTheTargetsAreForced() {
        Fixtures.write(folder.resolve("jitlake-manifest.json"), "{\"forced_modules\": [\"Lib.dll\"]}");
        trace.start(1, "System.SR::Get", 10).end(1, "System.SR::Get");
        trace.in(2).start(1, "System.SR::Get", 20).end(1, "System.SR::Get");
        trace.start(2, B, 5).refused(B, "System.SR::Get", "unprofitable inline").end(2, B);
        trace.start(3, "Box`1[System.Int32]::Get", 5).end(3, "Box`1[System.Int32]::Get");
        trace.module(2, "/late/Lib.dll");

        assertThat(compilations("module, identity, methods.bytecode_bytes, regime"))
                .containsExactly(
                        "Get|App.dll|exact|10|natural",
                        "Get|Lib.dll|exact|20|forced",
                        "B|Lib.dll|exact|5|forced",
                        "Get|Lib.dll|exact|5|natural");
        assertThat(lake.row("SELECT module FROM inlines JOIN methods ON method_id = callee_id"))
                .isEqualTo("Lib.dll");
    }

    @Test
    void whatTheRuntimeAndTheDriverUseOfTheCoreLibraryIsNotForced() {
        Fixtures.write(
                folder.resolve("jitlake-manifest.json"), "{\"forced_modules\": [\"System.Private.CoreLib.dll\"]}");
        trace.module(2, "/runtime/System.Private.CoreLib.dll");
        trace.in(2).start(1, "System.AppContext::Setup", 9).end(1, "System.AppContext::Setup");
        trace.in(1).start(2, "Jitlake.Driver::Compile", 9).end(2, "Jitlake.Driver::Compile");
        trace.start(3, "Jitlake.Driver::Prepare", 9).end(3, "Jitlake.Driver::Prepare");
        trace.in(2).below(3).start(4, "System.Math::Abs", 9).end(4, "System.Math::Abs");
        trace.below(2).start(5, "System.IO.File::WriteAllText", 9).end(5, "System.IO.File::WriteAllText");

        assertThat(compilations("regime"))
                .containsExactly(
                        "Setup|natural", "Compile|natural", "Prepare|natural", "Abs|forced", "WriteAllText|natural");
    }

    @Test
    void aMethodsIdIsItsOwnWhicheverNamesakesItsRunMet() {
        String shared = "System.SR::Get";
        List<List<Integer>> runs = List.of(List.of(1), List.of(2), List.of(1, 2));
        for (List<Integer> modules : runs) {
            SyntheticTrace run = new SyntheticTrace(runs.indexOf(modules) + 1);
            run.module(1, "/a/One.dll").module(2, "/a/Two.dll");
            modules.forEach(module -> run.in(module).start(1, shared, 9).end(1, shared));
            Fixtures.write(folder.resolve(runs.indexOf(modules) + ".nettrace"), run.bytes());
        }
        lake.ingest(folder);

        assertThat(lake.rows("SELECT string_agg(module, ' '), min(identity) FROM methods GROUP BY method_id"))
                .containsExactlyInAnyOrder("One.dll One.dll|exact", "Two.dll Two.dll|exact");
    }

    @Test
    void aTreeComesInPiecesAndOneThatDoesNotFitIsLeftOut() {
        byte[] chain = pack(3, 0, 1L, -1, 1, 0, 2L, 0, 2, 0, 2L, 0, 0, 0);
        byte[] cycle = pack(3, 0, 1L, -1, 2, 0, 2L, 0, 0, 2, 2L, 0, 0, 1);
        trace.start(1, A, 10).inlined(A, B).inlined(A, B).end(1, A);
        trace.treePiece(1, 0, Arrays.copyOf(chain, 30))
                .treePiece(1, LAST | 1, Arrays.copyOfRange(chain, 30, chain.length));
        trace.start(1, A, 10).inlined(A, B).inlined(A, B).end(1, A).treePiece(1, LAST, cycle);
        trace.start(1, A, 10).inlined(A, B).end(1, A).treePiece(1, LAST, chain);

        assertThat(compilations("inline_count")).containsExactly("A|2", "A|2", "A|1");
        assertThat(lake.rows("SELECT depth FROM inlines ORDER BY compile_id, ordinal"))
                .containsExactly("1", "2", "null", "null", "null");
    }

    @Test
    void aRefusalInACalleeThatWasNotInlinedHasNoParent() {
        trace.start(1, A, 10).event("", 186, name(A), name(B), name("App::C"), 1, "old form\0".getBytes(ISO_8859_1));
        trace.refused(A, B, "too many locals").inlined(A, "App::D").refused(A, B, "unprofitable inline");
        trace.event("", 189, name(A), name(A), name(B), 1, "old tail\0".getBytes(ISO_8859_1))
                .end(1, A);

        assertThat(compilations("refusal_count")).containsExactly("A|3");
        assertThat(lake.rows("""
                SELECT reason, method_name, depth, parent_ordinal FROM inlines LEFT JOIN methods ON method_id = caller_id
                WHERE outcome = 'refused' ORDER BY ordinal"""))
                .containsExactly(
                        "too many locals|A|1|null", "old form|B|null|null", "unprofitable inline|null|null|null");
        assertThat(lake.row("SELECT reason, is_explicit FROM tail_calls")).isEqualTo("old tail|true");
    }

    @Test
    void theCauseOfACachedRefusalIsTheLastPermanentOneBeforeIt() {
        String cached = "noinline per IL/cached result";
        trace.start(1, A, 10).refused(A, "App::C", cached).end(1, A).start(1, A, 10);
        for (String reason : List.of("too many il bytes", "has exception handling", cached)) {
            trace.event("", 192, name(A), name(A), name(B), 1, reason);
        }
        trace.event("", 192, name(A), name(A), name("App::C"), 1, "too many locals")
                .end(1, A);

        assertThat(compilations("refusal_count")).containsExactly("A|1", "A|4");
        assertThat(lake.rows("SELECT cached_cause, reason_class FROM inlines WHERE reason = '" + cached
                        + "' ORDER BY compile_id"))
                .containsExactly("null|cached", "has exception handling|exception");
    }

    @Test
    void relativesOfTheFormatAreRefusedByName() {
        Fixtures.write(folder.resolve("a.netperf"), "\24\0\0\0!FastSerialization.1\5\5\1");
        Fixtures.write(folder.resolve("b.nettrace"), "Nettrace\0\0\0\0\7\0\0\0\0\0\0\0");
        Fixtures.write(folder.resolve("c.etl"), new byte[4096]);

        lake.ingest(folder);

        assertThat(lake.rows("SELECT status, message FROM files ORDER BY path"))
                .allMatch(row -> row.startsWith("rejected|"))
                .satisfiesExactly(
                        row -> assertThat(row).contains(".netperf", "jitlake capture dotnet"),
                        row -> assertThat(row).contains("nettrace v7", "versions 4 to 6"),
                        row -> assertThat(row).contains(".etl", "jitlake capture dotnet"));
    }

    @Test
    void aTraceThatGrewReplacesItsRunAndACopyAddsNothing() {
        byte[] whole = Traces.bytes("shapes-tiered-net10");
        Fixtures.write(folder.resolve("app.nettrace"), Arrays.copyOf(whole, whole.length / 2));
        lake.ingest(folder);
        assertThat(lake.row("SELECT complete FROM runs")).isEqualTo("false");

        Fixtures.write(folder.resolve("app.nettrace"), whole);
        Fixtures.write(folder.resolve("other/copy.gz"), Fixtures.gzip(whole));
        lake.ingest(folder);

        assertThat(lake.row("SELECT complete, (SELECT count(*) FROM compilations) FROM runs"))
                .isEqualTo("true|122");
        assertThat(lake.rows("SELECT status FROM files ORDER BY 1")).containsExactly("duplicate", "ok");
    }
}
