package dev.jitlake.lab.features;

import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.lab.features.Classes.Body;
import dev.jitlake.lab.replay.Site;
import dev.jitlake.lab.replay.Tree;
import dev.jitlake.lab.vm.LiveVm;
import dev.jitlake.lab.vm.Root;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;

/** Describes the call sites of one VM's compiles, whatever was decided there. */
public final class SiteFeatures {
    private final Classes classes = new Classes();
    private final FactInterpreter interpreter = new FactInterpreter(classes);

    /**
     * What is known of a site.
     *
     * @param isForceInline the callee has the JDK's {@code @ForceInline}; null if neither its class file nor the log says
     * @param values by {@link Feature#column}, without those that are unknown
     */
    public record Description(@Nullable Boolean isForceInline, Map<String, Double> values) {}

    /** A method in a tree, with what it was passed. */
    private record Inlined(Body body, Flow flow, @Nullable Call call) {}

    /** Describes the wanted sites of a root's tree, by ordinal. Fetching a class file runs Java code in the VM. */
    public Map<Integer, Description> of(LiveVm vm, Root root, Tree tree, Predicate<Site> wanted)
            throws InterruptedException, ShardFailure {
        return of(
                name -> {
                    try {
                        return vm.classFile(root, name);
                    } catch (InterruptedException | ShardFailure e) {
                        // ASM's callbacks stand between here and the caller, who is told of both.
                        return ExceptionUtils.rethrow(e);
                    }
                },
                tree,
                wanted);
    }

    /** @param classFiles gives the class file for a name with dots, or null */
    Map<Integer, Description> of(Function<String, byte @Nullable []> classFiles, Tree tree, Predicate<Site> wanted) {
        classes.fetchFrom(classFiles);
        Map<Integer, Description> descriptions = new LinkedHashMap<>();
        Map<Integer, @Nullable Inlined> methods = new HashMap<>();
        Map<Long, Long> copies = new HashMap<>();
        long calls = 0;
        long inlines = 0;
        for (Site site : tree.sites()) {
            long callee = site.callee() == null ? 0 : site.callee().id();
            if (wanted.test(site)) {
                Map<Feature, Long> features = new EnumMap<>(Feature.class);
                features.put(Feature.CALLS_BEFORE, calls);
                features.put(Feature.INLINES_BEFORE, inlines);
                features.put(Feature.SAME_CALLEE_BEFORE, copies.getOrDefault(callee, 0L));
                descriptions.put(site.ordinal(), describe(site, tree, methods, features));
            }
            calls += site.isCall() ? 1 : 0;
            if (site.isInlined()) {
                inlines++;
                copies.merge(callee, 1L, Long::sum);
            }
        }
        return descriptions;
    }

    private Description describe(
            Site site, Tree tree, Map<Integer, @Nullable Inlined> methods, Map<Feature, Long> features) {
        Inlined callee = method(site, tree, methods);
        Call call = call(site, tree, methods);
        if (callee != null) {
            features.putAll(CalleeCounts.of(callee.flow, classes));
        }
        if (call != null) {
            features.putAll(call.features(callee == null ? null : callee.flow));
        }
        if (site.calleeCount() != null) {
            features.put(Feature.CALLEE_COUNT, site.calleeCount());
        }
        Map<String, Double> values = new LinkedHashMap<>();
        features.forEach((feature, value) -> values.put(feature.column(), value.doubleValue()));
        return new Description(isForceInline(site), values);
    }

    private @Nullable Boolean isForceInline(Site site) {
        if ("force inline by annotation".equals(site.reason())) {
            return true;
        }
        Body body = classes.body(site.callee());
        if (body != null) {
            return Classes.isMarked(body.method(), "ForceInline");
        }
        // Both compilers look at the annotation before they accept a callee for a reason of their own.
        return ("inline".equals(site.reason()) || "inline (hot)".equals(site.reason())) ? false : null;
    }

    /** The callee of a site, or for null the root. */
    private @Nullable Inlined method(@Nullable Site site, Tree tree, Map<Integer, @Nullable Inlined> methods) {
        int ordinal = site == null ? 0 : site.ordinal();
        if (!methods.containsKey(ordinal)) {
            methods.put(
                    ordinal,
                    site == null
                            ? enter(tree.root(), null, true)
                            : enter(site.callee(), call(site, tree, methods), false));
        }
        return methods.get(ordinal);
    }

    private @Nullable Call call(Site site, Tree tree, Map<Integer, @Nullable Inlined> methods) {
        Inlined caller = site.depth() == 0 ? null : method(site.parent(), tree, methods);
        AbstractInsnNode instruction =
                caller == null ? null : caller.body.byOffset().get(site.offset());
        // An agent may have changed the class as it was loaded.
        if (caller == null
                || instruction == null
                || !Operands.isCall(instruction)
                || !caller.flow.isReached(instruction)) {
            return null;
        }
        return new Call(caller.flow, instruction, caller.call);
    }

    private @Nullable Inlined enter(@Nullable JvmMethod name, @Nullable Call call, boolean isRoot) {
        Body body = classes.body(name);
        if (body == null || body.byOffset().isEmpty()) {
            return null;
        }
        // A method handle reaches its target with other arguments than the instruction has.
        List<Fact> parameters = (call != null
                        && call.instruction() instanceof MethodInsnNode named
                        && named.name.equals(body.method().name)
                        && named.desc.equals(body.method().desc))
                ? call.parameters()
                : anyParameters(body.method(), isRoot);
        try {
            return new Inlined(body, new Flow(body.method(), parameters, interpreter), call);
        } catch (AnalyzerException e) {
            return null;
        }
    }

    private static List<Fact> anyParameters(MethodNode method, boolean isRoot) {
        List<Fact> parameters = new ArrayList<>();
        if ((method.access & Opcodes.ACC_STATIC) == 0) {
            parameters.add(new Fact(1, null, true, !isRoot && method.name.equals("<init>"), 0));
        }
        for (Type type : Type.getArgumentTypes(method.desc)) {
            parameters.add(Fact.varying(type.getSize(), parameters.size()));
        }
        return parameters;
    }
}
