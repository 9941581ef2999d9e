package dev.jitlake.ingest.dotnet.metadata;

import static java.util.Objects.requireNonNullElse;

import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Lines;
import dev.jitlake.ingest.reader.Source;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** An {@code il-sizes*.tsv} file. */
public final class SizeTable {
    private static final List<String> REQUIRED = List.of("module", "token", "il_size", "type", "name");

    private final Map<String, ListedModule> modules = new HashMap<>();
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
        ListedModule rows = null;
        for (String line = lines.next(); line != null && lines.isTerminated(); line = lines.next()) {
            if (line.isEmpty()) {
                continue;
            }
            String[] cells = line.split("\t", -1);
            if (cells.length != header.size()) {
                throw lines.corrupt(cells.length + " cells under a header of " + header.size());
            }
            rows = modules.computeIfAbsent(cells[module], unused -> new ListedModule());
            int ilBytes = Integer.parseInt(cells[size]);
            rows.add(
                    new MethodDef(
                            Integer.parseUnsignedInt(cells[token], 16),
                            cells[type],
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
        ListedModule rows = modules.get(fileName);
        return rows == null || rows.mixed ? null : rows;
    }
}
