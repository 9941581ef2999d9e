package dev.jitlake.ingest.dotnet.nettrace;

import static java.util.stream.Collectors.groupingBy;

import dev.jitlake.ingest.dotnet.events.Definition;
import dev.jitlake.ingest.dotnet.events.LoadedModule;
import dev.jitlake.ingest.dotnet.events.MethodName;
import dev.jitlake.ingest.dotnet.events.Symbols;
import dev.jitlake.ingest.dotnet.metadata.Build;
import dev.jitlake.ingest.dotnet.metadata.MethodDef;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * Chooses, among the tables and assemblies at hand, those of the builds that the traced process ran. The id of the
 * symbol file decides where both sides have one. Otherwise every token that the trace gives must have the same name
 * there, and every root the same IL size.
 */
final class BuildCheck {
    private static final int ROW_MASK = 0xFFFFFF;

    private enum Verdict {
        PROVED,
        POSSIBLE,
        REFUTED
    }

    private record Offer(LoadedModule module, Build build, Verdict verdict) {
        /** Modules that were deployed together, and described together, are of one release. */
        String release() {
            return build.origin() + "\0" + module.folder();
        }
    }

    /** In the order of loading; a module without any is left out. */
    final Map<LoadedModule, List<Build>> accepted = new LinkedHashMap<>();

    /** The file names of the modules for which there were only other builds. */
    final Set<String> mismatched = new TreeSet<>();

    /** @param builds by a module's file name */
    BuildCheck(Symbols symbols, Function<String, List<Build>> builds) {
        Map<LoadedModule, List<Definition>> evidence =
                symbols.definitions.stream().collect(groupingBy(definition -> definition.module));
        List<Offer> offers = new ArrayList<>();
        Set<String> refutedReleases = new HashSet<>();
        for (LoadedModule module : symbols.modules.all) {
            for (Build build : builds.apply(module.fileName())) {
                Offer offer = new Offer(module, build, judge(module, build, evidence.getOrDefault(module, List.of())));
                offers.add(offer);
                if (offer.verdict == Verdict.REFUTED) {
                    refutedReleases.add(offer.release());
                }
            }
        }
        offers.sort(Comparator.comparing(Offer::verdict));
        Set<LoadedModule> proved = new HashSet<>();
        for (Offer offer : offers) {
            if (offer.verdict == Verdict.PROVED) {
                proved.add(offer.module);
            } else if (proved.contains(offer.module) || refutedReleases.contains(offer.release())) {
                continue;
            }
            accepted.computeIfAbsent(offer.module, module -> new ArrayList<>()).add(offer.build);
        }
        for (Offer offer : offers) {
            if (!accepted.containsKey(offer.module)) {
                mismatched.add(offer.module.fileName());
            }
        }
    }

    private static Verdict judge(LoadedModule module, Build build, List<Definition> evidence) {
        List<String> ids = build.methods().buildIds();
        boolean hasIds = !module.buildId.isEmpty() && (!ids.isEmpty() || build.kind() == Build.Kind.ASSEMBLY);
        // A tool that rewrites IL may leave the id as it was.
        if ((hasIds && !ids.contains(module.buildId)) || !fits(module, build, evidence)) {
            return Verdict.REFUTED;
        }
        return hasIds ? Verdict.PROVED : Verdict.POSSIBLE;
    }

    private static boolean fits(LoadedModule module, Build build, List<Definition> evidence) {
        int roots = 0;
        int otherSizes = 0;
        for (Definition definition : evidence) {
            MethodDef method = build.methods().method(definition.token);
            if (method == null ? build.methods().isComplete() : !isNamed(method, definition.name)) {
                // An instantiation can be reported under the module of one of its type arguments, and what
                // the runtime makes up has no row.
                if (!definition.name.isInstantiation() && (definition.token & ROW_MASK) != 0) {
                    return false;
                }
            } else if (method != null && method.ilBytes() > 0 && definition.rootBytes() > 0) {
                roots++;
                otherSizes += method.ilBytes() == definition.rootBytes() ? 0 : 1;
            }
        }
        // The runtime puts IL of its own in place of a few of the core library's methods.
        return otherSizes <= (module.isCoreLibrary() ? 2 + roots / 100 : 0);
    }

    static boolean isNamed(MethodDef method, MethodName name) {
        return method.name().equals(name.method.name()) && method.type().equals(name.definedType);
    }
}
