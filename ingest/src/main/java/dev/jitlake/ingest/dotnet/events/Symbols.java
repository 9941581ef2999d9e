package dev.jitlake.ingest.dotnet.events;

import com.carrotsearch.hppc.LongIntHashMap;
import com.carrotsearch.hppc.LongLongHashMap;
import com.carrotsearch.hppc.LongObjectHashMap;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Numbers a run's methods and texts. A text is decoded only when the hash of its bytes is new. */
public final class Symbols {
    private static final String UNNAMED = "<null>";

    public final LoadedModules modules = new LoadedModules();
    public final List<MethodName> names = new ArrayList<>();
    public final List<Definition> definitions = new ArrayList<>();
    public final List<Root> roots = new ArrayList<>();
    public final List<String> texts = new ArrayList<>();

    private record Place(int name, int module, int token) {}

    private final LongIntHashMap nameIndexes = new LongIntHashMap(1024);
    private final LongIntHashMap textIndexes = new LongIntHashMap(1024);
    private final Map<Place, Definition> laterDefinitions = new HashMap<>();
    private final LongObjectHashMap<Root> rootsByRuntimeId = new LongObjectHashMap<>(1024);

    /** The index of the module, above the token. */
    private final LongLongHashMap placesByRuntimeId = new LongLongHashMap(1024);

    private final LongLongHashMap typesByRuntimeId = new LongLongHashMap(1024);

    /** Reads a type, a name and a signature; returns their index, or {@link MethodName#NONE}. */
    int name(Payload event) throws CorruptTraceException {
        int from = event.position();
        event.skipText();
        event.skipText();
        event.skipText();
        long hash = event.hashSince(from);
        int slot = nameIndexes.indexOf(hash);
        if (slot >= 0) {
            return nameIndexes.indexGet(slot);
        }
        event.rewind(from);
        String type = texts.get(text(event));
        String name = texts.get(text(event));
        String signature = texts.get(text(event));
        int index = type.equals(UNNAMED) && name.equals(UNNAMED) ? MethodName.NONE : names.size();
        if (index != MethodName.NONE) {
            names.add(new MethodName(index, type, name, signature));
        }
        nameIndexes.indexInsert(slot, hash, index);
        return index;
    }

    /** Reads a text, and returns its index. */
    int text(Payload event) throws CorruptTraceException {
        int from = event.position();
        event.skipText();
        return indexOfText(event, from, false);
    }

    int narrowText(Payload event) throws CorruptTraceException {
        int from = event.position();
        event.narrowText();
        return indexOfText(event, from, true);
    }

    private int indexOfText(Payload event, int from, boolean isNarrow) throws CorruptTraceException {
        long hash = event.hashSince(from);
        int slot = textIndexes.indexOf(hash);
        if (slot >= 0) {
            return textIndexes.indexGet(slot);
        }
        event.rewind(from);
        textIndexes.indexInsert(slot, hash, texts.size());
        texts.add(isNarrow ? event.narrowText() : event.text());
        return texts.size() - 1;
    }

    private MethodName nameOfRoot(Payload event) throws CorruptTraceException {
        int index = name(event);
        if (index == MethodName.NONE) {
            throw event.corrupt("a method with code has no name");
        }
        return names.get(index);
    }

    /** Reads the name of a method that is being compiled. */
    Root compiled(long runtimeId, long moduleId, int token, Payload event) throws CorruptTraceException {
        MethodName name = nameOfRoot(event);
        LoadedModule module = modules.withId(moduleId);
        Definition definition = name.isDynamic ? null : definition(name, module, token);
        Root known = rootsByRuntimeId.get(runtimeId);
        // A dynamic method is compiled once, and its id is then free for another.
        if (known != null && definition != null && definition.equals(known.definition())) {
            return known;
        }
        return addRoot(runtimeId, name, module, definition, name.hasInstances() ? ++name.instances : 0);
    }

    /** Reads the name of a method whose code is listed. */
    Root listed(long runtimeId, long moduleId, int token, Payload event) throws CorruptTraceException {
        MethodName name = nameOfRoot(event);
        Root known = rootsByRuntimeId.get(runtimeId);
        if (known != null && known.name().equals(name)) {
            return known;
        }
        LoadedModule module = modules.withId(moduleId);
        if (!name.isDynamic && name.listed.stream().noneMatch(other -> other.module.equals(module))) {
            name.listed.add(new Definition(Definition.NONE, name, module, token));
        }
        return addRoot(runtimeId, name, module, null, 0);
    }

    private Root addRoot(
            long runtimeId, MethodName name, LoadedModule module, @Nullable Definition definition, int instance) {
        Root root = new Root(roots.size(), name, module, definition, instance);
        roots.add(root);
        rootsByRuntimeId.put(runtimeId, root);
        return root;
    }

    /** Takes a MethodDetails event. */
    void details(Payload event) throws CorruptTraceException {
        long runtimeId = event.i64();
        typesByRuntimeId.put(runtimeId, event.i64());
        long token = event.u32();
        event.skip(Integer.BYTES);
        placesByRuntimeId.put(runtimeId, (long) modules.withId(event.i64()).index << Integer.SIZE | token);
    }

    /** By handle, the types that own a method with details and code. No event that is recorded names any other. */
    public LongObjectHashMap<String> typeNames() {
        LongObjectHashMap<String> types = new LongObjectHashMap<>();
        for (var root : rootsByRuntimeId) {
            if (typesByRuntimeId.containsKey(root.key)) {
                types.put(
                        typesByRuntimeId.get(root.key), root.value.name().method.type());
            }
        }
        return types;
    }

    /** The index of the definition of a tree's node, or {@link Definition#NONE} if no event gave its token. */
    int inlined(long runtimeId, int name) {
        long place = placesByRuntimeId.get(runtimeId);
        if ((int) place == 0 || name == MethodName.NONE) {
            return Definition.NONE;
        }
        return definition(names.get(name), modules.all.get((int) (place >>> Integer.SIZE)), (int) place).index;
    }

    private Definition definition(MethodName name, LoadedModule module, int token) {
        if (name.definitions.isEmpty()) {
            return addDefinition(name, module, token);
        }
        Definition first = name.definitions.get(0);
        return first.token == token && first.module.equals(module)
                ? first
                : laterDefinitions.computeIfAbsent(
                        new Place(name.index, module.index, token), place -> addDefinition(name, module, token));
    }

    private Definition addDefinition(MethodName name, LoadedModule module, int token) {
        Definition definition = new Definition(definitions.size(), name, module, token);
        definitions.add(definition);
        name.definitions.add(definition);
        return definition;
    }
}
