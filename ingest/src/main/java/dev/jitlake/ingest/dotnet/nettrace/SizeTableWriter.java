package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.dotnet.events.EventScan;
import dev.jitlake.ingest.dotnet.events.LoadedModule;
import dev.jitlake.ingest.dotnet.events.MethodName;
import dev.jitlake.ingest.dotnet.events.Symbols;
import dev.jitlake.ingest.dotnet.metadata.Assembly;
import dev.jitlake.ingest.dotnet.metadata.Flow;
import dev.jitlake.ingest.dotnet.metadata.MethodDef;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.schemas.JitlakeException;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;

/**
 * Writes the table of IL sizes for a trace, on the machine that recorded it. For each method that the trace names, the
 * table has every overload and namesake in every loaded module, so it answers as the assemblies would.
 */
public final class SizeTableWriter {
    private static final String HEADER = "module\ttoken\til_size\timpl_flags\ttype\tname\tsignature\tflow\tbuild_id\n";

    private SizeTableWriter() {}

    /**
     * A trace or a module that cannot be read gives a warning, since the trace is worth keeping without its sizes.
     *
     * @return the file name of the entry assembly, which the runtime loads right after the core library
     */
    public static Optional<String> write(Path trace, Path table, Consumer<String> warnings) throws IOException {
        Symbols symbols;
        try {
            symbols = scan(trace);
        } catch (IOException e) {
            warnings.accept(trace.getFileName() + ": no IL sizes: " + JitlakeException.causeOf(e));
            return Optional.empty();
        }
        Map<String, Set<String>> wanted = new TreeMap<>();
        for (MethodName name : symbols.names) {
            wanted.computeIfAbsent(name.definedType, type -> new TreeSet<>()).add(name.method.name());
        }
        try (Writer out = Files.newBufferedWriter(table)) {
            out.write(HEADER);
            for (LoadedModule module : symbols.modules.all) {
                if (module.folder().isEmpty()) {
                    continue; // It was made in memory.
                }
                Assembly assembly;
                try {
                    assembly = Assembly.read(new File(module.path).toPath());
                } catch (IOException e) {
                    warnings.accept(module.path + ": no IL sizes: " + JitlakeException.causeOf(e));
                    continue;
                }
                writeRows(module, assembly, wanted, out);
            }
        }
        return symbols.modules.all.stream()
                .filter(module -> !module.isCoreLibrary() && !module.fileName().isEmpty())
                .map(LoadedModule::fileName)
                .findFirst();
    }

    private static Symbols scan(Path trace) throws IOException {
        Source source = new Source(
                trace.toString(), null, Files.size(trace), 0, Setting.NONE, () -> Files.newInputStream(trace));
        try (Content content = source.open();
                EventScan scan = new EventScan(Set.of())) {
            scan.read(new NettraceFile(content));
            return scan.symbols;
        }
    }

    private static void writeRows(LoadedModule module, Assembly assembly, Map<String, Set<String>> wanted, Writer out)
            throws IOException {
        String buildIds = String.join(",", assembly.buildIds());
        for (Map.Entry<String, Set<String>> type : wanted.entrySet()) {
            for (String name : type.getValue()) {
                for (MethodDef method : assembly.methodsOf(type.getKey(), name)) {
                    Flow flow = method.flow();
                    List<String> cells = List.of(
                            module.fileName(),
                            HexFormat.of().withUpperCase().toHexDigits(method.token()),
                            Integer.toString(method.ilBytes()),
                            Integer.toHexString(method.implFlags()),
                            method.type(),
                            name,
                            Objects.requireNonNullElse(assembly.signature(method), ""),
                            flow == null ? "" : flow.text(),
                            buildIds);
                    // Obfuscators put anything into names.
                    if (String.join("", cells).chars().noneMatch(Character::isISOControl)) {
                        out.write(String.join("\t", cells) + "\n");
                        buildIds = "";
                    }
                }
            }
        }
    }
}
