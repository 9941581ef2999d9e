package dev.jitlake.schemas;

import org.jspecify.annotations.Nullable;

/** A method that a run's other rows refer to. */
public final class MethodRow implements Row {
    @Meaning("Hash of the normalised name and signature. See `identity`.")
    @Encoded(Encoded.As.PLAIN)
    public final long methodId;

    @Meaning(
            "`exact`: the id is equal across runs, formats and runtime versions. `name_only` and `ambiguous`: it holds within the run only.")
    public final Identity identity;

    @Meaning("The .NET module. NULL on other runtimes or if unknown.")
    public @Nullable String module;

    @Meaning("The .NET metadata token. NULL on other runtimes or if unknown.")
    public @Nullable Integer token;

    @Meaning("Package or namespace; empty for the default one.")
    public @Nullable String namespace;

    @Meaning("The declaring type without its namespace.")
    public @Nullable String typeName;

    @Meaning("The method's own name.")
    public final String methodName;

    @Meaning("Parameter and return types, as the runtime spells them.")
    public @Nullable String signature;

    @Meaning("Type arguments of a .NET generic, where known.")
    public @Nullable String instantiation;

    @Meaning("`java.lang.String::hashCode`. Overloads share it, and a hidden class has no counter or address in it.")
    public final String fullName;

    @Meaning("The name as the trace gave it.")
    public final String rawName;

    @Meaning(
            "Bytecode or IL length. NULL if unknown, seen with two lengths in the run, abstract, or on .NET without IL.")
    public @Nullable Integer bytecodeBytes;

    @Meaning(
            "Operand stack plus locals, less parameters, from the class file. Kept only for a callee that C1's log refuses for its size or depth, and NULL without its class on the class path.")
    public @Nullable Integer stackSlots;

    @Meaning("Whether the method asks to be inlined. NULL if the trace does not show it.")
    public @Nullable Boolean isForceInline;

    @Meaning("True for a method of a hidden class (a lambda, a lambda form) or a dynamic method.")
    public boolean isHidden;

    @Meaning(
            "The source file that the class file names, such as `HashMap.java`. NULL without the class file that ran, and on .NET and OpenJ9.")
    public @Nullable String sourceFile;

    public MethodRow(long methodId, Identity identity, String methodName, String fullName, String rawName) {
        this.methodId = methodId;
        this.identity = identity;
        this.methodName = methodName;
        this.fullName = fullName;
        this.rawName = rawName;
    }
}
