package dev.jitlake.ingest.dotnet.nettrace;

import static java.util.Objects.requireNonNull;

import com.carrotsearch.hppc.LongHashSet;
import dev.jitlake.ingest.dotnet.events.Definition;
import dev.jitlake.ingest.dotnet.events.LoadedModule;
import dev.jitlake.ingest.dotnet.events.MethodName;
import dev.jitlake.ingest.dotnet.events.Root;
import dev.jitlake.ingest.dotnet.metadata.MethodDef;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.MethodRow;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives methods their ids, and emits each one's row when it is first asked for. An id hashes the name and the module,
 * since the libraries each have a {@code System.SR} and every program a {@code Program}. A refusal names no module, and
 * without metadata nothing else may. So the module is left out where the name implies it, as {@code
 * System.Linq.Enumerable} does System.Linq.dll, and for the core library.
 */
final class MethodIds {
    /** What one module has of a name. */
    private static final class Namesake {
        final LoadedModule module;

        @Nullable
        Definition definition;

        /** Generic overloads that differ in their number of type parameters look alike. */
        boolean hasOverloads;

        long id;

        Namesake(LoadedModule module) {
            this.module = module;
        }
    }

    private static final Comparator<Namesake> MOST_IMPLIED_LAST = Comparator.comparing(
                    (Namesake own) -> own.module.isCoreLibrary())
            .thenComparingInt(own -> own.module.label().length());

    private final IlSizes sizes;
    private final ForcedMethods forced;
    private final RowSink sink;
    private final LongHashSet emitted = new LongHashSet(1024);

    /** By the index of the name, and then by the module's label. */
    private final List<@Nullable Map<String, Namesake>> namesakes;

    /** By the same index: the id of a name that means one method wherever it stands, once its row is out. */
    private final @Nullable Long[] settled;

    MethodIds(int names, IlSizes sizes, ForcedMethods forced, RowSink sink) {
        this.namesakes = new ArrayList<>(Collections.nCopies(names, null));
        this.settled = new Long[names];
        this.sizes = sizes;
        this.forced = forced;
        this.sink = sink;
    }

    long of(Root root) {
        MethodName name = root.name();
        Definition definition = root.definition();
        if (name.isGeneric && isExact(root)) {
            return emit(name.method.id(root.module().label() + " forced"), name, null, definition, Identity.EXACT);
        } else if (root.instance() > 0 && name.instances > 1) {
            return emit(name.method.id("#" + root.instance()), name, null, definition, Identity.AMBIGUOUS);
        }
        return definition != null ? of(definition) : of(name, root.module());
    }

    Long of(Definition definition) {
        MethodName name = definition.name;
        Long known = settled[name.index];
        if (known != null) {
            return known;
        }
        String module = definition.module.label();
        return requireNonNull(namesakesOf(name).get(module)).hasOverloads
                ? emit(name.method.id(module + "#" + definition.token), name, null, definition, Identity.AMBIGUOUS)
                : of(name, definition.module);
    }

    /** @param from the module that refers to it, if that is known: there a name means the module's own method */
    Long of(MethodName name, @Nullable LoadedModule from) {
        Long known = settled[name.index];
        if (known != null) {
            return known;
        }
        Map<String, Namesake> all = namesakesOf(name);
        Long id = resolve(name, from, all);
        if (all.isEmpty() || (all.size() == 1 && !all.values().iterator().next().hasOverloads)) {
            settled[name.index] = id;
        }
        return id;
    }

    private long resolve(MethodName name, @Nullable LoadedModule from, Map<String, Namesake> all) {
        if (all.isEmpty()) {
            return emit(name.id, name, null, null, name.hasInstances() ? Identity.AMBIGUOUS : Identity.EXACT);
        }
        Namesake meant = all.size() == 1 ? all.values().iterator().next() : from == null ? null : all.get(from.label());
        if (meant == null || meant.hasOverloads) {
            return emit(name.method.id("?"), name, null, null, Identity.AMBIGUOUS);
        }
        boolean isExact = !name.hasInstances() && (all.size() == 1 || !meant.module.path.isEmpty());
        return emit(meant.id, name, meant.module, meant.definition, isExact ? Identity.EXACT : Identity.AMBIGUOUS);
    }

    /** Whether the root's id means the same method in another run. */
    boolean isExact(Root root) {
        Namesake own = namesakesOf(root.name()).get(root.module().label());
        return (!root.name().hasInstances() || forced.isChosen(root)) && own != null && !own.hasOverloads;
    }

    private Map<String, Namesake> namesakesOf(MethodName name) {
        Map<String, Namesake> all = namesakes.get(name.index);
        if (all == null) {
            all = find(name);
            namesakes.set(name.index, all);
        }
        return all;
    }

    private Map<String, Namesake> find(MethodName name) {
        Map<String, Namesake> all = new HashMap<>(2);
        name.definitions.forEach(definition -> add(definition, all));
        name.listed.forEach(definition -> add(definition, all));
        for (Match match : sizes.matchesOf(name)) {
            LoadedModule module = requireNonNull(match.module());
            all.computeIfAbsent(module.label(), unused -> new Namesake(module));
        }
        Namesake implied = null;
        for (Namesake own : all.values()) {
            boolean isImplied = own.module.path.isEmpty() ? all.size() == 1 : own.module.isImpliedBy(name.definedType);
            if (isImplied && (implied == null || MOST_IMPLIED_LAST.compare(own, implied) > 0)) {
                implied = own;
            }
        }
        for (Namesake own : all.values()) {
            own.id = own.equals(implied) ? name.id : name.method.id(own.module.label());
        }
        return all;
    }

    private static void add(Definition definition, Map<String, Namesake> all) {
        Namesake own = all.computeIfAbsent(definition.module.label(), unused -> new Namesake(definition.module));
        if (own.definition == null) {
            own.definition = definition;
        } else if (definition.index != Definition.NONE) {
            own.hasOverloads |= own.definition.token != definition.token;
        }
    }

    private long emit(
            long id,
            MethodName name,
            @Nullable LoadedModule module,
            @Nullable Definition definition,
            Identity identity) {
        if (emitted.add(id)) {
            MethodRow row = name.method.toRow(id, identity, null);
            Match match = definition != null ? sizes.of(definition) : sizes.of(name, module);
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
