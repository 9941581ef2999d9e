package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.events.Definition;
import dev.jitlake.ingest.dotnet.events.LoadedModule;
import dev.jitlake.ingest.dotnet.events.MethodName;
import dev.jitlake.ingest.dotnet.events.Root;
import dev.jitlake.ingest.dotnet.events.Symbols;
import dev.jitlake.ingest.dotnet.metadata.Build;
import dev.jitlake.ingest.dotnet.metadata.Flow;
import dev.jitlake.ingest.dotnet.metadata.MethodDef;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Finds methods in the metadata of the run's modules: by token where the trace has one, else by name and signature. */
final class IlSizes {
    private final Map<LoadedModule, List<Build>> builds;
    private final Map<String, List<LoadedModule>> modulesByType = new HashMap<>();

    // By the indexes of the symbols, and filled as they are asked for.
    private final @Nullable Match[] byDefinition;
    private final @Nullable Candidates[] byName;

    private record Candidates(List<Match> all, Match common) {}

    /** @param builds for each module, those that {@link BuildCheck} has accepted */
    IlSizes(Symbols symbols, Map<LoadedModule, List<Build>> builds) {
        this.builds = builds;
        this.byDefinition = new Match[symbols.definitions.size()];
        this.byName = new Candidates[symbols.names.size()];
    }

    Match of(Definition definition) {
        Match match = definition.index == Definition.NONE ? null : byDefinition[definition.index];
        if (match == null) {
            List<Match> found = new ArrayList<>(1);
            for (Build build : builds.getOrDefault(definition.module, List.of())) {
                MethodDef method = build.methods().method(definition.token);
                if (method != null && BuildCheck.isNamed(method, definition.name)) {
                    found.add(Match.of(definition.module, method, build.kind().byToken));
                }
            }
            // A dynamic assembly's instantiation can be reported under that assembly, with a token of another.
            match = found.isEmpty() ? of(definition.name, definition.module) : Match.common(found);
            if (definition.index != Definition.NONE) {
                byDefinition[definition.index] = match;
            }
        }
        return match;
    }

    @Nullable
    Flow flowOf(Root root) {
        Definition definition = root.definition();
        if (definition == null) {
            return null;
        }
        Match match = of(definition);
        if (match.ilBytes() == MethodDef.UNKNOWN || match.ilBytes() == definition.rootBytes()) {
            return match.flow();
        }
        // The runtime puts a few instructions of its own in place of some of the core library's methods.
        return definition.module.isCoreLibrary() ? Flow.STRAIGHT : null;
    }

    /** @param from the module that refers to it, if that is known: there a name means the module's own method */
    Match of(MethodName name, @Nullable LoadedModule from) {
        Candidates candidates = candidatesOf(name);
        if (from == null || candidates.all.size() < 2) {
            return candidates.common;
        }
        List<Match> own = new ArrayList<>(candidates.all);
        own.removeIf(match -> !from.equals(match.module()));
        return own.isEmpty() ? candidates.common : Match.common(own);
    }

    /** The methods of this name and signature, each with its module. */
    List<Match> matchesOf(MethodName name) {
        return candidatesOf(name).all;
    }

    private Candidates candidatesOf(MethodName name) {
        Candidates candidates = byName[name.index];
        if (candidates == null) {
            List<Match> all = search(name);
            candidates = new Candidates(all, Match.common(all));
            byName[name.index] = candidates;
        }
        return candidates;
    }

    private List<Match> search(MethodName name) {
        List<Match> found = new ArrayList<>(1);
        String type = name.definedType;
        for (LoadedModule module : modulesByType.computeIfAbsent(type, this::modulesWith)) {
            for (Build build : builds.getOrDefault(module, List.of())) {
                List<MethodDef> overloads = build.methods().methodsOf(type, name.method.name());
                if (!overloads.isEmpty() && choose(name, module, build, overloads, found)) {
                    break;
                }
            }
        }
        for (Definition definition : name.definitions) {
            if (!found.isEmpty() && !hasOneOf(definition.module, found)) {
                // The trace shows a namesake that the metadata at hand lacks.
                found.add(new Match(definition.module, definition.token, MethodDef.UNKNOWN, null, false, null, ""));
                break;
            }
        }
        return found;
    }

    private List<LoadedModule> modulesWith(String type) {
        List<LoadedModule> modules = new ArrayList<>(1);
        builds.forEach((module, ofModule) -> {
            for (Build build : ofModule) {
                if (build.methods().hasType(type)) {
                    modules.add(module);
                    break;
                }
            }
        });
        return modules;
    }

    private static boolean hasOneOf(LoadedModule module, List<Match> matches) {
        for (Match match : matches) {
            if (module.equals(match.module())) {
                return true;
            }
        }
        return false;
    }

    /** Adds the overloads that fit the name. Returns whether the build could tell them apart by signature. */
    private static boolean choose(
            MethodName name, LoadedModule module, Build build, List<MethodDef> overloads, List<Match> found) {
        List<MethodDef> unspelled = new ArrayList<>();
        int before = found.size();
        for (MethodDef method : overloads) {
            String signature = build.methods().signature(method);
            if (name.signature.equals(signature)) {
                found.add(Match.of(module, method, build.kind().bySignature));
            } else if (signature == null
                    && (method.parameters() == MethodDef.UNKNOWN || method.parameters() == name.parameters())) {
                unspelled.add(method);
            }
        }
        if (found.size() > before) {
            return true;
        }
        for (MethodDef method : unspelled) {
            // Generic overloads that differ in their number of type parameters have one signature text.
            if (!name.isGeneric
                    && name.definitions.stream()
                            .anyMatch(seen -> seen.token == method.token() && seen.module.equals(module))) {
                // Elsewhere in the trace this signature came with its token.
                found.add(Match.of(module, method, build.kind().bySignature));
            }
        }
        // In a table of only some methods, the one overload that is there need not be the one that is meant.
        if (found.size() == before && build.methods().isComplete()) {
            unspelled.forEach(method -> found.add(Match.of(module, method, build.kind().byName)));
        }
        return false;
    }
}
