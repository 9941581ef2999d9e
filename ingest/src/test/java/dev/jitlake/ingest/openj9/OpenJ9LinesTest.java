package dev.jitlake.ingest.openj9;

import static dev.jitlake.ingest.openj9.Reading.fixture;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;
import static org.assertj.core.api.Assertions.tuple;

import dev.jitlake.ingest.Fixtures;
import dev.jitlake.ingest.reader.CorruptTraceException;
import dev.jitlake.schemas.CompilationRow;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.InlineCoverage;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.Outcome;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Synthetic texts, for the shapes that no real excerpt shows. */
class OpenJ9LinesTest {
    private static final String LOG = fixture("local.vlog");

    private static final String TREE =
            "#INL: 1 methods inlined into a1 A.a()V @ 0000%s\n#INL: #0: a1 #-1 inlined a1@5 -> b2 bcsz=7 A.b()V\n";

    private static String success(String method, String tokens) {
        return "+ (warm) " + method + " @ 00001000-00001040 OrdinaryMethod - QW=6 " + tokens + " compThreadID=0\n";
    }

    @Test
    void interleavedThreadsGiveOneRowForEachAttempt() throws IOException {
        Reading log = Reading.of(LOG);

        assertThat(log.compilations())
                .containsExactly(
                        "LOADED AOT load 50000 64",
                        "WRAPPER cold 300000 80",
                        "OK AOT warm 1000000 200",
                        "OK warm 4000000 500",
                        "OK warm 2000000 300",
                        "FAILED hot 9000000 null",
                        "OK warm 3000000 350",
                        "OK profiled very-hot 20000000 2000",
                        "UNFINISHED scorching null null");
        assertThat(log.rows(CompilationRow.class).subList(2, 7))
                .extracting("startedNs", "queueNs", "isOsr", "osrOffset", "inlineCount", "inlinedBytes")
                .containsExactly(
                        tuple(21_000_000L, 100_000L, false, null, 0, 0),
                        tuple(20_000_000L, 100_000L, false, null, 4, 56),
                        tuple(30_000_000L, 100_000L, true, 14, 0, 0),
                        tuple(40_000_000L, null, false, null, null, null),
                        tuple(49_000_000L, null, false, null, 1, 20));
        assertThat(log.run().flags)
                .containsOnly(
                        entry("verbose", "{compilePerformance|inlining}"),
                        entry("{shop/Cart.scan(*}(count=1,optLevel=warm)", "true"),
                        entry("scratchSpaceLimit", "4096"));
        assertThat(log.trace().message()).isNull();
    }

    @Test
    void theHeaderDescribesTheRunAndTheTokensGiveMemoryAndPlace() throws IOException {
        Reading client = Reading.of(fixture("client.txt"));

        assertThat(client.run().runtimeVersion).isEqualTo("0123abcd");
        assertThat(client.run().startedAt).hasToString("2026-01-05T11:00:00Z");
        assertThat(client.run().labels).containsOnly(entry("jitserver_role", "client"));
        assertThat(client.rows(CompilationRow.class))
                .extracting("tier", "isRemote", "bytecodeBytes", "scratchBytes", "failureReason")
                .containsExactly(
                        tuple(2, true, 50, 256 * 1024L, null),
                        tuple(2, true, 60, 256 * 1024L, null),
                        tuple(2, true, null, 64 * 1024L, "compilationStreamFailure"),
                        tuple(2, false, 90, 256 * 1024L, null));
    }

    @Test
    void theStatisticsBecomeCounters() throws IOException {
        assertThat(Reading.of(fixture("local.out")).counters())
                .contains(
                        "compilations/cold=1",
                        "compilations/warm=4",
                        "compilations/very-hot=1",
                        "jni_methods_compiled=1",
                        "classes_loaded=512",
                        "compile_thread_cpu_ms/1=18",
                        "compile_thread_cpu_ms/2=21");
    }

    @Test
    void theFailuresOfOldReleasesHaveNoLevelButKeepTheirCause() throws IOException {
        Reading log = Reading.of(success("A.a()V", "bcsz=1")
                + "! A.b()V time=70us compilationHeapLimitExceeded memLimit=4096 KB\n"
                + "! A.c()V cannot be translated\n");

        assertThat(log.compilations()).endsWith("FAILED null 70000 null", "FAILED null null null");
        assertThat(log.rows(CompilationRow.class))
                .extracting("failureReason")
                .containsExactly(null, "compilationHeapLimitExceeded", "cannot be translated");
    }

