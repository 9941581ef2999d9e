package dev.jitlake.ingest.dotnet;

import dev.jitlake.ingest.dotnet.eventpipe.NettraceFile;
import dev.jitlake.ingest.dotnet.metadata.MetadataFiles;
import dev.jitlake.ingest.dotnet.metadata.SizeTable;
import dev.jitlake.ingest.dotnet.nettrace.NettraceProbes;
import dev.jitlake.ingest.dotnet.nettrace.NettraceRun;
import dev.jitlake.ingest.dotnet.text.TextProbes;
import dev.jitlake.ingest.dotnet.text.TextRun;
import dev.jitlake.ingest.reader.Modules;
import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.RunPlan;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.ingest.reader.Spool;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.ingest.reader.TraceReader;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The formats of .NET. */
public final class DotNet implements TraceReader {
    private final MetadataFiles metadata = new MetadataFiles();
    private final Spool spool = new Spool();

    /** Refuses sources of IL sizes that the user named and that cannot serve. */
    public static void check(Modules modules) {
        for (String folder : modules.assemblies()) {
            if (!Files.isDirectory(Path.of(folder))) {
                throw new UsageException("--assemblies " + folder + ": no such folder");
            }
        }
        for (Source table : modules.sizeTables()) {
            try {
                SizeTable.read(table);
            } catch (IOException e) {
                throw new UsageException("--il-sizes " + table.name() + ": " + JitlakeException.causeOf(e));
            }
        }
    }

    @Override
    public @Nullable String sideFile(Source source, byte[] head) throws IOException {
        if (!Modules.isSizeTable(source.fileName())) {
            return null;
        }
        metadata.table(source);
        return "il-sizes";
    }

    @Override
    public List<Probe> probe(Source source, byte[] head) throws IOException {
        List<Probe> traced = NettraceProbes.probe(source, head);
        return traced.isEmpty() ? TextProbes.probe(source, head, spool) : traced;
    }

    /** A console may have the text of another runtime too. */
    @Override
    public Precedence precedenceOf(@Nullable String format) {
        return format != null && TextProbes.isOfConsole(format) ? Precedence.FIRST : Precedence.ALONE;
    }

    @Override
    public List<RunPlan> assemble(List<Trace> files) {
        RunPlan trace = null;
        List<Trace> texts = new ArrayList<>();
        for (Trace file : files) {
            if (!file.probe().format().equals(NettraceFile.FORMAT)) {
                texts.add(file);
            } else if (trace == null) {
                trace = new NettraceRun(file, metadata);
            }
        }
        return List.of(trace != null && texts.isEmpty() ? trace : new TextRun(texts, trace));
    }

    @Override
    public void close() {
        spool.close();
    }
}
