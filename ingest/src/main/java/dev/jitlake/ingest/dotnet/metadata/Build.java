package dev.jitlake.ingest.dotnet.metadata;

/**
 * One build of a module.
 *
 * @param origin the table, or the folder of the assembly
 */
public record Build(ModuleDef methods, Kind kind, String origin) {
    /** Where it comes from, with the values for {@code inlines.callee_bytes_source}. */
    public enum Kind {
        TABLE("table"),
        ASSEMBLY("assembly");

        public final String byToken;
        public final String bySignature;
        public final String byName;

        Kind(String source) {
            byToken = source + ":token";
            bySignature = source + ":signature";
            byName = source + ":name";
        }
    }
}
