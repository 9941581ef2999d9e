package dev.jitlake.ingest.dotnet.nettrace;

import com.carrotsearch.hppc.LongHashSet;
import dev.jitlake.ingest.dotnet.metadata.MethodDef;
import dev.jitlake.ingest.trace.RowSink;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.MethodRow;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives methods their ids, and emits each one's row when it is first asked for. An id depends on the trace alone, never
 * on the sources of IL sizes. It follows from the name, unless the run has several methods of that name: the libraries
 * each have a {@code System.SR}, and the instantiations of a generic method look alike.
 */
final class MethodIds {
    /** The definitions of one name by module; a null value stands for several in that module. */
    private record Namesakes(Map<String, @Nullable Definition> byModule) {
        boolean areOne() {
            return byModule.size() == 1 && !byModule.containsValue(null);
        }
    }

    private final IlSizes sizes;
    private final RowSink sink;
    private final LongHashSet emitted = new LongHashSet(1024);
    private final Map<MethodName, Namesakes> namesakes = new HashMap<>();

    MethodIds(IlSizes sizes, RowSink sink) {
        this.sizes = sizes;
        this.sink = sink;
    }

    long of(Root root) {
        MethodName name = root.name();
        Definition definition = root.definition();
        if (root.instance() > 0 && name.instances > 1) {
            return emit(name.method.id("#" + root.instance()), name, definition, Identity.AMBIGUOUS);
        }
        return definition != null ? of(definition) : of(name, root.module());
    }

    long of(Definition definition) {
        MethodName name = definition.name;
        if (isUnique(name)) {
            return emit(name.id, name, definition, Identity.EXACT);
        }
        String module = definition.module.label();
        boolean isAloneInModule = namesakesOf(name).byModule.get(module) != null;
        return emit(
                name.method.id(isAloneInModule ? module : module + "#" + definition.token),
                name,
                definition,
                isAloneInModule && !definition.module.path.isEmpty() ? Identity.EXACT : Identity.AMBIGUOUS);
    }

    /** @param from the module that refers to it, if that is known: there a name means the module's own method */
    long of(MethodName name, @Nullable LoadedModule from) {
        if (isUnique(name)) {
            return emit(
                    name.id, name, name.definitions.isEmpty() ? name.listed : name.definitions.get(0), Identity.EXACT);
        }
        Definition own = from == null ? null : namesakesOf(name).byModule.get(from.label());
        return own != null ? of(own) : emit(name.id, name, null, Identity.AMBIGUOUS);
    }

    /** Whether the root's id means the same method in another run. */
    boolean isExact(Root root) {
        return !root.name().hasInstances()
                && (isUnique(root.name())
                        || namesakesOf(root.name()).byModule.get(root.module().label()) != null);
    }

    private boolean isUnique(MethodName name) {
        return name.definitions.size() < 2 || namesakesOf(name).areOne();
    }

    private Namesakes namesakesOf(MethodName name) {
        return namesakes.computeIfAbsent(name, unused -> {
            Map<String, @Nullable Definition> byModule = new HashMap<>();
            for (Definition definition : name.definitions) {
                String module = definition.module.label();
                Definition other = byModule.getOrDefault(module, definition);
                byModule.put(module, other != null && other.token == definition.token ? other : null);
            }
            return new Namesakes(byModule);
        });
    }

    private long emit(long id, MethodName name, @Nullable Definition definition, Identity identity) {
        if (emitted.add(id)) {
            MethodRow row =
                    name.method.toRow(id, name.hasInstances() ? Identity.AMBIGUOUS : identity, name.method.fullName());
            Match match = definition != null ? sizes.of(definition) : sizes.of(name, null);
            if (match.module() != null) {
                place(row, match.module(), match.token());
            }
            row.bytecodeBytes = match.ilBytes() == MethodDef.UNKNOWN ? null : match.ilBytes();
            row.isForceInline = match.isAggressiveInlining();
            if (definition != null) {
                place(row, definition.module, definition.token);
                row.bytecodeBytes = definition.rootBytes() == Definition.UNKNOWN
                        ? row.bytecodeBytes
                        : Integer.valueOf(definition.rootBytes());
            }
            sink.add(row);
        }
        return id;
    }

    private static void place(MethodRow row, LoadedModule module, int token) {
        row.module = module.path.isEmpty() ? null : module.fileName();
        row.token = token;
    }
}
