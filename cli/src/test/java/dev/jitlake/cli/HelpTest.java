package dev.jitlake.cli;

import static dev.jitlake.cli.CaptureRig.jitlake;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.cli.CaptureRig.Ended;
import dev.jitlake.cli.query.RunCommand;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.views.Parameter;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

/** What the command line says of itself, without a lake. */
class HelpTest {
    static Stream<String> commands() {
        return namesBelow(Main.everyCommand());
    }

    private static Stream<String> namesBelow(CommandLine command) {
        return Stream.concat(
                Stream.of(command.getCommandSpec().qualifiedName()),
                command.getSubcommands().values().stream().flatMap(HelpTest::namesBelow));
    }

    @Test
    void theHelpOfAJobHasItsParametersAndColumns() {
        assertThat(jitlake("run", "what-if", "--help").succeeded().out())
                .contains("--param value=<count>  (required)", "replay_match_share");
    }

    /** It reads the help as printed, where a line that was too long is broken and cannot be pasted. */
    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasAnExampleThatParses(String name) {
        String help = jitlake(Stream.of((name + " --help").split(" ")).skip(1).toArray())
                .succeeded()
                .out();
        assertThat(help).contains("\nExample");
        String block = help.substring(help.indexOf("\nExample") + 1)
                .lines()
                .skip(1)
                .takeWhile(line -> !line.isEmpty())
                .collect(joining("\n"));
        assertThat(block.replace("\\\n", "").lines()).allMatch(line -> line.matches("  \\S.*") && line.contains(name));

        List<List<String>> examples = CommandText.commands(block).stream()
                .filter(words -> words.get(0).equals("jitlake"))
                .toList();
        assertThat(examples).isNotEmpty();
        for (List<String> words : examples) {
            String[] arguments =
                    words.stream().skip(1).takeWhile(word -> !word.equals(">")).toArray(String[]::new);
            List<CommandLine> path = Main.everyCommand().parseArgs(arguments).asCommandLineList();
            CommandLine last = path.get(path.size() - 1);
            assertThat(last.getSubcommands()).isEmpty();
            if (last.getCommand() instanceof RunCommand run) {
                Parameter.valuesOf(run.name, Jobs.find(run.name).parameters(), run.parameters);
            }
        }
    }

    @Test
    void theVersionIsThePoms() throws IOException {
        String version = Files.readString(Shell.HOME.resolve("pom.xml")).split("</?version>", 3)[1];
        assertThat(jitlake("--version").succeeded().out()).isEqualTo("jitlake " + version + "\n");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ingst traces              | no command 'ingst'; did you mean ingest?
            lake stats                | did you mean status?
            vacuum                    | did you mean lake vacuum?
            overview                  | did you mean run overview?
            banana                    | give one of: demo, capture,
            lake                      | a command is missing; give one of: status,
            --lake=x jobs             | options go after the command
            run overview --parm=top=1 | no option '--parm'; did you mean --param?
            run overview more         | one argument too many
            run                       | Missing required parameter: 'JOB'
            run hot_method            | did you mean hot-methods?
            schema inline             | did you mean inlines?
            """)
    void aMistakeGetsAShortAnswer(String line, String message) {
        Ended ended = jitlake((Object[]) line.split(" "));
        assertThat(ended.status()).isEqualTo(2);
        assertThat(ended.out()).isEmpty();
        assertThat(ended.err()).startsWith("jitlake: ").contains(message);
        assertThat(ended.err().lines()).hasSizeLessThanOrEqualTo(2);
    }

    @Test
    void noArgumentsAtAllGetTheHelp() {
        assertThat(jitlake().err()).isEqualTo(jitlake("--help").out());
    }

    @Test
    void theSchemaExplainsTablesAndViewsWithoutALake() {
        assertThat(jitlake("schema", "INLINES").succeeded().out())
                .startsWith("inlines: One row per call-site decision.\n")
                .containsPattern("\n  ordinal +INTEGER NOT NULL +Position in the order of the decisions");
        assertThat(jitlake("schema", "inlines_named").succeeded().out())
                .containsPattern("\n  depth +INTEGER +1 for a call in the root")
                .containsPattern("\n  root_id +BIGINT +The `method_id` of the root");
        assertThat(jitlake("schema").succeeded().out()).contains("\ntombstones: ", "\nstudied_sites (view): ");
    }
}
