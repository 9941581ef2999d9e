package dev.jitlake.ingest.plan;

import java.util.List;

/**
 * The little that lake format 1 kept of a trace. Where {@link #mayMatch} holds, the file is opened for its real key. Only
 * one that is gone or dropped is judged by this.
 */
final class FirstFormatKey extends MatchKey {
    private static final long serialVersionUID = 1;

    /** Containers share a pid, so it counts only between starts that a step of the clock could part. */
    private static final long CLOCK_STEP_MS = 600_000;

    private final String reader;
    private final long pid;

    FirstFormatKey(String reader, String role, long pid, long startMs, Prefixes prefixes) {
        super(role, startMs, prefixes);
        this.reader = reader;
        this.pid = pid;
    }

    @Override
    String reader() {
        return reader;
    }

    @Override
    List<Posting> postings() {
        return pid == UNKNOWN ? List.of() : List.of(new Posting(pid, (double) startMs));
    }

    boolean mayMatch(MatchKey other, Nearness nearness) {
        if (other instanceof FirstFormatKey key) {
            // That format let a dropped run's partner in from another folder.
            return pid != UNKNOWN
                    && pid == key.pid
                    && !role.equals(key.role)
                    && Math.abs(startMs - key.startMs) <= CompileKey.SAME_START_MS;
        } else if (evidence(this, other) == Evidence.AGAINST) {
            return false;
        } else if (hasPids(other)) {
            return startMs == UNKNOWN || other.startMs == UNKNOWN || Math.abs(startMs - other.startMs) <= CLOCK_STEP_MS;
        }
        return nearness.isAtLeast(other instanceof MethodKey ? Nearness.FIRST_WORD : Nearness.FOLDER);
    }

    @Override
    Evidence against(MatchKey other) {
        boolean isSameFormat = other.role.startsWith(role) || !MethodKey.mayComplement(role, other.role);
        if (other instanceof FirstFormatKey) {
            return Evidence.NONE;
        } else if ((other instanceof CompileKey key && hasPids(key) && pid != key.pid)
                || (isSameFormat && (role.equals(CompileKey.LOG) || !(other instanceof CompileKey)))) {
            return Evidence.AGAINST;
        } else if (hasPids(other) && startMs != UNKNOWN && other.startMs != UNKNOWN) {
            return Math.abs(startMs - other.startMs) <= (isSameFormat ? 0 : CompileKey.SAME_START_MS)
                    ? new Evidence.For(0, Nearness.APART)
                    : Evidence.NONE;
        }
        return isSameFormat ? Evidence.NONE : new Evidence.For(0, Nearness.FIRST_WORD);
    }

    private boolean hasPids(MatchKey other) {
        return pid != UNKNOWN && other instanceof CompileKey key && key.pid != UNKNOWN;
    }
}