    @Test
    void aCallInABodyThatWasInlinedTwiceHasNoKnownPlace() throws IOException {
        assertThat(Reading.of(LOG).rows(InlineRow.class))
                .filteredOn(row -> row.compileId == 4)
                .extracting(
                        "outcome",
                        "callOffset",
                        "parentOrdinal",
                        "depth",
                        "calleeBytes",
                        "treeBytesBefore",
                        "siteExact")
                .containsExactly(
                        tuple(Outcome.INLINED, 5, null, 1, 20, 50, true),
                        tuple(Outcome.INLINED, 3, 1, 2, 8, 70, true),
                        tuple(Outcome.INLINED, 17, null, 1, 20, 78, true),
                        tuple(Outcome.INLINED, 3, 3, 2, 8, 98, true),
                        tuple(Outcome.CALLED, 30, null, 1, 30, null, true),
                        tuple(Outcome.CALLED, 12, null, null, null, null, false));
    }

    @Test
    void aTreeThatLacksALineIsPartialAndGivesNoTotals() throws IOException {
        Reading log = Reading.of(LOG.replaceFirst("#INL: #2: .*\n", ""));

        assertThat(log.rows(CompilationRow.class).get(3))
                .extracting("inlineCoverage", "inlineCount", "inlinedBytes")
                .containsExactly(InlineCoverage.PARTIAL, null, null);
        assertThat(log.rows(InlineRow.class).get(2))
                .extracting("callOffset", "depth", "treeExact")
                .containsExactly(3, null, false);
        assertThat(log.trace().message()).isEqualTo("lines are missing from 1 inline tree");
        assertThat(log.trace().isPartial()).isTrue();
    }

    @Test
    void aShortTreeMakesTheFilePartialEvenIfItsCompilationNeverEnds() throws IOException {
        Reading log = Reading.of(TREE.formatted("1000").replace("1 methods", "2 methods"));

        assertThat(log.rows(CompilationRow.class).get(0).inlineCoverage).isEqualTo(InlineCoverage.PARTIAL);
        assertThat(log.trace().isPartial()).isTrue();
    }

    @Test
    void theTreeThatRelocationPrintsAgainCountsOnce() throws IOException {
        for (String address : List.of("1000", "5000")) {
            Reading log = Reading.of(TREE.formatted(address) + "#INL: a1 called a1@9 -> c3 bcsz=80 A.c()V\n"
                    + TREE.formatted("1000") + success("A.a()V", "bcsz=10").replace("(warm)", "(AOT warm)"));

            assertThat(log.compilations()).containsExactly("OK AOT warm null 64");
            assertThat(log.rows(InlineRow.class))
                    .extracting("outcome")
                    .containsExactly(Outcome.INLINED, Outcome.CALLED);
            assertThat(log.trace().message()).isNull();
        }
    }

    @Test
    void anotherTreeAtTheSameAddressIsAnotherCompilation() throws IOException {
        Reading log = Reading.of("#INL: 0 methods inlined into a1 A.a()V @ 00001000\n" + TREE.formatted("1000")
                + success("A.a()V", "bcsz=10"));

        assertThat(log.rows(CompilationRow.class)).extracting("inlineCount").containsExactly(0, 1);
    }

    @Test
    void optionsFromTheEnvironmentAreKeptWithoutTheirSecrets() throws IOException {
        String header = """
                #INFO:  AOT
                #INFO:  options specified:
                #INFO:
                count=7#INFO:
                #INFO:  options in effect:
                #INFO:  JIT
                #INFO:  options specified:
                #INFO:       count=1
                ,disableInlining,key=hunter2,optLevel=hot%s#INFO:
                #INFO:  options in effect:
                """;

        for (String timestamp : List.of("", "Nov-02-2022_16:33:28 ")) {
            Reading log = Reading.of(header.formatted(timestamp) + success("A.a()V", "bcsz=10"));

            assertThat(log.run().flags)
                    .contains(entry("aot:count", "7"), entry("count", "1"))
                    .contains(entry("disableInlining", "true"), entry("optLevel", "hot"));
            assertThat(log.run().flags.get("key")).isNotNull().doesNotContain("hunter2");
            assertThat(log.trace().message()).isNull();
        }
    }

