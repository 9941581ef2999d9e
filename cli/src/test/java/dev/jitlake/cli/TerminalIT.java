package dev.jitlake.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.jitlake.cli.Shell.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The command as a process, in real shells, on a real pseudo-terminal and into real pipes. */
@EnabledOnOs(OS.LINUX)
@Tag("slow")
class TerminalIT {
    private static final String ESCAPE = "\u001b";

    @TempDir
    static Path folder;

    @BeforeAll
    static void install() throws IOException {
        new Shell(folder.resolve("lake")).ok("ingest", Shell.hotspot("c1only-17.log"));
        Path launcher = Files.writeString(folder.resolve("jitlake"), """
                #!/bin/sh
                [ ! -t 1 ] || terminal=-Djitlake.stdout.terminal=true
                exec "$JDK/bin/java" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 --enable-native-access=ALL-UNNAMED \\
                    $terminal dev.jitlake.cli.Main "$@"
                """);
        assertThat(launcher.toFile().setExecutable(true)).isTrue();
        Files.writeString(
                folder.resolve("completion"),
                CaptureRig.jitlake("completion").succeeded().out());
    }

    private static Outcome run(String... command) throws IOException, InterruptedException {
        Path out = folder.resolve("out");
        Path err = folder.resolve("err");
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        Map<String, String> environment = builder.environment();
        environment.keySet().retainAll(List.of("PATH", "LC_ALL"));
        environment.merge("PATH", folder.toString(), (usual, own) -> own + ":" + usual);
        environment.put("JDK", System.getProperty("java.home"));
        environment.put("CLASSPATH", System.getProperty("java.class.path"));
        environment.putAll(Map.of("JITLAKE", "lake", "TERM", "xterm", "HOME", folder.toString()));
        Process process = builder.start();
        try {
            assertThat(process.waitFor(2, TimeUnit.MINUTES)).isTrue();
        } finally {
            process.descendants().forEach(ProcessHandle::destroyForcibly);
            process.destroyForcibly();
        }
        return new Outcome(process.exitValue(), Files.readString(out), Files.readString(err));
    }

    private static void assumeInstalled(String program) throws IOException, InterruptedException {
        assumeTrue(run("sh", "-c", "command -v " + program).status() == 0, program + " is not installed");
    }

    private static String onATerminal(String line) throws IOException, InterruptedException {
        assumeInstalled("script");
        return run("script", "-qec", line, "/dev/null").out().replace("\r", "");
    }

    @Test
    void aTerminalGetsHumanUnitsAndLinesThatFit() throws Exception {
        assumeInstalled("tput");
        String query = "SELECT 1234567 AS time_ns, repeat('x', 52) AS name, 2500000 AS code_bytes";
        String shown = onATerminal("stty cols 70; jitlake sql \"" + query + "\"");

        assertThat(shown).contains("1  1.23 ms  xxx", "\n\n#  code_bytes\n", "2.5 MB");
        assertThat(shown.lines()).allMatch(line -> line.length() <= 70);
        assertThat(new Shell(folder.resolve("lake")).ok("sql", query).out()).contains("1234567", "2500000");
    }

    @Test
    void aJobOnATerminalShowsTheColumnsThatAnswer() throws Exception {
        assumeInstalled("tput");

        String shown = onATerminal("stty cols 80; jitlake run costliest-compilations");

        assertThat(shown).startsWith("[hotspot, ").contains("\nmethod ", "\nLeft out: ");
        assertThat(shown.lines()).allMatch(line -> line.length() <= 80);
    }

    @Test
    void noColorTakesTheColourFromTheHelp() throws Exception {
        assertThat(onATerminal("jitlake jobs --help")).contains(ESCAPE);
        assertThat(onATerminal("NO_COLOR=1 jitlake jobs --help"))
                .contains("Usage")
                .doesNotContain(ESCAPE);
    }

    @Test
    void anEndlessResultStopsInSilenceWhenItsReaderDoes() throws Exception {
        Outcome piped = run("bash", "-o", "pipefail", "-c", "jitlake sql 'FROM range(1e15::BIGINT)' | head -3");
        assertThat(piped).isEqualTo(new Outcome(1, "range\n-----\n    0\n", ""));
    }

    @Test
    void aFullDiskIsNoClosedPipe() throws Exception {
        Outcome full = run("sh", "-c", "jitlake --version >/dev/full");
        assertThat(full.status()).isEqualTo(1);
        assertThat(full.err()).contains("cannot write to standard output");
    }

    @Test
    void bashCompletesCommandsOptionsJobsAndTables() throws Exception {
        Outcome offered = run("bash", "-c", """
                source ./completion
                for COMP_LINE in 'jitlake sch' 'jitlake lake vac' 'jitlake run --par' 'jitlake run hot-r' \\
                    'jitlake run --lake lake policy' 'jitlake nightly --job overv' 'jitlake schema inlines_' \\
                    'jitlake sql --format js'; do
                  read -ra COMP_WORDS <<<"$COMP_LINE"
                  COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                  COMPREPLY=()
                  $(complete -p jitlake | sed 's/.*-F \\([^ ]*\\).*/\\1/')
                  echo "${COMPREPLY[*]}"
                done
                """);
        assertThat(offered.out().lines())
                .as(offered.err())
                .containsExactly(
                        "schema",
                        "vacuum",
                        "--param",
                        "hot-refusals",
                        "policy-tree",
                        "overview",
                        "inlines_named",
                        "json");
    }

    /** The keys are typed into an interactive zsh, in which jitlake is a function that prints its arguments. */
    @Test
    void zshCompletesThemToo() throws Exception {
        assumeInstalled("zsh");
        Outcome typed = run("zsh", "-fc", """
                zmodload zsh/zpty
                zpty shell zsh -fi
                zpty -w shell 'autoload -U compinit; compinit -u; source ./completion; jitlake() { echo "got:$*:" }'
                zpty -w shell $'jitlake ru\\thot-r\\t--par\\t'
                zpty -w shell $'jitlake schema inlines_\\t'
                zpty -w shell $'jitlake ingest compl\\t'
                zpty -w shell 'echo do""ne'
                zpty -r shell seen '*done*'
                print -r -- $seen
                """);
        assertThat(typed.out())
                .contains("got:run hot-refusals --param:", "got:schema inlines_named:", "got:ingest completion:");
    }
}
