package dev.jitlake.ingest.dotnet.clr;

import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.MethodRow;
import org.jspecify.annotations.Nullable;

/**
 * A .NET method's name, and the id that follows from it.
 *
 * @param type {@code Namespace.Outer+Inner`1[System.Int32]}; empty if unknown
 * @param signature as the file spells it; in an event, {@code instance void  (int32)}
 */
public record ClrMethod(String type, String name, @Nullable String signature) {
    /** What RyuJIT says of a callee that it has once refused for good. */
    public static final String CACHED_REFUSAL = "noinline per IL/cached result";

    /** The id of the name alone. */
    public long id() {
        return Ids.method(type, name, signature == null ? "" : signature);
    }

    /** The id of one of several methods with this name. */
    public long id(String distinction) {
        return Ids.method(type, name, signature == null ? "" : signature, distinction);
    }

    /** The declaring type as its module defines it, without type arguments. An array type stays whole. */
    public String definedType() {
        int bracket = type.indexOf('[');
        boolean isArray = type.endsWith("[]") || type.endsWith(",]") || type.endsWith("[*]");
        return bracket < 0 || isArray ? type : type.substring(0, bracket);
    }

    /** Whether it is a stub or another method that was made at run time. */
    public boolean isDynamic() {
        return type.equals("dynamicClass")
                || type.equals("(dynamicClass)")
                || type.equals("DynamicClass")
                || type.equals("ILStubClass");
    }

    /** The part of a name that every listing and every trace spells alike: .NET 6 prints only the innermost type. */
    public String shortName() {
        String defined = definedType();
        int start = Math.max(defined.lastIndexOf('.'), defined.lastIndexOf('+')) + 1;
        return (isDynamic() ? "dynamicClass" : defined.substring(start)) + ':' + name;
    }

    public String fullName() {
        return type.isEmpty() ? name : type + "::" + name;
    }

    /**
     * A row with all that the name tells.
     *
     * @param rawName null if it is the full name
     */
    public MethodRow toRow(long id, Identity identity, @Nullable String rawName) {
        String fullName = fullName();
        MethodRow row = new MethodRow(id, identity, name, fullName, rawName != null ? rawName : fullName);
        row.signature = signature;
        row.isHidden = isDynamic();
        if (!type.isEmpty()) {
            String defined = definedType();
            int dot = defined.lastIndexOf('.', endOfNamespace(defined));
            row.namespace = dot < 0 ? "" : defined.substring(0, dot);
            row.typeName = defined.substring(dot + 1);
            if (defined.length() < type.length() && type.endsWith("]")) {
                row.instantiation = type.substring(defined.length() + 1, type.length() - 1);
            }
        }
        return row;
    }

    /** The names that compilers make up, and those of nested types, can hold dots. */
    private static int endOfNamespace(String type) {
        int end = 0;
        while (end < type.length() && "+<[".indexOf(type.charAt(end)) < 0) {
            end++;
        }
        return end;
    }
}