    @Test
    void theTreeOfAFailedAttemptIsNotTheRetrys() throws IOException {
        Reading log = Reading.of("#INL: 0 methods inlined into a1 A.a()V @ 00001000\n"
                + "! compThreadID=0 A.a()V time=9us compilationInterrupted VmState=0x1 memLimit=1 KB\n"
                + success("A.a()V", "bcsz=10 bcszWithInling=35"));

        assertThat(log.rows(CompilationRow.class))
                .extracting("failureReason", "inlineCoverage", "inlineCount", "inlinedBytes")
                .containsExactly(
                        tuple("compilationInterrupted", InlineCoverage.SUCCESSES, 0, 0),
                        tuple(null, InlineCoverage.NONE, null, 25));
    }

    @Test
    void treesWithoutEndsAreKeptAsUnfinished() throws IOException {
        Reading log = Reading.of(LOG.replaceAll("(?m)^[+! ].*\n", ""));

        assertThat(log.compilations()).hasSize(5).containsOnly("UNFINISHED null null null");
        assertThat(log.rows(InlineRow.class)).hasSize(8);
        assertThat(log.trace().message()).contains("add compilePerformance");
    }

    @Test
    void oddNamesAreSplitAndUncertainOnesMarked() throws IOException {
        Reading log = Reading.of(success("p/T.adds (a) b([[I)[Lp/T;", "bcsz=1")
                + success("p/T$$Lambda/0x0000000000000000.run()V", "j9m=000000A0 bcsz=2")
                + success("p/T$$Lambda/0x0000000000000000.run()V", "j9m=000000B0 bcsz=3")
                + success("p/T$$Lambda$7/00000000F0A3B2C0.run()V", "bcsz=4")
                + "#INL: 1 methods inlined into a1 p/T.n()V @ 00001000\n"
                + "#INL: #0: a1 #-1 inlined a1@2 -> b2 bcsz=6 p/T.wide(Ljava/lang/Str\n"
                + success("p/T.n()V", "bcsz=5 JNI"));

        assertThat(log.rows(MethodRow.class))
                .extracting("fullName", "signature", "identity", "bytecodeBytes")
                .containsExactlyInAnyOrder(
                        tuple("p.T::adds (a) b", "([[I)[Lp/T;", Identity.EXACT, 1),
                        tuple("p.T$$Lambda::run", "()V", Identity.AMBIGUOUS, 2),
                        tuple("p.T$$Lambda::run", "()V", Identity.AMBIGUOUS, 3),
                        tuple("p.T$$Lambda::run", "()V", Identity.AMBIGUOUS, 4),
                        tuple("p.T::n", "()V", Identity.EXACT, null),
                        tuple("p.T::wide", null, Identity.NAME_ONLY, 6));
    }

    @Test
    void unknownLinesAndTokensAreCountedAndDamageIsNamed() throws IOException {
        Reading log = Reading.of("Hello\n#PATCH : free text\n"
                + success("A.a()V", "bcsz=7 shiny=3 time=1,5us")
                + success("A.b()V", "bcsz=8").replace("warm", "lukewarm")
                + success("A.c()V", "bcsz=9").replace("00001040", "00000040"));

        assertThat(log.compilations()).containsExactly("OK warm null 64", "OK lukewarm null 64");
        assertThat(log.counters()).containsExactly("unknown_lines=2", "unknown_tokens=2");
        assertThat(log.trace().isPartial()).isTrue();
        assertThat(log.trace().message()).contains("line 5: the end of a compilation is damaged", "'shiny=' in line 3");
    }

    @Test
    void aTextReadsTheSameHoweverItWasSaved() throws IOException {
        String text = fixture("client.txt");
        Reading clean = Reading.of(text);
        for (byte[] saved : List.of(
                text.replace("\n", "\r\n").getBytes(UTF_16),
                text.replace('\n', '\r').replace(' ', '\u00A0').getBytes(UTF_8),
                Fixtures.gzip(("\uFEFF" + text.replace('\t', ' ')).getBytes(UTF_8)),
                text.replaceAll("(?m)^", " [ERR] Nov-02-2022_16:33:28 ").getBytes(UTF_8),
                text.replaceAll("(?m)^(.+)$", "\u001B[31m$1\u001B[0m").getBytes(UTF_8))) {
            Reading other = Reading.allOf(saved).get(0);
            assertThat(other.rows()).usingRecursiveComparison().isEqualTo(clean.rows());
            assertThat(other.trace().probe().identity())
                    .isEqualTo(clean.trace().probe().identity());
        }
        assertThat(Reading.of(LOG.strip()).trace().isPartial()).isFalse();
        assertThat(Reading.of(text.strip()).trace().isPartial()).isFalse();
        for (String lineEnd : List.of("\r", "\r\n", "\r\r\n")) {
            assertThat(Reading.of(fixture("server.txt").concat("\n\nbye\n").replace("\n", lineEnd))
                            .trace()
                            .message())
                    .startsWith("passed over 1 unknown line, first line "
                            + (fixture("server.txt").lines().count() + 3));
        }
    }

