package dev.jitlake.ingest.dotnet.metadata;

import static java.util.Objects.requireNonNullElse;

import com.carrotsearch.hppc.IntObjectHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An {@code il-sizes*.tsv} file. */
public final class SizeTable {
    private static final List<String> REQUIRED = List.of("module", "token", "il_size", "type", "name");

    private final Map<String, Rows> modules = new HashMap<>();
    private boolean cutShort;

    private SizeTable() {}

    public static SizeTable read(Source source) throws IOException {
        try (Content content = source.open()) {
            Lines lines = new Lines(content);
            List<String> header = List.of(requireNonNullElse(lines.next(), "").split("\t"));
            if (!header.containsAll(REQUIRED)) {
                throw lines.corrupt(
                        "not a table of IL sizes, whose tab-separated header has " + String.join(", ", REQUIRED));
            }
            SizeTable table = new SizeTable();
            try {
                table.readRows(header, lines);
            } catch (NumberFormatException e) {
                throw lines.corrupt("a token, size or count is not a number");
            }
            return table;
        }
    }

    private void readRows(List<String> header, Lines lines) throws IOException {
        int module = header.indexOf("module");
        int token = header.indexOf("token");
        int size = header.indexOf("il_size");
        int type = header.indexOf("type");
        int name = header.indexOf("name");
        int flags = header.indexOf("impl_flags");
        int parameters = header.indexOf("param_count");
        int signature = header.indexOf("signature");
        int buildId = header.indexOf("build_id");
        int flow = header.indexOf("flow");
        Rows rows = null;
        String lastType = "";
        for (String line = lines.next(); line != null && lines.isTerminated(); line = lines.next()) {
            if (line.isEmpty()) {
                continue;
            }
            String[] cells = line.split("\t", -1);
            if (cells.length != header.size()) {
                throw lines.corrupt(cells.length + " cells under a header of " + header.size());
            }
            rows = modules.computeIfAbsent(cells[module], unused -> new Rows());
            // A type's methods stand together, and share one copy of its name.
            lastType = lastType.equals(cells[type]) ? lastType : cells[type];
            int ilBytes = Integer.parseInt(cells[size]);
            rows.add(
                    new MethodDef(
                            Integer.parseUnsignedInt(cells[token], 16),
                            lastType,
                            cells[name],
                            ilBytes > 0 ? ilBytes : MethodDef.UNKNOWN,
                            flags < 0 ? MethodDef.UNKNOWN : Integer.parseInt(cells[flags], 16),
                            parameters < 0 ? MethodDef.UNKNOWN : Integer.parseInt(cells[parameters]),
                            flow < 0 ? null : Flow.named(cells[flow])),
                    signature < 0 ? "" : cells[signature]);
            if (buildId >= 0 && !cells[buildId].isEmpty()) {
                rows.identify(List.of(cells[buildId].split(",")));
            }
        }
        cutShort = lines.isCutShort();
        if (cutShort && rows != null) {
            rows.cutShort = true;
        }
    }

    public boolean isCutShort() {
        return cutShort;
    }

    /** The module with a file name; null if the table lacks it, or mixes two modules of that name. */
    public @Nullable ModuleDef module(String fileName) {
        Rows rows = modules.get(fileName);
        return rows == null || rows.mixed ? null : rows;
    }

    /** @param earlier the row before it with the same {@link Rows#key} */
    private record Row(
            MethodDef method, String signature, @Nullable Row earlier) {}

    private static final class Rows implements ModuleDef {
        private final IntObjectHashMap<Row> byToken = new IntObjectHashMap<>();
        private final LongObjectHashMap<Row> byTypeAndName = new LongObjectHashMap<>();
        private final Set<String> types = new HashSet<>();
        private List<String> buildIds = List.of();
        private int lastToken;
        boolean cutShort;
        boolean mixed;

        void identify(List<String> ids) {
            mixed |= !buildIds.isEmpty() && !buildIds.equals(ids);
            buildIds = ids;
        }

        void add(MethodDef method, String signature) {
            Row known = byToken.get(method.token());
            if (known != null) {
                mixed |= !known.method.equals(method);
                return;
            }
            long key = key(method.type(), method.name());
            Row row = new Row(method, signature, byTypeAndName.get(key));
            byToken.put(method.token(), row);
            byTypeAndName.put(key, row);
            types.add(method.type());
            lastToken = Math.max(lastToken, method.token());
        }

        private static long key(String type, String name) {
            return (long) type.hashCode() << Integer.SIZE ^ name.hashCode();
        }

        @Override
        public @Nullable MethodDef method(int token) {
            Row row = byToken.get(token);
            return row == null ? null : row.method;
        }

        @Override
        public boolean hasType(String type) {
            return types.contains(type);
        }

        @Override
        public List<MethodDef> methodsOf(String type, String name) {
            List<MethodDef> found = new ArrayList<>(1);
            for (Row row = byTypeAndName.get(key(type, name)); row != null; row = row.earlier) {
                if (row.method.name().equals(name) && row.method.type().equals(type)) {
                    found.add(row.method);
                }
            }
            Collections.reverse(found);
            return found;
        }

        @Override
        public @Nullable String signature(MethodDef method) {
            Row row = byToken.get(method.token());
            return row == null || row.signature.isEmpty() ? null : row.signature;
        }

        /** Tokens count up from 1, so a hole shows a table that lists only some methods. */
        @Override
        public boolean isComplete() {
            return !cutShort && lastToken - MethodDef.TOKEN_BASE == byToken.size();
        }

        @Override
        public List<String> buildIds() {
            return buildIds;
        }
    }
}
