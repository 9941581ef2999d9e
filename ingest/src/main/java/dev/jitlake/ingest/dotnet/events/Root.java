package dev.jitlake.ingest.dotnet.events;

import org.jspecify.annotations.Nullable;

/**
 * A method with code of its own.
 *
 * @param definition null for a dynamic method, and for one that was not compiled in the run
 * @param instance from 1 among the instantiations or dynamic methods of its name; else 0
 */
public record Root(
        int index,
        MethodName name,
        LoadedModule module,
        @Nullable Definition definition,
        int instance) {}