    @Test
    void everyFormOfTheMessageTableGivesItsCounts() throws IOException {
        String heading = "JITServer Message Type Statistics:\nType# #called\t\tTypeName\n";
        String sized = "#0003       4\t68.000000\t8.000000\t20.500000\t1.000000\t82.000000\t\tcompilationCode\n";
        String closing = "Total number of messages: 4. Average number of messages per compilation:1.000000\n";

        assertThat(Reading.of(heading + sized + closing).counters())
                .startsWith("jitserver_messages/compilationCode=4", "jitserver_messages_total=4", "unknown_lines=0");
        assertThat(Reading.of(heading + "#0000  2\n#0007  5\n").counters())
                .startsWith(
                        "jitserver_messages/compilationCode=2",
                        "jitserver_messages/#0007=5",
                        "jitserver_messages_total=7");
        assertThat(Reading.of(heading + sized + closing.replace("4.", "9."))
                        .trace()
                        .message())
                .isEqualTo("the table of messages has rows for 4 of its total of 9");
        assertThat(Reading.of(fixture("server.txt")).counters())
                .contains("jitserver_messages/compilationRequest=3", "jitserver_messages_total=26");
    }

    @Test
    void processesThatShareAFileAreRunsOfTheirOwn() throws IOException {
        String console = fixture("local.out");

        assertThat(Reading.allOf((LOG + console + fixture("client.txt")).getBytes(UTF_8)))
                .extracting(reading -> reading.compilations().size())
                .containsExactly(9, 4);
        String statistics = console.substring(console.indexOf("Number of"));
        List<Reading> echoes = Reading.allOf(statistics.repeat(3).getBytes(UTF_8));
        assertThat(echoes).hasSize(3).allMatch(reading -> reading.counters().contains("compilations/warm=4"));
        assertThat(echoes).extracting(reading -> reading.trace().hash()).doesNotHaveDuplicates();
    }

    @Test
    void aServerIsKnownWithoutItsNoticesAndMustNotShareALogWithAClient() throws IOException {
        String served = success("A.a()V", "bcsz=1").replace("QW=6", "QW=0");

        assertThat(Reading.of(served).run().labels).containsOnly(entry("jitserver_role", "server"));
        assertThat(Reading.of(served + success("A.b()V", "bcsz=1")).run().labels)
                .isEmpty();
        assertThatThrownBy(() -> Reading.of("#JITServer: compThreadID=0 has successfully compiled A.a()V\n" + served
                        + success("A.a()V", "bcsz=1 remote")))
                .isInstanceOf(CorruptTraceException.class)
                .hasMessageContaining("would count twice");
    }

    @Test
    void aServerThatSharesAConsoleIsKnownByTheCompilationsThatItRepeats() throws IOException {
        String served = success("A.a()V", "j9m=A0 bcsz=1").replace("QW=6", "QW=0");
        String remote = success("A.a()V", "j9m=A0 bcsz=1 remote");

        for (String console : List.of(served + remote, remote + served, "jit-1 | " + served + "app-1 | " + remote)) {
            assertThatThrownBy(() -> Reading.of(console)).hasMessageContaining("would count twice");
        }
        assertThat(Reading.of(served.replace("warm", "cold") + remote).run().labels)
                .containsOnly(entry("jitserver_role", "client"));
    }

    @Test
    void aServersLastTableCountsOnlyIfItIsWhole() throws IOException {
        String server = fixture("server.txt");

        for (String next : List.of("#0002       3", "#0040")) {
            Reading cut = Reading.of(server.substring(0, server.indexOf(next)));
            assertThat(cut.counters())
                    .contains("jitserver_messages/compilationRequest=1", "jitserver_messages_total=5");
            assertThat(cut.trace().isPartial()).isTrue();
        }
    }

    @Test
    void otherProgramsLinesAreNoLog() throws IOException {
        assertThat(Reading.allOf(
                        "#INFO: started\n+ (optional) add(x) to it\n! done()V\nClasses loaded=3\n".getBytes(UTF_8)))
                .isEmpty();
    }
}
