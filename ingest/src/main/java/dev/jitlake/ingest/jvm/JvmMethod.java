package dev.jitlake.ingest.jvm;

import dev.jitlake.ingest.plan.CompileKey;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.MethodRow;
import org.jspecify.annotations.Nullable;

/** A method's name in any trace. Runs and threads share one instance, and with it the texts of its row. */
public final class JvmMethod {
    /** One for all formats, so that a mixed corpus fills only one. */
    public static final DecodeCache<JvmMethod> DECODED = new DecodeCache<>(17);

    private final JvmType type;
    private final String name;
    private final String descriptor;
    private final Identity identity;
    private final long id;
    private final long stableId;
    private final long memberId;
    private final boolean isLinker;

    /** Made on first use; a race only makes them twice. */
    private @Nullable String fullName;

    private @Nullable String rawName;

    private JvmMethod(JvmType type, String name, String descriptor, Identity identity, @Nullable String rawName) {
        this.identity = identity;
        this.rawName = rawName;
        this.type = type;
        this.name = name;
        this.descriptor = descriptor;
        this.id = idUnder(type.name());
        this.stableId = type.hidden() ? idUnder(type.stable()) : id;
        this.memberId = memberId(name, descriptor);
        this.isLinker = type.name().equals("java.lang.invoke.MethodHandle")
                && (name.startsWith("linkTo") || name.equals("invokeBasic"));
    }

    public static JvmMethod of(JvmType type, String name, String descriptor) {
        Identity identity = type.hidden() ? Identity.AMBIGUOUS : Identity.EXACT;
        return new JvmMethod(type, JvmType.shared(name), JvmType.shared(descriptor), identity, null);
    }

    /** A method of a text. Its bytecode length takes the place of the descriptor in telling overloads apart. */
    public static JvmMethod ofName(JvmType type, String name, int bytes) {
        return new JvmMethod(type, name, Integer.toString(bytes), Identity.NAME_ONLY, type.raw() + "::" + name);
    }

    /** A method of which Graal's log gives only the simple names of the parameters, in brackets. */
    public static JvmMethod ofParameters(JvmType type, String name, String parameters) {
        return new JvmMethod(type, name, parameters, Identity.NAME_ONLY, type.raw() + "." + name + parameters);
    }

    /** This method, under the same id, in the spelling of another VM than HotSpot. */
    public JvmMethod spelledAs(String raw, Identity identityThere) {
        return new JvmMethod(type, name, descriptor, identityThere, raw);
    }

    /**
     * Parses the log's {@code holder name descriptor}, or returns null. Any of the three may hold spaces, so the
     * split between the first two is a guess; the id does not depend on it.
     */
    public static @Nullable JvmMethod parse(String text) {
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

    public JvmType type() {
        return type;
    }

    public String name() {
        return name;
    }

    public String descriptor() {
        return descriptor;
    }

    /** Its {@code full_name}. */
    public String fullName() {
        return String.join("::", type.stable(), name);
    }

    public Identity identity() {
        return identity;
    }

    /** Its {@code method_id}. */
    public long id() {
        return id;
    }

    /** What site paths use: the id, less what differs from run to run in a hidden class's name. */
    long stableId() {
        return stableId;
    }

    /** Tells it from the other methods of its class. */
    public long memberId() {
        return memberId;
    }

    public static long memberId(String name, String descriptor) {
        return Ids.method(name, descriptor);
    }

    /** Equal in the log and in a recording, also where that lacks the address of a hidden class. */
    public long idWithoutAddress() {
        return type.hidden() ? idUnder(type.withoutAddress()) : id;
    }

    /** The compile of this method, for a file's key. */
    public CompileKey.Mark mark(int compileId, long fromMs, long toMs) {
        return new CompileKey.Mark(compileId, type.digest(name), fromMs, toMs);
    }

    /** Whether this is one of the VM's stand-ins for the target of a method handle. */
    public boolean isLinker() {
        return isLinker;
    }

    MethodRow toRow() {
        String full = fullName;
        String raw = rawName;
        if (full == null || raw == null) {
            full = fullName();
            raw = raw != null ? raw : String.join(" ", type.raw(), name, descriptor);
            fullName = full;
            rawName = raw;
        }
        MethodRow row = new MethodRow(id, identity, name, full, raw);
        row.namespace = type.namespace();
        row.typeName = type.simpleName();
        row.signature = identity == Identity.NAME_ONLY ? null : descriptor;
        row.isHidden = type.hidden();
        return row;
    }

    private long idUnder(String typeName) {
        return Ids.method(String.join(" ", typeName, name), descriptor);
    }
}
