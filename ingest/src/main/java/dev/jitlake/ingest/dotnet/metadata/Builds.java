package dev.jitlake.ingest.dotnet.metadata;

import java.util.List;

/** The builds of modules that one trace was given. */
@FunctionalInterface
public interface Builds {
    List<Build> named(String fileName);
}
