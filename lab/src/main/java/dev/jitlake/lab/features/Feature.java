package dev.jitlake.lab.features;

import java.util.Locale;

/**
 * A number that is known of a call site before it is decided; a yes is 1. Counts in the callee are of the part that
 * can be reached with the constants that this site passes.
 */
public enum Feature {
    INSTRUCTIONS("Bytecode instructions that the callee can reach with this site's constant arguments."),
    DEAD_INSTRUCTIONS("Those that it cannot reach."),
    BRANCHES("Conditional branches that no constant decides."),
    CONSTANT_BRANCHES("Branches on a constant whose value only the VM knows, such as a static final field."),
    SWITCHES("Switches that no constant decides."),
    SWITCH_CASES("Their distinct targets."),
    LOOPS("Loops."),
    CALLS("Calls, less those of intrinsics."),
    VIRTUAL_CALLS("The virtual and interface calls among them."),
    DYNAMIC_CALLS("The `invokedynamic` calls among them."),
    THROWING_CALLS("Those among them after which the callee can only throw."),
    CALL_ARGS("Their arguments, receivers included."),
    INTRINSIC_CALLS("Calls of methods that the JDK marks as intrinsics."),
    ARRAY_INTRINSIC_CALLS("Those among them that copy or scan an array."),
    ALLOCATIONS("Objects and arrays allocated."),
    ARRAY_ALLOCATIONS("The arrays among them."),
    THROWING_ALLOCATIONS("Those among them after which the callee can only throw."),
    THROWS("Throws."),
    RETURNS("Returns."),
    CONSTANT_RETURNS("Returns of a constant."),
    NON_NULL_RETURNS("Returns of a reference that is not null."),
    FIELD_LOADS("Loads of instance fields."),
    FIELD_STORES("Stores to fields."),
    STATIC_LOADS("Loads of static fields that are not final."),
    REFERENCE_STORES("Stores of references to fields and arrays, which need GC barriers, less the next two kinds."),
    FRESH_REFERENCE_STORES(
            "Stores of references to an object that the tree allocated, before any call: they need none."),
    NULL_STORES("Stores of null."),
    ARRAY_ACCESSES("Loads and stores of array elements, each with a range check."),
    ARRAY_STORE_CHECKS("Stores to arrays of references, each with a check of the type."),
    NULL_CHECKS("Distinct references that are used and may be null."),
    TYPE_CHECKS("`checkcast` and `instanceof`."),
    DIVISIONS("Integer divisions and remainders."),
    ARITHMETIC("Other arithmetic, conversions and comparisons of values that are not constant."),
    LOCKS("Locks taken, that of a synchronized callee included."),
    HANDLERS("Exception handlers."),
    IS_STATIC("The callee is static."),
    IS_CONSTRUCTOR("The callee is a constructor."),
    RETURNS_VALUE("The callee returns a value."),
    RETURNS_REFERENCE("The callee returns a reference."),
    ARG_COUNT("Arguments, the receiver included."),
    CONSTANT_ARGS("Arguments that are constant, also by way of the inlines above."),
    FRESH_ARGS("Arguments that the tree allocated."),
    DYING_ARGS(
            "Arguments that the tree allocated and that nothing stores, returns or passes on from here on, so that they may not escape."),
    FREED_STORES(
            "Stores of references to a new object that only this call parts from its allocation; 0 if the callee calls."),
    FREED_CHECKS("Null checks after the site, of its result or arguments, that the callee makes needless."),
    IS_VIRTUAL("The instruction is a virtual or interface call."),
    IS_INTERFACE("It is an interface call."),
    RESULT_UNUSED("The caller drops the result."),
    RESULT_TESTED("The caller branches on the result at once."),
    RESULT_CAST("The caller casts the result at once."),
    RESULT_RETURNED("The caller returns at once."),
    IN_LOOP("Loops around the site, in all the methods above it."),
    IN_TRY("Handlers that cover the site, in all the methods above it; a synchronized method counts as one."),
    BEFORE_THROW("After the site, one of the methods above it can only throw."),
    LIVE_VALUES("Values that the methods above it still need after the call."),
    CALLS_AFTER("Calls that stand after the site in the methods above it."),
    CALLS_BEFORE("Earlier sites of the compile that stayed calls."),
    INLINES_BEFORE("Earlier inlines of the compile."),
    SAME_CALLEE_BEFORE("Those of the same callee."),
    CALLEE_COUNT("Profiled invocations of the callee, from all its callers.");

    private final String meaning;

    Feature(String meaning) {
        this.meaning = meaning;
    }

    public String column() {
        return name().toLowerCase(Locale.ROOT);
    }

    public String meaning() {
        return meaning;
    }
}
