package dev.jitlake.jobs.whatif;

import dev.jitlake.jobs.result.Result.Line;
import java.util.Objects;
import java.util.regex.Pattern;

/** What the rules ask about a method. There is one object for each, so identity is equality. */
final class Method {
    static final int UNKNOWN = -1;

    /** For a callee that the trace does not name. */
    static final Method UNNAMED = new Method();

    private static final Pattern BOX =
            Pattern.compile("java\\.lang\\.(Boolean|Byte|Character|Short|Integer|Long|Float|Double)");

    final String holder;
    final int bytes;
    final int stackSlots;
    final boolean isExact;
    final boolean isConstructor;
    final boolean isLambdaForm;

    /** A constructor, a boxing method or one that returns an iterator, which C2 favours for escape analysis. */
    final boolean makesObject;

    /** The lake has no class hierarchy, so this is known from a refusal, or else guessed from the name. */
    final boolean isThrowable;

    final boolean wasRefusedForStack;

    /** An annotation or a directive forbids inlining it. */
    final boolean isBarred;

    Method(Line line) {
        String name = line.text("method_name");
        String signature = Objects.toString(line.get("signature"), "");
        holder = line.text("holder").intern();
        bytes = line.has("bytecode_bytes") ? (int) line.integer("bytecode_bytes") : UNKNOWN;
        stackSlots = line.has("stack_slots") ? (int) line.integer("stack_slots") : UNKNOWN;
        isExact = line.isTrue("is_exact");
        isConstructor = name.equals("<init>");
        isLambdaForm = holder.startsWith("java.lang.invoke.LambdaForm$")
                || (holder.startsWith("java.lang.invoke.") && holder.endsWith("$Holder"));
        makesObject = isConstructor
                || signature.endsWith("Iterator;")
                || (name.equals("valueOf")
                        && signature.indexOf(')') == 2
                        && BOX.matcher(holder).matches());
        isThrowable = line.isTrue("is_throwable")
                || holder.endsWith("Exception")
                || holder.endsWith("Error")
                || holder.endsWith("Throwable");
        wasRefusedForStack = line.isTrue("too_much_stack");
        isBarred = line.isTrue("is_barred");
    }

    private Method() {
        holder = "";
        bytes = UNKNOWN;
        stackSlots = UNKNOWN;
        isExact = false;
        isConstructor = false;
        isLambdaForm = false;
        makesObject = false;
        isThrowable = false;
        wasRefusedForStack = false;
        isBarred = false;
    }
}
