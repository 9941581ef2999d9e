package dev.jitlake.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Which files make one run, across the formats. The consoles and the OpenJ9 texts are synthetic. */
class SameProcessIT {
    private static final String LOG = Fixtures.text("zoo-8.log");
    private static final String CARTS = "benchmarkdotnet/synthetic/";
    private static final Pattern NMETHOD = Pattern.compile(
            "(?m)^<nmethod compile_id='(\\d+)'.* method='(\\S+) (\\w+) .* bytes='(\\d+)'.* stamp='(\\d+)\\.(\\d+)'");
    private static final String FILES_BY_RUN =
            "SELECT string_agg(parse_filename(path), ' ' ORDER BY parse_filename(path)) FROM files GROUP BY run_id ORDER BY 1";

    @TempDir
    Path folder;

    private TestLake lake;

    @BeforeEach
    void openLake() {
        lake = new TestLake(folder.resolve("lake"));
    }

    private Path write(String name, String text) {
        return Fixtures.write(folder.resolve("in/" + name), text);
    }

    private static String fixture(String name) throws IOException {
        Path file = Fixtures.HOME.resolve("fixtures").resolve(name);
        return new String(name.endsWith(".zst") ? Fixtures.unpack(file) : Files.readAllBytes(file), ISO_8859_1);
    }

    /** What PrintCompilation would have shown of a log's process, or of a repeat that is slower by some percent. */
    private static String console(String log, int slower) {
        return NMETHOD.matcher(log)
                .results()
                .map(line -> "%7s %4s       3       %s::%s (%s bytes)\n"
                        .formatted(
                                Long.parseLong(line.group(5) + line.group(6)) * (100 + slower) / 100,
                                line.group(1),
                                line.group(2).replace('/', '.'),
                                line.group(3),
                                line.group(4)))
                .collect(Collectors.joining());
    }

    private static String stepped(String log, long milliseconds) {
        return Pattern.compile("(?<=time_ms=')\\d+")
                .matcher(log)
                .replaceFirst(time -> Long.toString(Long.parseLong(time.group()) + milliseconds));
    }

    private static String verbose(String level, String type, int count) {
        return IntStream.range(0, count)
                .mapToObj(i -> "+ (%s) %s.m%s()V @ 00001000-00001040 OrdinaryMethod - QW=1 compThreadID=0\n"
                        .formatted(level, type, i))
                .collect(Collectors.joining());
    }

    /** The files of each process or set of results. */
    private static List<List<String>> corpus() throws IOException {
        String results = fixture(CARTS + "Shop.Carts-20240101-120000.log");
        String opening = verbose("cold", "Boot", 30);
        String print = fixture("hotspot-text/print-17.txt.zst");
        String jmh = fixture("jmh/jmh-1.37-gc-comp.json");
        return List.of(
                List.of(stepped(LOG, -3000), Fixtures.text("zoo-8.jfr"), console(LOG, 0)),
                List.of(console(LOG, 20)),
                List.of(
                        Fixtures.text("killed-17/hotspot.log"),
                        Fixtures.text("killed-17/hs_c20487_pid20471.log"),
                        Fixtures.text("killed-17/hs_c20488_pid20471.log")),
                List.of(Fixtures.withPid(Fixtures.text("c1only-17.log"), 12771)),
                List.of(print, print.substring(0, print.length() / 2)),
                List.of(
                        fixture("dotnet/shapes-opt-net10.nettrace.zst"),
                        fixture("ryujit/shapes-opt-net10.jittime.csv.zst"),
                        fixture("ryujit/shapes-opt-net10.summary.txt.zst")),
                List.of(fixture("ryujit/shapes-tiered-net10.summary.txt.zst")),
                List.of(opening + verbose("cold", "Orders", 90), "Level=1 numComp=120\n"),
                List.of(opening + verbose("cold", "Billing", 40), opening + verbose("cold", "Billing", 7)),
                List.of(
                        results.substring(0, results.indexOf("// Benchmark: Carts.'Add")),
                        results.substring(results.indexOf("// Benchmark: Carts.Check")),
                        fixture(CARTS + "results/Shop.Carts-report-github.md")),
                List.of(jmh, jmh.substring(0, jmh.length() * 3 / 4)));
    }

    @Test
    void anyOrderAnyPassesAndAnyLayoutGiveTheSameRows() throws IOException {
        List<List<String>> corpus = corpus();
        List<String> texts = new ArrayList<>();
        for (int run = 0; run < corpus.size(); run++) {
            for (String text : corpus.get(run)) {
                write((10 + run) + "/app." + texts.size(), text);
                texts.add(text);
            }
        }
        lake.ingest(folder.resolve("in"));
        assertThat(
                        lake.rows(
                                "SELECT count(*), count(DISTINCT parse_dirpath(path)) FROM files GROUP BY run_id ORDER BY min(path)"))
                .isEqualTo(corpus.stream().map(run -> run.size() + "|1").toList());
        List<String> expected = lake.digest();

        for (int seed = 0; seed < Integer.getInteger("layouts", 2); seed++) {
            Random random = new Random(seed);
            TestLake other =
                    new TestLake(folder.resolve("lake" + seed)).on(seed % 2 == 0 ? null : new CopyingCluster(2));
            Map<Integer, Set<Path>> passes = new TreeMap<>();
            int passCount = 1 + random.nextInt(6);
            int folders = 1 + random.nextInt(8);
            for (int at = 0; at < texts.size(); at++) {
                // Strangers often get one name, and partners seldom.
                String name = "%s/%s/%c.%s.log".formatted(seed, random.nextInt(folders), 'a' + random.nextInt(3), at);
                passes.computeIfAbsent(random.nextInt(passCount), unused -> new TreeSet<>())
                        .add(write(name, texts.get(at)));
            }
            passes.values().forEach(files -> other.ingest(files.toArray(Path[]::new)));
            assertThat(other.digest()).as("seed %d", seed).isEqualTo(expected);
        }
    }

