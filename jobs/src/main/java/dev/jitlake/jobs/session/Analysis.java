package dev.jitlake.jobs.session;

import dev.jitlake.jobs.duckdb.DuckDbEngine;
import dev.jitlake.jobs.engine.Engine;
import dev.jitlake.jobs.engine.Query;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.engine.Values;
import dev.jitlake.jobs.output.ChosenColumns;
import dev.jitlake.jobs.result.Note;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Rows;
import dev.jitlake.jobs.views.ComparedTables;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.Namespaces;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.jobs.views.RunSetup;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.jobs.views.Views;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.schemas.ColumnType;
import dev.jitlake.schemas.JitlakeException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One snapshot of a lake, open for questions. Its tables hold only the selected runs, so every query and job obeys the
 * selection without knowing of it. For one thread, and one open {@code Rows} at a time. The commands and the public
 * API both ask through this class.
 */
public final class Analysis implements AutoCloseable {
    /** The table of a result on its way to a file. */
    static final String WRITTEN = "written_rows";

    private final Engine engine;
    private final Views views;
    private final ComparedTables compared;
    private final Selection selection;
    private final Lake lake;
    private final Snapshot snapshot;
    private final Map<List<@Nullable Object>, Analysis> choices = new HashMap<>();
    private Map<List<Object>, List<Note>> notes = new HashMap<>();
    private Map<Class<?>, Object> facts = new HashMap<>();
    private @Nullable Set<String> runs;
    private Namespaces namespaces = Namespaces.ALL;

    private Analysis(Engine engine, Lake lake, Snapshot snapshot, Selection selection) {
        this.engine = engine;
        this.views = new Views(engine, lake, snapshot);
        this.compared = new ComparedTables(engine, views);
        this.selection = selection;
        this.lake = lake;
        this.snapshot = snapshot;
    }

    private Analysis(Analysis whole, Selection selection) {
        this.engine = whole.engine;
        this.views = whole.views;
        this.compared = whole.compared;
        this.selection = selection;
        this.lake = whole.lake;
        this.snapshot = whole.snapshot;
        this.namespaces = whole.namespaces;
    }

    /** Opens the latest snapshot on embedded DuckDB. */
    public static Analysis open(Lake lake, Selection selection) {
        Snapshot snapshot = lake.snapshot();
        return open(lake, snapshot, selection, () -> new DuckDbEngine(snapshot));
    }

    /** Opens a snapshot on an engine, which is closed with the analysis. */
    public static Analysis open(Lake lake, Snapshot snapshot, Selection selection, Supplier<Engine> engine) {
        lake.requireCommits(snapshot);
        Analysis analysis = new Analysis(engine.get(), lake, snapshot, selection);
        try {
            return analysis.select();
        } catch (RuntimeException e) {
            analysis.close();
            throw e;
        }
    }

    /** Some of this analysis's runs, on the same snapshot and engine. Close only one of the two. */
    public Analysis narrowed(List<String> selectors) {
        return new Analysis(this, selection.and(selectors)).select();
    }

    /** As {@link #narrowed}, but a selector never widens the choice of an earlier one with the same key. */
    public Analysis where(String... selectors) {
        Analysis some = new Analysis(this, selection.and(List.of(selectors)));
        some.runs =
                selectors.length == 0 ? runs : Selection.of(List.of(selectors)).among(views.setups(runs));
        return some;
    }

    /** The same runs of the same snapshot, for another thread. Close it before this analysis. */
    public Analysis twin() {
        Analysis twin = new Analysis(engine.twin(), lake, snapshot, selection);
        twin.runs = runs;
        twin.namespaces = namespaces;
        return twin;
    }

    private Analysis select() {
        if (!selection.selectors().isEmpty()) {
            runs = selection.among(views.setups(null));
        }
        return this;
    }

    public Result sql(String sql) {
        return stream(sql).read();
    }

    /** Runs a job with the texts that a user gave for its parameters. */
    public Result run(Job job, Map<String, String> parameters) {
        return stream(job, parameters).read();
    }

    /** A query's result, not yet read. It must be before this analysis closes. */
    public Result stream(String sql) {
        if (SqlText.withoutTerminator(sql).isEmpty()) {
            throw new JitlakeException("the query is empty");
        }
        return new Result(new QuerySource(this, Query.of(sql), JobSettings.DEFAULT, List.of(), "", List.of()));
    }

