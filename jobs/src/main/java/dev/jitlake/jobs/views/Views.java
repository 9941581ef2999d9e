package dev.jitlake.jobs.views;

import static java.util.stream.Collectors.joining;

import dev.jitlake.jobs.engine.Engine;
import dev.jitlake.jobs.engine.Query;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.engine.Values;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.FlagDefaults;
import dev.jitlake.schemas.Reasons;
import dev.jitlake.schemas.Table;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The names that SQL can use: a snapshot's tables and the views over them. Each is defined when a query first mentions
 * it, because defining one reads the footers of all its files.
 */
public final class Views {
    /** The views with a file in {@code views/}, each after those that it uses. */
    public static final List<String> NAMES = List.of(
            "compilations_named",
            "inlines_named",
            "namespace_prefixes",
            "series_trials",
            "trial_roots",
            "named_steps",
            "measured_inlines",
            Namespaces.VIEW,
            "left_out_servers",
            "run_gaps",
            "studied_runs",
            "studied_attempts",
            "studied_compilations",
            "studied_inlines",
            "studied_sites",
            "studied_final_inlines",
            "site_receivers",
            "final_c2_code",
            "allocation_sites",
            "flag_defaults",
            "inline_limits",
            "deopt_loops",
            "run_samplers",
            "run_reasons");

    public static final String REASONS = "reasons";
    public static final String SETTINGS = "job_settings";

    /** Begins the name of a table with all the lake's runs, whichever are selected. */
    public static final String WHOLE = "lake_";

    /** The engines share no way to say "all columns but one". */
    private static final Pattern ALL_BUT = Pattern.compile("/\\* (\\w+): (\\w+) but (\\w+) \\*/");

    private static final Set<String> CATALOG_WORDS =
            Set.of("show", "information_schema", "duckdb_views", "duckdb_columns");

    private final Engine engine;
    private final Lake lake;
    private final Snapshot snapshot;
    private final Set<String> defined = new HashSet<>();

    /** A view follows the tables below it, so other runs need no new one. */
    private final Map<String, String> viewTexts = new HashMap<>();

    private final RunConfigurations configurations = new RunConfigurations();
    private final Set<Part> checked = new HashSet<>();
    private @Nullable Set<String> runs;
    private Namespaces namespaces = Namespaces.ALL;
    private @Nullable JobSettings settings;
    private @Nullable List<RunSetup> setups;

    public Views(Engine engine, Lake lake, Snapshot snapshot) {
        this.engine = engine;
        this.lake = lake;
        this.snapshot = snapshot;
    }

    /** The tables, then the views. */
    public static List<String> names() {
        return Stream.concat(
                        Stream.of(Table.values()).map(Table::sqlName),
                        Stream.concat(Stream.of(REASONS, RunConfigurations.NAME), NAMES.stream()))
                .toList();
    }

    public static String textOf(String view) {
        String text = Objects.requireNonNull(SqlText.builtIn("views/" + view));
        return view.equals("flag_defaults")
                ? text.replace("/* flag defaults */", flagDefaults())
                : ALL_BUT.matcher(text).replaceAll(mark -> columnsOf(mark.group(1), mark.group(2), mark.group(3)));
    }

    private static String columnsOf(String alias, String table, String but) {
        return Table.valueOf(table.toUpperCase(Locale.ROOT)).columns().stream()
                .filter(column -> !column.name().equals(but))
                .map(column -> alias + "." + column.name())
                .collect(joining(", "));
    }

    /** Names and numbers, which need no escaping on either engine. */
    private static String flagDefaults() {
        return FlagDefaults.all().stream()
                .map(row -> "('%s', %s, %s, '%s', '%s', '%s')"
                        .formatted(row.flag(), row.firstJdk(), row.lastJdk(), row.tiered(), row.c1Only(), row.c2Only()))
                .collect(joining(", "));
    }

    /** The setups of some runs, or of all. */
    public List<RunSetup> setups(@Nullable Set<String> runs) {
        if (setups == null) {
            setups = read(RunConfigurations.SETUPS).stream().map(RunSetup::of).toList();
        }
        return setups.stream()
                .filter(run -> runs == null || runs.contains(run.id()))
                .toList();
    }

