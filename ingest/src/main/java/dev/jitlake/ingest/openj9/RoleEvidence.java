package dev.jitlake.ingest.openj9;

import com.carrotsearch.hppc.LongHashSet;
import java.util.EnumSet;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells a JITServer from its clients. The server's log repeats their compilations, in lines of the same form. */
final class RoleEvidence {
    private static final String READY = "JITServer is ready to accept incoming requests";
    private static final Pattern OF_SERVER = Pattern.compile("Server Mode|has successfully compiled|Server received"
            + "|A new client|clientSessionData|Number of clients|Started JITServer listener");
    private static final Pattern OF_CLIENT =
            Pattern.compile("Client Mode|Client sending|Client successfully loaded|Connected to a server");

    /** A script that starts both sides may put the notices of both on one console. */
    private final Set<Role> byNotices = EnumSet.noneOf(Role.class);

    private final Set<Role> byFigures = EnumSet.noneOf(Role.class);

    /** A JVM's queue weight includes the method at hand, but a server gives its requests no weight. */
    private final LongHashSet weightless = new LongHashSet();

    private final LongHashSet remote = new LongHashSet();
    private boolean hasWeighted;

    /** Takes a line if it is a notice of JITServer's. */
    boolean add(String text) {
        if (!text.startsWith("#JITServer:") && !text.startsWith("#JITaaS:") && !text.equals(READY)) {
            return false;
        } else if (text.equals(READY) || OF_SERVER.matcher(text).find()) {
            byNotices.add(Role.SERVER);
        } else if (OF_CLIENT.matcher(text).find()) {
            byNotices.add(Role.CLIENT);
        }
        return true;
    }

    void add(CompileLine line) {
        Tokens tokens = line.tokens();
        if (tokens.isRemote) {
            byFigures.add(Role.CLIENT);
            saw(line, remote, weightless);
        } else if (tokens.isServed || (line.level() != null && line.level().isCacheHit())) {
            byFigures.add(Role.SERVER);
        } else if (line.isCounted()) {
            boolean isWeightless = Objects.equals(tokens.integer("QW="), 0);
            hasWeighted |= !isWeightless;
            if (isWeightless) {
                saw(line, weightless, remote);
            }
        }
    }

    /** On a shared console, a compilation that stands there both without weight and as remote shows the server. */
    private void saw(CompileLine line, LongHashSet own, LongHashSet ofOtherSide) {
        long compilation = (long) line.method().hashCode() << 32 ^ Objects.hashCode(line.level());
        own.add(compilation);
        if (ofOtherSide.contains(compilation)) {
            byFigures.add(Role.SERVER);
        }
    }

    /** No role for a JVM that compiles by itself, and both if the text has figures of both sides. */
    Set<Role> roles(@Nullable Role ofStatistics) {
        Set<Role> roles = EnumSet.copyOf(byFigures);
        if (ofStatistics != null) {
            roles.add(ofStatistics);
        }
        if (!weightless.isEmpty()
                && (byNotices.contains(Role.SERVER) || (!hasWeighted && byNotices.isEmpty() && roles.isEmpty()))) {
            roles.add(Role.SERVER);
        }
        if (roles.isEmpty() && !byNotices.isEmpty()) {
            roles.add(byNotices.contains(Role.CLIENT) ? Role.CLIENT : Role.SERVER);
        }
        return roles;
    }
}