    @Test
    void contentOutranksNames() {
        write("logs/a.log", LOG);
        write("logs/a.txt", console(LOG, 20));
        write("console/b.txt", console(LOG, 0));
        lake.ingest(folder.resolve("in"));

        assertThat(lake.rows(FILES_BY_RUN)).containsExactly("a.log b.txt", "a.txt");
        assertThat(lake.row("SELECT message FROM files WHERE path LIKE '%a.txt'"))
                .contains("not paired with", "a.log");
    }

    @Test
    void contentOutranksTheClock() {
        lake.ingest(write("x/a.log", stepped(LOG, 3_600_000)));
        lake.ingest(write("y/b.jfr", Fixtures.text("zoo-8.jfr")));

        assertThat(lake.rows(FILES_BY_RUN)).containsExactly("a.log b.jfr");
    }

    @Test
    void aRepeatWithTheSamePidAndStartIsToldApartByItsStamps() {
        String slower = Pattern.compile("(?<= stamp=')[0-9.]+")
                .matcher(LOG)
                .replaceAll(stamp -> String.format(Locale.ROOT, "%.3f", Double.parseDouble(stamp.group()) * 1.2));
        lake.ingest(write("a.log", slower), write("a.jfr", Fixtures.text("zoo-8.jfr")));

        assertThat(lake.rows(FILES_BY_RUN)).containsExactly("a.jfr", "a.log");
    }

    @Test
    void aFileLeavesItsRunWhenASecondFitsAsWell() {
        lake.ingest(write("1/a.log", LOG), write("2/b.txt", console(LOG, 0)));
        lake.ingest(write("3/c.log", Fixtures.withPid(LOG, 7)));
        TestLake atOnce = new TestLake(folder.resolve("at once"));
        atOnce.ingest(folder.resolve("in"));

        assertThat(lake.rows(FILES_BY_RUN)).containsExactly("a.log", "b.txt", "c.log");
        assertThat(lake.row("SELECT message FROM files WHERE path LIKE '%b.txt'"))
                .contains("a.log and", "c.log fit");
        assertThat(lake.digest()).isEqualTo(atOnce.digest());
    }

    @Test
    void aTextThatRepeatsPrintAlikeKeepsToItsLabels() throws IOException {
        write("repeat=1/a.nettrace", fixture("dotnet/shapes-opt-net10.nettrace.zst"));
        write("repeat=2/a.csv", fixture("ryujit/shapes-opt-net10.jittime.csv.zst"));
        lake.ingest(folder.resolve("in"));

        assertThat(lake.rows(FILES_BY_RUN)).containsExactly("a.csv", "a.nettrace");
    }

    /** The two part between the numbers 1,024 and 1,280, of which keys have digests. */
    @Test
    void replicasThatBeginAlikeAreTwoRuns() {
        String opening = verbose("AOT load", "Boot", 1030);
        lake.ingest(
                write("jit.1", opening + verbose("warm", "Orders", 4)),
                write("jit.2", opening + verbose("warm", "Billing", 6)));
        lake.ingest(write("cut", opening + verbose("warm", "Orders", 3)));

        assertThat(lake.rows(FILES_BY_RUN)).containsExactly("cut jit.1", "jit.2");
        assertThat(lake.rows("SELECT count(*) FROM compilations WHERE status = 'ok' GROUP BY run_id ORDER BY 1"))
                .containsExactly("4", "6");
    }

    @Test
    void aFileOfFormatOneIsStillJoinedByASecond() throws IOException {
        write("a/zoo.log", LOG);
        write("b/app.nettrace", fixture("dotnet/shapes-opt-net10.nettrace.zst"));
        write("c/jit.vlog", fixture("openj9/local.vlog"));
        lake.ingest(folder.resolve("in"));
        lake.storeAffinity(file -> switch (String.valueOf(file.format)) {
            case "hotspot-log" -> "hotspot/12771";
            case "nettrace" -> "dotnet/" + file.path.replace(".nettrace", "");
            default -> "openj9/" + file.path.replace("jit.vlog", "");
        });
        write("elsewhere/zoo.jfr", Fixtures.text("zoo-8.jfr"));
        write("b/app.csv", fixture("ryujit/shapes-opt-net10.jittime.csv.zst"));
        write("c/stderr", fixture("openj9/local.out"));
        lake.ingest(folder.resolve("in"));

        assertThat(lake.rows(FILES_BY_RUN))
                .containsExactly("app.csv app.nettrace", "jit.vlog stderr", "zoo.jfr zoo.log");
    }
}