    /** The rows of the view {@code run_configurations}. */
    public Values configurations(JobSettings job) {
        return configurations.of(setups(runs), () -> read(RunConfigurations.BULK_RUNS), job);
    }

    private List<Line> read(String sql) {
        define(SqlText.words(sql));
        return Result.of(engine.query(Query.of(sql))).lines();
    }

    /** Narrows every table to some runs, or widens it to all, and the same for namespaces. */
    public void keep(@Nullable Set<String> runs, Namespaces namespaces) {
        if (!Objects.equals(runs, this.runs) || !namespaces.equals(this.namespaces)) {
            this.runs = runs;
            this.namespaces = namespaces;
            defined.clear();
        }
    }

    Namespaces namespaces() {
        return namespaces;
    }

    /** Defines what a query needs, with the {@code studied_} views set as a job wants them. */
    public void prepare(String sql, JobSettings job) {
        if (!job.equals(settings)) {
            engine.defineView(SETTINGS, job.sql(engine::literal));
            settings = job;
            if (defined.contains(RunConfigurations.NAME)) {
                engine.defineValues(RunConfigurations.NAME, configurations(job));
            }
        }
        Set<String> words = SqlText.words(sql);
        define(words.stream().anyMatch(CATALOG_WORDS::contains) ? Set.copyOf(names()) : words);
    }

    private void define(Set<String> wanted) {
        for (Table table : Table.values()) {
            if (isMissing(table.sqlName(), wanted)) {
                String narrowing = namespaces.narrowing(table);
                if (narrowing == null) {
                    defineTable(table.sqlName(), table, runs);
                } else {
                    defineView(table.sqlName(), narrowing);
                }
            }
            if (isMissing(Namespaces.UNFILTERED + table.sqlName(), wanted)) {
                defineTable(Namespaces.UNFILTERED + table.sqlName(), table, runs);
            }
            if (isMissing(WHOLE + table.sqlName(), wanted)) {
                defineTable(WHOLE + table.sqlName(), table, null);
            }
        }
        if (isMissing(RunConfigurations.NAME, wanted)) {
            engine.defineValues(RunConfigurations.NAME, configurations(Objects.requireNonNull(settings)));
            defined.add(RunConfigurations.NAME);
        }
        if (isMissing(REASONS, wanted)) {
            engine.defineValues(REASONS, reasons());
            defined.add(REASONS);
        }
        for (String view : NAMES) {
            if (isMissing(view, wanted)) {
                defineView(view, textOf(view));
            }
        }
    }

    private void defineTable(String name, Table table, @Nullable Set<String> kept) {
        engine.defineTable(name, table, filesOf(table, kept), kept);
        viewTexts.remove(name);
        defined.add(name);
    }

    private void defineView(String name, String sql) {
        define(SqlText.words(sql));
        String text = namespaces.fill(sql, engine::literal);
        if (!text.equals(viewTexts.get(name))) {
            engine.defineView(name, text);
            viewTexts.put(name, text);
        }
        defined.add(name);
    }

    private boolean isMissing(String name, Set<String> wanted) {
        return wanted.contains(name) && !defined.contains(name);
    }

    private List<String> filesOf(Table table, @Nullable Set<String> kept) {
        List<Part> parts = snapshot.parts(table).stream()
                .filter(part -> kept == null || holdsAny(part, kept))
                .toList();
        engine.check(
                lake, parts.stream().filter(part -> !checked.contains(part)).toList());
        checked.addAll(parts);
        return parts.stream().map(lake::location).toList();
    }

    private static boolean holdsAny(Part part, Set<String> runs) {
        return part.runs().stream().anyMatch(runs::contains);
    }

    public static Values reasons() {
        List<List<@Nullable String>> rows = Reasons.all().stream()
                .map(reason -> Arrays.<@Nullable String>asList(
                        reason.compiler(), reason.text(), reason.reasonClass(), reason.flag()))
                .toList();
        return Values.ofTexts(List.of("compiler", "reason", "reason_class", "flag"), rows);
    }
}
