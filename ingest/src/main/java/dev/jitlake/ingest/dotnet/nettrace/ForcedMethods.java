package dev.jitlake.ingest.dotnet.nettrace;

import dev.jitlake.ingest.dotnet.events.Definition;
import dev.jitlake.ingest.dotnet.events.LoadedModule;
import dev.jitlake.ingest.dotnet.events.Root;
import dev.jitlake.ingest.dotnet.events.Starts;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The roots that a bulk driver forced: one for each method of its modules. Code that ran may have needed further
 * instantiations of a generic method, and stubs. The runtime, the tracing and the driver itself run on the core library,
 * and what they had compiled there was not forced.
 */
final class ForcedMethods {
    /** The method of Driver.cs that asks for an instantiation. Other drivers ask for none. */
    private static final String ASKER = "Jitlake.Driver::PrepareInstantiation";

    /** The method of Driver.cs that is on the stack of all that it forces. */
    private static final String PREPARER = "Jitlake.Driver::Prepare";

    private static final Set<String> ENTRY_POINTS = Set.of("Prepare", "PrepareMethod", "GetFunctionPointer");

    private record Place(LoadedModule module, int token) {}

    private final List<String> modules;
    private final Map<Place, Root> instantiations = new HashMap<>();
    private final Set<Root> askedFor = new HashSet<>();
    private final Set<Root> begunOutsidePreparer = new HashSet<>();
    private boolean hasAsker;
    private boolean showsPreparer;

    ForcedMethods(List<String> modules) {
        this.modules = modules;
    }

    void add(Starts.Start start) {
        if (modules.isEmpty()) {
            return;
        }
        Root root = start.root();
        hasAsker |= isAsker(root);
        Place place = placeOf(root);
        if (place != null && root.module().isCoreLibrary()) {
            if (hasPreparer(start.frames())) {
                showsPreparer = true;
            } else {
                begunOutsidePreparer.add(root);
            }
        }
        if (place != null && root.name().isInstantiation()) {
            if (isAskedFor(start.frames())) {
                instantiations.put(place, root);
                askedFor.add(root);
            } else {
                // The driver gets no compilation of its own if this is the instantiation that it will ask for.
                instantiations.putIfAbsent(place, root);
            }
        }
    }

    private static boolean isAsker(Root frame) {
        return frame.name().method.fullName().equals(ASKER);
    }

    private static boolean hasPreparer(@Nullable Root[] frames) {
        return Arrays.stream(frames)
                .anyMatch(
                        frame -> frame != null && frame.name().method.fullName().equals(PREPARER));
    }

    /** Whether only the runtime's entry points stand between the root and the driver, and no static constructor. */
    private static boolean isAskedFor(@Nullable Root[] frames) {
        for (int i = 1; i < frames.length; i++) {
            Root frame = frames[i];
            if (frame == null || isAsker(frame)) {
                return frame != null;
            } else if (!frame.name().isDynamic
                    && !ENTRY_POINTS.contains(frame.name().method.name())) {
                return false;
            }
        }
        return false;
    }

    private @Nullable Place placeOf(Root root) {
        Definition definition = root.definition();
        return definition != null && modules.contains(root.module().fileName())
                ? new Place(root.module(), definition.token)
                : null;
    }

    /** Whether it is an instantiation of the driver's choice, which is the same in every run. */
    boolean isChosen(Root root) {
        return askedFor.contains(root) && contains(root);
    }

    boolean contains(Root root) {
        Place place = placeOf(root);
        return place != null
                && !(showsPreparer && begunOutsidePreparer.contains(root))
                && (!root.name().isInstantiation() || (hasAsker && root.equals(instantiations.get(place))));
    }
}
