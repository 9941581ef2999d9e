package dev.jitlake.ingest.dotnet.events;

import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;

/** A run's modules, by the runtime's ids. An id is an address, and is used again after its module was unloaded. */
public final class LoadedModules {
    private static final int GUID_BYTES = 16;
    private static final String NO_BUILD_ID = "00".repeat(GUID_BYTES);

    public final List<LoadedModule> all = new ArrayList<>();

    private final LongObjectHashMap<LoadedModule> byId = new LongObjectHashMap<>();
    private final Map<String, LoadedModule> byBuild = new HashMap<>();

    LoadedModule withId(long id) {
        LoadedModule module = byId.get(id);
        return module != null ? module : add(id);
    }

    private LoadedModule add(long id) {
        LoadedModule module = new LoadedModule(all.size());
        all.add(module);
        byId.put(id, module);
        return module;
    }

    /** Takes a load event or its like from the rundown. */
    void describe(Payload event) throws CorruptTraceException {
        long id = event.i64();
        event.skip(Long.BYTES + 2 * Integer.BYTES);
        String path = event.text();
        event.skipText();
        String buildId = "";
        if (event.remaining() >= Short.BYTES + GUID_BYTES) {
            event.skip(Short.BYTES);
            buildId = HexFormat.of().formatHex(event.bytesSince(event.skip(GUID_BYTES)));
        }
        LoadedModule module = byId.get(id);
        LoadedModule loadedBefore = byBuild.get(buildId + path);
        if (module == null || !module.path.isEmpty()) {
            module = loadedBefore != null ? loadedBefore : add(id);
            byId.put(id, module);
        }
        module.locate(path);
        module.buildId = buildId.equals(NO_BUILD_ID) ? "" : buildId;
        byBuild.putIfAbsent(buildId + path, module);
    }
}
