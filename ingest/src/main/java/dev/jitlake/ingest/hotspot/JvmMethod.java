package dev.jitlake.ingest.hotspot;

import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.MethodRow;
import org.jspecify.annotations.Nullable;

/**
 * A method's name in any trace.
 *
 * @param id its {@code method_id}
 * @param stableId what site paths use: the id, less what differs from run to run in a hidden class's name
 */
record JvmMethod(JvmType type, String name, String descriptor, long id, long stableId) {
    static JvmMethod of(JvmType type, String name, String descriptor) {
        long id = id(type.name(), name, descriptor);
        return new JvmMethod(type, name, descriptor, id, type.hidden() ? id(type.stable(), name, descriptor) : id);
    }

    /**
     * Parses the log's {@code holder name descriptor}, or returns null. Any of the three may hold spaces, so the
     * split between the first two is a guess; the id does not depend on it.
     */
    static @Nullable JvmMethod parse(String text) {
        int descriptor = text.lastIndexOf(" (");
        while (descriptor > 0 && !isDescriptor(text, descriptor + 2)) {
            descriptor = text.lastIndexOf(" (", descriptor - 1);
        }
        int name = text.indexOf(' ', Math.max(text.lastIndexOf('.', descriptor), text.lastIndexOf('/', descriptor)));
        if (name <= 0 || name >= descriptor) {
            return null;
        }
        return of(
                JvmType.of(text.substring(0, name)),
                text.substring(name + 1, descriptor),
                text.substring(descriptor + 1));
    }

    private static boolean isDescriptor(String text, int from) {
        boolean closed = false;
        for (int i = from; i < text.length(); i++) {
            char c = text.charAt(i);
            if (c == ')' && !closed) {
                closed = true;
            } else if (c != '[') {
                i = c == 'L' ? text.indexOf(';', i) : "BCDFIJSZV".indexOf(c) < 0 ? -1 : i;
                if (i < 0 || closed) {
                    return i == text.length() - 1;
                }
            }
        }
        return false;
    }

    /** Equal in the log and in a recording, also where that lacks the address of a hidden class. */
    long idWithoutAddress() {
        return type.hidden() ? id(type.withoutAddress(), name, descriptor) : id;
    }

    /** Whether this is one of the VM's stand-ins for the target of a method handle. */
    boolean isLinker() {
        return (name.startsWith("linkTo") || name.equals("invokeBasic"))
                && type.name().equals("java.lang.invoke.MethodHandle");
    }

    MethodRow toRow() {
        String stable = type.stable();
        MethodRow row = new MethodRow(
                id,
                type.hidden() ? Identity.AMBIGUOUS : Identity.EXACT,
                name,
                stable + "::" + name,
                type.raw() + " " + name + " " + descriptor);
        int dot = stable.lastIndexOf('.');
        row.namespace = stable.substring(0, Math.max(dot, 0));
        row.typeName = stable.substring(dot + 1);
        row.signature = descriptor;
        row.isHidden = type.hidden();
        return row;
    }

    private static long id(String type, String name, String descriptor) {
        return Ids.method(type + " " + name, descriptor);
    }
}
