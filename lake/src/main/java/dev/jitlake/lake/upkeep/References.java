package dev.jitlake.lake.upkeep;

import static dev.jitlake.schemas.Table.ALLOCATIONS;
import static dev.jitlake.schemas.Table.BENCHMARKS;
import static dev.jitlake.schemas.Table.BENCHMARK_METRICS;
import static dev.jitlake.schemas.Table.COMPILATIONS;
import static dev.jitlake.schemas.Table.DEOPTS;
import static dev.jitlake.schemas.Table.ELIMINATIONS;
import static dev.jitlake.schemas.Table.FILES;
import static dev.jitlake.schemas.Table.FRAME_SAMPLES;
import static dev.jitlake.schemas.Table.INLINES;
import static dev.jitlake.schemas.Table.INLINE_STEPS;
import static dev.jitlake.schemas.Table.INLINE_TRIALS;
import static dev.jitlake.schemas.Table.ITERATIONS;
import static dev.jitlake.schemas.Table.METHODS;
import static dev.jitlake.schemas.Table.PHASES;
import static dev.jitlake.schemas.Table.RECEIVERS;
import static dev.jitlake.schemas.Table.RUNS;
import static dev.jitlake.schemas.Table.SAMPLES;
import static dev.jitlake.schemas.Table.SOURCE_LINES;
import static dev.jitlake.schemas.Table.STEP_ROOTS;
import static dev.jitlake.schemas.Table.TAIL_CALLS;
import static dev.jitlake.schemas.Table.TOMBSTONES;

import com.carrotsearch.hppc.LongHashSet;
import dev.jitlake.lake.Lake;
import dev.jitlake.lake.log.Snapshot;
import dev.jitlake.lake.parquet.StoredRow;
import dev.jitlake.lake.storage.Part;
import dev.jitlake.schemas.Table;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Checks that no key occurs twice in a run, and that every reference finds its row. */
final class References {
    /** Bounds the memory: the runs are checked in shares that have about so many keys. */
    private static final long SHARE_KEYS = 4_000_000;

    private static final Map<Table, String> KEYS =
            Map.of(METHODS, "method_id", COMPILATIONS, "compile_id", BENCHMARKS, "case_id");

    /** The rows of these are numbered from 1 within a compilation, so a second row 1 shows a doubled list. */
    private static final Set<Table> LISTS = Set.of(INLINES, TAIL_CALLS);

    private static final String ORDINAL = "ordinal";

    private record Reference(Table from, String column, Table to) {}

    /** Each points to a table that is declared earlier. A deopt's compilation may be older than its recording. */
    private static final List<Reference> ALL = List.of(
            new Reference(COMPILATIONS, "method_id", METHODS),
            new Reference(INLINES, "compile_id", COMPILATIONS),
            new Reference(INLINES, "caller_id", METHODS),
            new Reference(INLINES, "callee_id", METHODS),
            new Reference(TAIL_CALLS, "compile_id", COMPILATIONS),
            new Reference(TAIL_CALLS, "caller_id", METHODS),
            new Reference(TAIL_CALLS, "callee_id", METHODS),
            new Reference(DEOPTS, "method_id", METHODS),
            new Reference(FRAME_SAMPLES, "method_id", METHODS),
            new Reference(FRAME_SAMPLES, "root_id", METHODS),
            new Reference(PHASES, "compile_id", COMPILATIONS),
            new Reference(SAMPLES, "method_id", METHODS),
            new Reference(SAMPLES, "callee_id", METHODS),
            new Reference(INLINE_TRIALS, "compile_id", COMPILATIONS),
            new Reference(STEP_ROOTS, "compile_id", COMPILATIONS),
            new Reference(INLINE_STEPS, "compile_id", COMPILATIONS),
            new Reference(SOURCE_LINES, "method_id", METHODS),
            new Reference(RECEIVERS, "compile_id", COMPILATIONS),
            new Reference(RECEIVERS, "caller_id", METHODS),
            new Reference(ELIMINATIONS, "compile_id", COMPILATIONS),
            new Reference(ELIMINATIONS, "method_id", METHODS),
            new Reference(ALLOCATIONS, "compile_id", COMPILATIONS),
            new Reference(ALLOCATIONS, "method_id", METHODS),
            new Reference(ITERATIONS, "case_id", BENCHMARKS),
            new Reference(BENCHMARK_METRICS, "case_id", BENCHMARKS));

    private final Lake lake;
    private final Snapshot snapshot;

