package dev.jitlake.lab.policy;

import static dev.jitlake.schemas.ColumnType.BOOLEAN;
import static dev.jitlake.schemas.ColumnType.DOUBLE;
import static dev.jitlake.schemas.ColumnType.LONG;
import static dev.jitlake.schemas.ColumnType.STRING;

import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.jobs.duckdb.SealedDatabase;
import dev.jitlake.jobs.learn.SizePredictor;
import dev.jitlake.lab.features.Feature;
import dev.jitlake.lab.features.SiteFeatures.Description;
import dev.jitlake.lab.replay.Site;
import dev.jitlake.lab.replay.Tree;
import dev.jitlake.schemas.ColumnType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The view {@code sites} that a policy reads. docs/policies.md explains its columns. */
final class SiteView {
    static final String NAME = "sites";
    static final String ID = "site_id";
    static final String TREE = "compile_id";
    static final String PREDICTION = "predicted_size_delta_bytes";

    private static final String FORCE_INLINE = "is_force_inline";

    /** Those that take class files from the VM. */
    static final List<String> OF_BYTECODE = Stream.concat(
                    Stream.of(FORCE_INLINE, PREDICTION),
                    Stream.of(Feature.values()).map(Feature::column))
            .toList();

    private static final List<Column> COLUMNS = Stream.concat(
                    Stream.of(
                            new Column(ID, LONG, row -> row.root.idOf(row.site)),
                            new Column("parent_site_id", LONG, Row::parentId),
                            new Column(TREE, LONG, row -> row.tree.compileId()),
                            new Column("ordinal", LONG, row -> row.site.ordinal()),
                            new Column("root", STRING, row -> nameOf(row.tree.root())),
                            new Column("caller", STRING, row -> nameOf(row.site.caller())),
                            new Column("callee", STRING, row -> nameOf(row.site.callee())),
                            new Column("call_offset", LONG, row -> row.site.offset()),
                            new Column("is_osr", BOOLEAN, row -> row.root.root().isOsr()),
                            new Column("depth", LONG, row -> row.site.depth()),
                            new Column("root_bytes", LONG, row -> row.tree.rootBytes()),
                            new Column("callee_bytes", LONG, row -> row.site.calleeBytes()),
                            new Column("tree_bytes_before", LONG, row -> row.site.treeBytesBefore()),
                            new Column("call_count", LONG, row -> row.site.callCount()),
                            new Column("caller_count", LONG, row -> row.site.callerCount()),
                            new Column(FORCE_INLINE, BOOLEAN, row -> row.description.isForceInline()),
                            new Column("was_inlined", BOOLEAN, row -> row.root.wasInlined(row.site)),
                            new Column("recorded_reason", STRING, Row::recordedReason)),
                    Stream.of(Feature.values())
                            .map(Feature::column)
                            .map(name -> new Column(
                                    name, LONG, row -> row.description.values().get(name))))
            .toList();

    private SiteView() {}

    private record Column(String name, ColumnType type, Function<Row, @Nullable Object> value) {}

    /** A site of a root's latest tree. */
    record Row(SteeredRoot root, Tree tree, Site site, Description description) {
        private @Nullable Long parentId() {
            Site parent = site.parent();
            return parent == null ? null : root.idOf(parent);
        }

        private @Nullable String recordedReason() {
            Site recorded = root.recorded(site);
            return recorded == null ? null : recorded.reason();
        }

        /** The model takes its features by name from among the numbers. */
        List<@Nullable Object> values(@Nullable SizePredictor model) {
            List<@Nullable Object> values = new ArrayList<>();
            Map<String, Double> numbers = new HashMap<>();
            for (Column column : COLUMNS) {
                Object value = column.value.apply(this);
                values.add(value);
                if (model != null && value instanceof Number number) {
                    numbers.put(column.name, number.doubleValue());
                } else if (model != null && value instanceof Boolean yes) {
                    numbers.put(column.name, yes ? 1.0 : 0.0);
                }
            }
            values.add(model == null ? null : model.predict(numbers));
            return values;
        }
    }

    static @Nullable String nameOf(@Nullable JvmMethod method) {
        return method == null ? null : method.fullName();
    }

    static Map<String, ColumnType> types() {
        Map<String, ColumnType> types = new LinkedHashMap<>();
        COLUMNS.forEach(column -> types.put(column.name, column.type));
        types.put(PREDICTION, DOUBLE);
        return types;
    }

    static SealedDatabase newDatabase() {
        return new SealedDatabase(NAME, types());
    }

    /** A row that has one value in all its numbers, and one in all its booleans. */
    static List<@Nullable Object> madeUp(long number, boolean yes) {
        List<@Nullable Object> values = new ArrayList<>();
        for (ColumnType type : types().values()) {
            values.add(type == STRING ? "made.Up::method" : type == BOOLEAN ? (Object) yes : (Object) number);
        }
        return values;
    }
}
