package dev.jitlake.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.jitlake.cli.CaptureRig.Ended;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParseResult;

/**
 * Does what the README and the recipes say, in this process and in their order, as if a new folder were the current
 * one. Of the other pages it checks the links, and that the commands parse.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
@Tag("slow")
class ManualIT {
    private static final Pattern BLOCK = Pattern.compile("(?ms)^ *```(\\w*)\\n(.*?)^ *```$");
    private static final Pattern LINK = Pattern.compile("]\\((?!https?:)([^)#]*)(?:#([^)]+))?\\)");
    private static final Set<String> PATH_LABELS = Set.of("FILE", "DIR", "PATH");

    /** The build that this test is a part of. */
    private static final Set<String> BUILDS = Set.of("mvn verify", "mvn package");

    /** It serves until it is stopped, so here it is only parsed. */
    private static final String SERVER = "notebook";

    @TempDir
    static Path folder;

    @BeforeAll
    static void writeTheUsersProgram() throws IOException {
        Path classes = new CaptureRig(folder).compile("""
                class App {
                    public static void main(String[] args) {
                        java.util.Map<Integer, Integer> squares = new java.util.HashMap<>();
                        for (int i = 0; i < 200_000; i++) {
                            squares.put(i % 1000, i * i);
                        }
                    }
                }
                """);
        String[] arguments = {"-cfe", folder.resolve("app.jar").toString(), "App", "-C", classes.toString(), "."};
        assertThat(ToolProvider.findFirst("jar").orElseThrow().run(System.out, System.err, arguments))
                .isZero();
    }

    @TestFactory
    @Order(1)
    Stream<DynamicTest> theReadmesCommandsWork() throws IOException {
        List<List<String>> commands = new ArrayList<>();
        for (MatchResult block : blocksOf(Shell.HOME.resolve("README.md"))) {
            assertThat(block.group(1))
                    .as("a block is commands (sh) or output (text)")
                    .isIn("sh", "text");
            if (block.group(1).equals("sh")) {
                commands.addAll(CommandText.commands(block.group(2)));
            }
        }
        assertThat(commands).anyMatch(words -> words.contains("demo"));
        return commands.stream().map(words -> dynamicTest(String.join(" ", words), () -> perform(words)));
    }

    @TestFactory
    @Order(2)
    Stream<DynamicTest> everyRecipeGivesRowsOnTheSample() throws IOException {
        if (!Files.exists(folder.resolve("jitlake-data"))) {
            perform(List.of("jitlake", "demo"));
        }
        List<Path> recipes = filesIn("docs/recipes", ".sql");
        assertThat(recipes).hasSizeGreaterThanOrEqualTo(12);
        return recipes.stream()
                .map(recipe -> dynamicTest(
                        recipe.getFileName().toString(),
                        () -> perform(List.of("jitlake", "run", recipe.toString(), "--where", "corpus=sample"))));
    }

    @Test
    void theManualsCommandsHaveOnlyOptionsThatExist() throws IOException {
        List<List<String>> commands = new ArrayList<>();
        for (Path page : filesIn("docs", ".md")) {
            for (MatchResult block : blocksOf(page)) {
                block.group(2)
                        .replace("\\\n", " ")
                        .lines()
                        .filter(line -> line.startsWith("jitlake "))
                        .forEach(line -> commands.addAll(CommandText.commands(line.replace("$", ""))));
            }
        }
        assertThat(commands)
                .hasSizeGreaterThan(40)
                .allSatisfy(words -> Main.everyCommand()
                        .parseArgs(words.subList(1, words.size()).toArray(String[]::new)));
    }

    @Test
    void everyLinkLeadsToAFileAndAHeading() throws IOException {
        List<Path> pages = new ArrayList<>(filesIn("docs", ".md"));
        pages.addAll(filesIn(".", ".md"));
        for (Path page : pages) {
            for (MatchResult link :
                    LINK.matcher(Files.readString(page)).results().toList()) {
                Path target = link.group(1).isEmpty() ? page : page.resolveSibling(link.group(1));
                assertThat(target).as("a link of %s", page).exists();
                if (link.group(2) != null) {
                    assertThat(anchorsOf(target)).as("a link of %s", page).contains(link.group(2));
                }
            }
        }
    }

    @Test
    @Order(3)
    void aCommandThatIsUnknownFailsOrGivesNothingIsCaught() {
        for (String command : List.of(
                "make install",
                "./jitlake run no-such-job",
                "./jitlake sql 'FROM runs WHERE false'",
                "./jitlake sql 'FROM runs WHERE false' --format json",
                "./jitlake sql 'FROM runs WHERE false' --out none.csv")) {
            assertThatThrownBy(() -> perform(CommandText.commands(command).get(0)), command)
                    .isInstanceOf(AssertionError.class);
        }
    }

    private static List<Path> filesIn(String name, String suffix) throws IOException {
        try (Stream<Path> files = Files.list(Shell.HOME.resolve(name))) {
            return files.filter(file -> file.toString().endsWith(suffix))
                    .sorted()
                    .toList();
        }
    }

    private static List<MatchResult> blocksOf(Path page) throws IOException {
        return BLOCK.matcher(Files.readString(page)).results().toList();
    }

    /** The headings as GitHub spells them in a link. */
    private static List<String> anchorsOf(Path page) throws IOException {
        return Files.readAllLines(page).stream()
                .filter(line -> line.startsWith("#"))
                .map(line ->
                        line.replaceAll("^#+ |[^\\w -]", "").replace(' ', '-').toLowerCase(Locale.ROOT))
                .toList();
    }

    private static void perform(List<String> words) {
        if (BUILDS.contains(String.join(" ", words))) {
            return;
        }
        assertThat(words.get(0)).as("this test cannot run %s", words).matches("(.*/)?jitlake");
        List<String> given = words.subList(1, words.size());
        ParseResult parsed = Main.everyCommand().parseArgs(given.toArray(String[]::new));
        while (parsed.hasSubcommand()) {
            parsed = parsed.subcommand();
        }
        String name = parsed.commandSpec().name();
        if (!name.equals(SERVER)) {
            Ended ended = CaptureRig.jitlake(inFolder(given, parsed).toArray()).succeeded();
            assertThat(ended.out() + ended.err())
                    .isNotBlank()
                    .doesNotContain("No new runs", "Wrote 0 rows", "skipped:");
            if (name.equals("demo")) {
                assertThat(ended.out()).contains("HotSpot C2", "jitlake explain ");
                assertThat((ended.out() + ended.err()).lines()).hasSizeLessThan(30);
                assertThat(folder.resolve(parsed.matchedOptionValue("--out", Path.of("report.html"))))
                        .content()
                        .contains("<svg")
                        .doesNotContain("src=", "href=\"http");
            } else if (Set.of("sql", "run", "tree", "explain").contains(name) && !parsed.hasMatchedOption("--out")) {
                boolean isCsv = given.contains("csv");
                assertThat(ended.out().lines()).as("rows below the heading").hasSizeGreaterThan(isCsv ? 1 : 2);
            }
        }
    }

    /** A JVM cannot change its folder, so each path is made absolute, and the default ones are spelt out. */
    private static List<String> inFolder(List<String> given, ParseResult parsed) {
        Set<String> paths = new HashSet<>(Set.of("app.jar"));
        parsed.matchedArgs().stream()
                .filter(argument -> PATH_LABELS.contains(argument.paramLabel()))
                .forEach(argument -> paths.addAll(argument.originalStringValues()));
        CommandSpec command = parsed.commandSpec();
        int commandWords = command.qualifiedName().split(" ").length - 1;
        List<String> arguments = new ArrayList<>(given.subList(0, commandWords));
        for (OptionSpec option : command.options()) {
            if (option.longestName().equals("--lake") && !parsed.hasMatchedOption(option)) {
                arguments.add("--lake=" + folder.resolve("jitlake-data"));
            } else if (option.initialValue() instanceof Path standard && !parsed.hasMatchedOption(option)) {
                arguments.add(option.longestName() + "=" + folder.resolve(standard));
            }
        }
        for (String word : given.subList(commandWords, given.size())) {
            arguments.add(paths.contains(word) ? folder.resolve(word).toString() : word);
        }
        return arguments;
    }
}