    /** Per fault, how often each run has it. */
    private final Map<String, TreeMap<String, Long>> faults = new LinkedHashMap<>();

    private References(Lake lake, Snapshot snapshot) {
        this.lake = lake;
        this.snapshot = snapshot;
    }

    /** A sentence for each kind of fault. */
    static List<String> broken(Lake lake, Snapshot snapshot) {
        References references = new References(lake, snapshot);
        references.checkRuns();
        references.shares().forEach(references::checkKeys);
        List<String> problems = new ArrayList<>();
        references.faults.forEach((fault, byRun) -> problems.add(fault + ": "
                + byRun.values().stream().mapToLong(Long::longValue).sum() + " in run " + byRun.firstKey()
                + (byRun.size() > 1 ? " and " + (byRun.size() - 1) + " more" : "")));
        return problems;
    }

    private void checkRuns() {
        Set<String> runs = new HashSet<>();
        for (Part part : snapshot.parts(RUNS)) {
            lake.read(part, Set.of(), row -> {
                if (!runs.add(row.runId())) {
                    fault("runs.run_id occurs twice", row.runId());
                }
            });
        }
        for (Part part : snapshot.parts()) {
            for (String run : part.runs()) {
                if (part.table() != TOMBSTONES && !runs.contains(run)) {
                    fault(part.table().sqlName() + ".run_id is not in runs", run);
                }
            }
        }
        runs.removeAll(snapshot.runs(FILES));
        runs.forEach(run -> fault("runs.run_id is not in files", run));
    }

    /** Runs that were written together stay in one share, so that most parts are read once. */
    private List<Set<String>> shares() {
        Map<String, Long> keysByRun = new LinkedHashMap<>();
        for (Part part : snapshot.parts()) {
            long each = KEYS.containsKey(part.table())
                    ? part.rows() / Math.max(1, part.runs().size())
                    : 0;
            part.runs().forEach(run -> keysByRun.merge(run, each, Long::sum));
        }
        List<Set<String>> shares = new ArrayList<>();
        long keys = SHARE_KEYS;
        for (Map.Entry<String, Long> run : keysByRun.entrySet()) {
            if (keys >= SHARE_KEYS) {
                shares.add(new HashSet<>());
                keys = 0;
            }
            shares.get(shares.size() - 1).add(run.getKey());
            keys += run.getValue();
        }
        return shares;
    }

    private void checkKeys(Set<String> share) {
        Map<String, Map<Table, LongHashSet>> keysByRun = new HashMap<>();
        share.forEach(run -> keysByRun.put(run, new EnumMap<>(Table.class)));
        for (Table table : Table.values()) {
            List<Reference> references =
                    ALL.stream().filter(reference -> reference.from == table).toList();
            Set<String> columns = new HashSet<>();
            references.forEach(reference -> columns.add(reference.column));
            if (KEYS.containsKey(table) || LISTS.contains(table)) {
                columns.add(KEYS.getOrDefault(table, ORDINAL));
            }
            for (Part part : snapshot.parts(table)) {
                if (!columns.isEmpty() && !Collections.disjoint(share, part.runs())) {
                    lake.read(part, columns, row -> {
                        Map<Table, LongHashSet> keys = keysByRun.get(row.runId());
                        if (keys != null) {
                            checkRow(table, row, references, keys);
                        }
                    });
                }
            }
        }
    }

    private void checkRow(Table table, StoredRow row, List<Reference> references, Map<Table, LongHashSet> keys) {
        boolean headsList = LISTS.contains(table) && Objects.equals(row.number(ORDINAL), 1L);
        String keyColumn = headsList ? "compile_id" : KEYS.get(table);
        Long key = keyColumn == null ? null : row.number(keyColumn);
        if (key != null
                && !keys.computeIfAbsent(table, first -> new LongHashSet()).add(key)) {
            fault(table.sqlName() + "." + (headsList ? ORDINAL : keyColumn) + " occurs twice", row.runId());
        }
        for (Reference reference : references) {
            Long value = row.number(reference.column);
            LongHashSet targets = keys.get(reference.to);
            if (value != null && (targets == null || !targets.contains(value))) {
                fault(table.sqlName() + "." + reference.column + " is not in " + reference.to.sqlName(), row.runId());
            }
        }
    }

    private void fault(String fault, @Nullable String run) {
        faults.computeIfAbsent(fault, first -> new TreeMap<>()).merge(String.valueOf(run), 1L, Long::sum);
    }
}