    /** The same for a job. */
    public Result stream(Job job, Map<String, String> parameters) {
        Map<String, Object> values = Parameter.valuesOf(job.name(), job.parameters(), parameters);
        Namespaces chosen = Namespaces.of(job.parameters(), values);
        // The queries that serve a job keep its choice.
        Namespaces wanted = chosen.equals(Namespaces.ALL) ? namespaces : chosen;
        Analysis some = within(job.choosesMethods() ? wanted.withWholeTables() : wanted);
        Result answer = job.answer().apply(some, values);
        return chosen.equals(Namespaces.ALL) ? answer : answer.with(some.namespaces.note());
    }

    /** It is kept with its notes and facts, since a diff and its gate run several jobs under one choice. */
    private Analysis within(Namespaces chosen) {
        if (chosen.equals(namespaces)) {
            return this;
        }
        return choices.computeIfAbsent(Arrays.<@Nullable Object>asList(runs, chosen), key -> {
            Analysis some = new Analysis(this, selection);
            some.runs = runs;
            some.namespaces = chosen;
            return some;
        });
    }

    /** Writes a result to one Parquet file and returns the number of its rows. */
    public long writeParquet(Result result, Path file) {
        return writeParquet(result, file, List.of());
    }

    /** The same for the columns that a user named. */
    public long writeParquet(Result result, Path file, List<String> chosen) {
        if (result.source().isEmpty()) {
            Result table = Result.of(ChosenColumns.of(result.rows(), chosen));
            List<List<@Nullable Object>> rows =
                    table.lines().stream().map(Result.Line::values).toList();
            engine.defineValues(WRITTEN, Values.of(table.columns(), rows));
            return engine.writeParquet(Query.of("SELECT * FROM " + WRITTEN), file);
        }
        List<String> columns = List.of();
        if (!chosen.isEmpty()) {
            try (Rows rows = ChosenColumns.of(result.rows(), chosen)) {
                columns = rows.columns();
            }
        }
        return result.source().get().writeParquet(file, columns);
    }

    /** Defines or replaces a view of some rows of texts, which later queries can join. */
    public void defineTexts(String view, List<String> columns, List<List<String>> rows) {
        engine.defineValues(view, Values.ofTexts(columns, rows));
    }

    /**
     * Does some work while the tables hold other runs than the selected ones. It must read its answers before it
     * returns, and cannot compare sides.
     *
     * @param runs their ids, or null for the whole lake
     */
    public <T> T overRuns(@Nullable Set<String> runs, Supplier<T> work) {
        Set<String> selected = this.runs;
        Map<List<Object>, List<Note>> selectedNotes = notes;
        Map<Class<?>, Object> selectedFacts = facts;
        this.runs = runs;
        notes = new HashMap<>();
        facts = new HashMap<>();
        try {
            return work.get();
        } finally {
            this.runs = selected;
            notes = selectedNotes;
            facts = selectedFacts;
        }
    }

    /** As {@link #overRuns} on the sets' union, with a view {@code run_sets(run_set, run_id)} that numbers them from 0. */
    public <T> T overRunSets(List<Set<String>> sets, Supplier<T> work) {
        Set<String> union = new HashSet<>();
        List<List<Object>> rows = new ArrayList<>();
        for (int set = 0; set < sets.size(); set++) {
            for (String run : sets.get(set)) {
                union.add(run);
                rows.add(List.of(set, run));
            }
        }
        engine.defineValues(
                "run_sets", new Values(List.of("run_set", "run_id"), List.of(ColumnType.INT, ColumnType.STRING), rows));
        return overRuns(union, work);
    }

    /** What several jobs want to know of these runs, which is read once for each type. */
    public <T> T once(Class<T> type, Supplier<T> read) {
        if (!facts.containsKey(type)) {
            facts.put(type, read.get());
        }
        return type.cast(Objects.requireNonNull(facts.get(type)));
    }

    public List<RunSetup> setups() {
        return views.setups(runs);
    }

    public Selection selection() {
        return selection;
    }

    /** The number of the snapshot's commit. */
    public long version() {
        return snapshot.version();
    }

    public ComparedTables compared() {
        views.keep(runs, namespaces);
        return compared;
    }

    /** The engine, with the views that a query needs in place. */
    Engine engineFor(Query query, JobSettings settings) {
        views.keep(runs, namespaces);
        views.prepare(query.sql(), settings);
        return engine;
    }

    /** What a note's query says. It is kept, because the jobs of one report ask for the same notes. */
    List<Note> notes(NoteQuery note, JobSettings settings) {
        return notes.computeIfAbsent(List.of(note, settings), key -> {
            Query query = Query.of(note.sql());
            return Result.of(engineFor(query, settings).query(query)).lines().stream()
                    .map(note::noteOf)
                    .toList();
        });
    }

    @Override
    public void close() {
        engine.close();
    }
}
