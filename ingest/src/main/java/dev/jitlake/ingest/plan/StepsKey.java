package dev.jitlake.ingest.plan;

import java.util.List;

/** The key of a steps file. It says nothing, since the file's identity names its trace. */
public final class StepsKey extends MatchKey {
    public static final String FORMAT = "marginal-steps";
    static final String READER = "steps";

    private static final long serialVersionUID = 1;
    private static final String SUFFIX = "+steps";

    public StepsKey() {
        super(FORMAT, UNKNOWN, Prefixes.NONE);
    }

    /** The identity of the steps file of a trace. */
    public static String identityFor(String trace) {
        return trace + SUFFIX;
    }

    /** For the identity of a steps file that of its trace; any other as it is. */
    public static String traceOf(String identity) {
        return identity.endsWith(SUFFIX) ? identity.substring(0, identity.length() - SUFFIX.length()) : identity;
    }

    @Override
    String reader() {
        return READER;
    }

    @Override
    List<Posting> postings() {
        return List.of();
    }

    @Override
    Evidence against(MatchKey other) {
        return Evidence.NONE;
    }
}
