package dev.jitlake.ingest.graal;

import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Finds the descriptors that Graal leaves out, which a {@code method_id} and so a {@code site_id} needs. The name alone
 * may not do: {@code StringBuilder.append(int)} is also two bridge methods. But a call has one descriptor, whatever its
 * receiver, and C1's trees or JFR's events have usually shown that call. A method that stays in doubt is
 * {@code name_only}.
 */
final class KnownMethods {
    private record Place(@Nullable RunMethod caller, int offset) {}

    /** The callees that some trees have at each call. */
    static final class Calls {
        private final Map<Place, Set<JvmMethod>> callees = new HashMap<>();

        void addAll(@Nullable InlineTree tree) {
            for (CallSite site : tree == null ? List.<CallSite>of() : tree.sites) {
                if (site.caller != null && site.callee != null && site.offset != CallSite.UNKNOWN) {
                    callees.computeIfAbsent(new Place(site.caller, site.offset), unused -> new HashSet<>(2))
                            .add(site.callee.name);
                }
            }
        }

        private List<JvmMethod> like(PrintedMethod printed, Place place) {
            return callees.getOrDefault(place, Set.of()).stream()
                    .filter(printed::hasSignatureOf)
                    .toList();
        }
    }

    private final RunMethods methods;
    private final Calls ofRun;
    private final ClassFiles.Sizes classFiles;
    private final Map<String, List<JvmMethod>> byFullName = new HashMap<>();
    private final Map<PrintedMethod, RunMethod> found = new HashMap<>();

    KnownMethods(RunMethods methods, Calls ofRun, ClassFiles.Sizes classFiles) {
        this.methods = methods;
        this.ofRun = ofRun;
        this.classFiles = classFiles;
        for (RunMethod method : methods.all()) {
            byFullName
                    .computeIfAbsent(method.name.fullName(), unused -> new ArrayList<>(1))
                    .add(method.name);
        }
    }

    /** @param ofCompile these come first, as they tell which of the generated classes of one name it was */
    RunMethod calledAt(PrintedMethod printed, @Nullable RunMethod caller, int offset, Calls ofCompile) {
        for (Calls calls : List.of(ofCompile, ofRun)) {
            List<JvmMethod> alike = calls.like(printed, new Place(caller, offset));
            List<JvmMethod> same = alike.stream().filter(printed::hasTypeOf).toList();
            if (same.stream().mapToLong(JvmMethod::id).distinct().count() == 1) {
                return methods.of(same.get(0));
            } else if (alike.stream().map(JvmMethod::descriptor).distinct().count() == 1) {
                JvmType type = same.isEmpty()
                        ? printed.type()
                        : JvmType.of(same.get(0).type().stable());
                return methods.of(
                        JvmMethod.of(type, printed.name(), alike.get(0).descriptor()));
            }
        }
        return named(printed);
    }

    /** The only method of this name and these parameters in the run's other files and its class files. */
    RunMethod named(PrintedMethod printed) {
        return found.computeIfAbsent(printed, unused -> {
            JvmType type = printed.type();
            List<String> descriptors = Stream.concat(
                            byFullName.getOrDefault(type.stable() + "::" + printed.name(), List.of()).stream()
                                    .map(JvmMethod::descriptor),
                            classFiles.descriptors(type, printed.name()).stream())
                    .distinct()
                    .filter(printed::hasParametersOf)
                    .toList();
            return methods.of(
                    descriptors.size() == 1
                            ? JvmMethod.of(type, printed.name(), descriptors.get(0))
                            : JvmMethod.ofParameters(type, printed.name(), printed.parameters()));
        });
    }
}
