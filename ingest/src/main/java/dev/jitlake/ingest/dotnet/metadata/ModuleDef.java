package dev.jitlake.ingest.dotnet.metadata;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The methods of one build of one module. Threads may share it. */
public interface ModuleDef {
    @Nullable
    MethodDef method(int token);

    boolean hasType(String type);

    List<MethodDef> methodsOf(String type, String name);

    /** The signature as events spell it, if it is known. */
    @Nullable
    String signature(MethodDef method);

    /** Whether every method of the module is here, so that one that is not found does not exist. */
    boolean isComplete();

    /** The ids of the build's symbol files, in hexadecimal; a trace gives one for each module. */
    List<String> buildIds();
}
