package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.jvm.Escapes;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of one text, each as one object. */
final class PrintedNames {
    /** The groups are holder and name. Their bounds keep the time for a line in proportion to its length. */
    static final String PATTERN = "([^\\s:][^:]{0,999}+)::([^:]{1,1000}?)";

    private final Map<PrintedMethod, PrintedMethod> methods = new HashMap<>();
    private final boolean mayBeTorn;

    PrintedNames(Form form) {
        mayBeTorn = form == Form.PRINTED;
    }

    /** Null for a printed name with a space: that is more often the program's output than part of the name. */
    @Nullable
    PrintedMethod of(String holder, String spelled, int bytes) {
        String name = spelled;
        if (mayBeTorn && (holder.indexOf(' ') >= 0 || name.indexOf(' ') >= 0)) {
            return null;
        } else if (name.indexOf('(') > 0 && holder.endsWith("MethodHandle")) {
            // The VM's stand-ins for a handle's target are printed with their types.
            name = name.substring(0, name.indexOf('('));
        }
        return methods.computeIfAbsent(new PrintedMethod(holder, Escapes.undo(name), bytes), same -> same);
    }
}
