package dev.jitlake.ingest.dotnet.events;

import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The events that are read. The runtime does not describe its own, so they are known by provider and id. */
public enum EventKind {
    JIT_STARTED(Provider.RUNTIME, 145),
    CODE_LOADED(Provider.RUNTIME, 143),
    CODE_ALLOCATED(Provider.RUNTIME, 146),
    INLINED(Provider.RUNTIME, 185),
    REFUSED(Provider.RUNTIME, 192),
    REFUSED_IN_ANSI(Provider.RUNTIME, 186),
    TAIL_CALL(Provider.RUNTIME, 188),
    TAIL_CALL_REFUSED(Provider.RUNTIME, 191),
    TAIL_CALL_REFUSED_IN_ANSI(Provider.RUNTIME, 189),
    METHOD_DETAILS(Provider.RUNTIME, 72),
    BACKGROUND_JIT_STARTED(Provider.RUNTIME, 283),
    BACKGROUND_JIT_STOPPED(Provider.RUNTIME, 284),
    TIERING_SETTINGS(Provider.RUNTIME, 280),
    PROFILE_LISTED(Provider.RUNTIME, 298),
    MODULE_LOADED(Provider.RUNTIME, 152),
    RUNTIME_STARTED(Provider.RUNTIME, 187),
    ALLOCATION_TICK(Provider.RUNTIME, 10),
    RICH_DEBUG_INFO(Provider.RUNTIME + "Private", 189),
    CODE_LISTED(Provider.RUNDOWN, 144),
    MODULE_LISTED(Provider.RUNDOWN, 154),
    RUNTIME_LISTED(Provider.RUNDOWN, 187),
    CPU_SAMPLE("Microsoft-DotNETCore-SampleProfiler", 0);

    private static final class Provider {
        static final String RUNTIME = "Microsoft-Windows-DotNETRuntime";
        static final String RUNDOWN = RUNTIME + "Rundown";
    }

    private final String provider;
    private final int id;

    EventKind(String provider, int id) {
        this.provider = provider;
        this.id = id;
    }

    /** The verdicts on calls, and the trees that they make. */
    public static Set<EventKind> decisions() {
        return EnumSet.of(
                INLINED,
                REFUSED,
                REFUSED_IN_ANSI,
                TAIL_CALL,
                TAIL_CALL_REFUSED,
                TAIL_CALL_REFUSED_IN_ANSI,
                RICH_DEBUG_INFO);
    }

    /** Null for an event that is not read. */
    public static @Nullable EventKind of(String provider, int id) {
        return Stream.of(values())
                .filter(kind -> kind.id == id && kind.provider.equals(provider))
                .findFirst()
                .orElse(null);
    }
}
