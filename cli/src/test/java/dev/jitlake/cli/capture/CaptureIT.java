package dev.jitlake.cli.capture;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig;
import dev.jitlake.cli.CaptureRig.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a capture leaves on disk when its target or its options misbehave. */
class CaptureIT {
    private CaptureRig rig;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        rig = new CaptureRig(folder);
    }

    @Test
    void accountsForEveryMethodWhateverItsInitializerDoes() throws IOException {
        Path classes = rig.compile("""
                abstract class Fine { abstract void a(); native void n(); void b() {} void banned() {} }
                class Throws { static int x = Integer.parseInt("x"); }
                class Exits { static { System.exit(0); } }
                class Hangs { static { new java.util.concurrent.Semaphore(0).acquireUninterruptibly(); } }
                class Lingers { static { new java.util.Timer(); Thread.currentThread().interrupt(); } }
                class Gone {}
                class Orphan { void take(Gone gone) {} }
                """);
        Files.delete(classes.resolve("Gone.class"));
        Files.writeString(classes.resolve("Junk.class"), "not a class");

        Ended ended = rig.capture(
                        "--jar",
                        classes,
                        "--compiler=c1",
                        "--record=log",
                        "--init-timeout=2",
                        "--flag=CompileCommand=exclude,Fine::banned")
                .succeeded();

        assertThat(rig.account())
                .isEqualTo(Map.of(
                        "compiled", List.of("Fine::<init>", "Fine::b", "Lingers::<init>"),
                        "abstract", List.of("Fine::a"),
                        "native", List.of("Fine::n"),
                        "not compilable", List.of("Fine::banned"),
                        "static initializer",
                                List.of("Exits::<clinit>", "Hangs::<clinit>", "Lingers::<clinit>", "Throws::<clinit>"),
                        "class failed to load", List.of("Orphan::<init>", "Orphan::take"),
                        "class failed to initialize", List.of("Throws::<init>"),
                        "initializer exited", List.of("Exits::<init>"),
                        "initializer hung", List.of("Hangs::<init>")));
        assertThat(ended.out()).contains("3 of 15 methods compiled", "2 class failed to load");
        assertThat(ended.err()).contains("Junk.class is left out");
        assertThat(Files.readAllLines(rig.files(".log").get(0)))
                .filteredOn(line -> line.contains("comment='whitebox'"))
                .hasSize(3);
    }

    @Test
    @Tag("slow")
    void losesOnlyTheShardsThatCrashOrTimeOutAndResumesThem() throws IOException {
        Path trouble = Files.createFile(rig.folder.resolve("trouble"));
        Path classes = rig.compile("""
                class A { static { if (new java.io.File("%1$s").exists()) Runtime.getRuntime().halt(7); } }
                class B {}
                class C { static { while (new java.io.File("%1$s").exists()) java.util.concurrent.locks.LockSupport.parkNanos(10_000_000); } }
                """.formatted(trouble));

        Ended first = rig.capture(
                "--jar", classes, "--compiler=c1", "--record=log", "--shard-size=1", "--timeout=4", "--parallel=2");

        assertThat(first.status()).isEqualTo(1);
        assertThat(first.out()).contains("1 recorded, 0 already there, 2 failed", "4 lost with a failed shard");
        assertThat(first.err())
                .contains("shard-0001: the VM ended early, with status 7", "shard-0003: still running after 4 s");
        assertThat(rig.files(".jitlake-ignore"))
                .extracting(marker -> marker.getParent().getFileName().toString())
                .containsExactly("shard-0001", "shard-0003");
        Path survivor = rig.out.resolve("repeat=1/shard-0002/hotspot.log");
        byte[] before = Files.readAllBytes(survivor);

        Files.delete(trouble);
        Ended second = rig.capture("--jar", classes, "--compiler=c1", "--record=log", "--shard-size=1")
                .succeeded();

        assertThat(second.out()).contains("2 recorded, 1 already there, 0 failed", "3 of 5 methods compiled");
        assertThat(rig.files(".jitlake-ignore")).isEmpty();
        assertThat(survivor).hasBinaryContent(before);
    }

    @Test
    void failsAShardThatFillsTheCodeCache() {
        Ended ended = rig.capture(
                "--module=java.base",
                "--package=java.util.concurrent",
                "--compiler=c1",
                "--record=log",
                "--flag=ReservedCodeCacheSize=3m");

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains("code cache is full");
    }

    @Test
    void extendsASweepButDoesNotMixCaptures() throws IOException {
        Path classes = rig.compile("class A {}");
        Ended first = rig.capture("--jar", classes, "--compiler=c1", "--record=log", "--sweep=MaxInlineSize=35");
        assertThat(first.succeeded().err()).contains("c1 ignores it; did you mean C1MaxInlineSize?");

        Ended wider = rig.capture("--jar", classes, "--compiler=c1", "--record=log", "--sweep=MaxInlineSize=35,70");
        assertThat(wider.succeeded().out()).contains("1 recorded, 1 already there");

        Ended unread = CaptureRig.intoClosedPipe(
                "capture",
                "hotspot",
                "--java",
                CaptureRig.JDK,
                "--out",
                rig.out,
                "--jar",
                classes,
                "--compiler=c1",
                "--record=log",
                "--sweep=MaxInlineSize=35,70");
        assertThat(unread.status()).isEqualTo(1);
        assertThat(unread.err().lines()).allMatch(line -> line.startsWith("jitlake: warning: "));

        Ended other = rig.capture("--jar", classes, "--compiler=c2", "--record=log", "--sweep=MaxInlineSize=35");
        assertThat(other.status()).isEqualTo(2);
        assertThat(other.err()).contains("--compiler was c1, is now c2");

        rig.compile("class A { void added() {} }");
        Ended rebuilt = rig.capture("--jar", classes, "--compiler=c1", "--record=log", "--sweep=MaxInlineSize=35");
        assertThat(rebuilt.status()).isEqualTo(2);
        assertThat(rebuilt.err()).contains("digest of the classes");
        assertThat(rig.files(".log")).hasSize(2);
    }

    @Test
    void leavesAFolderWithOtherFilesAlone() throws IOException {
        Path theirs = Files.createFile(Files.createDirectory(rig.out).resolve("theirs.log"));

        Ended ended = rig.capture("--module=java.sql", "--compiler=c1");

        assertThat(ended.status()).isEqualTo(2);
        assertThat(rig.out.toFile().listFiles()).containsExactly(theirs.toFile());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            --module=java.sql --compiler=c1 --flag=maxinlinesize=1        | 2 | did you mean MaxInlineSize?
            --module=java.sql --compiler=c1 --sweep=C1MaxInlineSize=9,big | 2 | does not start with [C1MaxInlineSize=big]
            --module=java.sql --compiler=c1 --sweep=C1MaxInlineSize=9,9   | 2 | empty or repeated
            --module=java.sql --compiler=c1 --flag=Inline=no              | 2 | true or false
            --module=java.sql --compiler=c1 --package=java.sq             | 2 | no class there
            --module=java.sql --compiler=c1 --repeat=0                    | 2 | at least 1
            --module=java.sql                                             | 2 | give --compiler
            --module=java.nope --compiler=c1                              | 2 | has no module java.nope
            --jar=absent.jar --compiler=c1                                | 1 | absent.jar
            --compiler=c1 -- java Main                                    | 2 | does not go with a program
            --sweep=MaxInlineSize=1,2 -- java -XX:MaxInlineSize=3 Main    | 2 | sets MaxInlineSize itself
            """)
    void refusesAMistakeBeforeWritingAnything(String arguments, int status, String message) {
        Ended ended = rig.capture((Object[]) arguments.split(" "));

        assertThat(ended.status()).isEqualTo(status);
        assertThat(ended.err()).contains(message);
        assertThat(rig.out).doesNotExist();
    }

    @Test
    void hidesTheTracesOfAProgramThatFailed() throws IOException {
        Path classes = rig.compile("class Fails { public static void main(String[] a) { System.exit(5); } }");

        Ended ended = rig.capture("--record=log", "--", "java", "-cp", classes, "Fails", "secret");

        assertThat(ended.status()).isEqualTo(1);
        assertThat(ended.err()).contains("exited with status 5");
        assertThat(rig.files(".jitlake-ignore")).hasSize(1);
        assertThat(rig.out.resolve("jitlake-manifest.json"))
                .content()
                .contains("Fails")
                .doesNotContain("secret");
    }
}
