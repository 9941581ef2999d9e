package dev.jitlake.ingest.dotnet.listing;

/** A line belongs to a listing and cannot be read. The rest of the file can. */
public final class DamagedLineException extends Exception {
    private static final long serialVersionUID = 1;
    private static final int SHOWN_CHARS = 40;

    DamagedLineException(String cause) {
        super(cause, null, false, false);
    }

    static DamagedLineException ofValue(String column, String value, String expected) {
        String shown = value.length() > SHOWN_CHARS ? value.substring(0, SHOWN_CHARS) + "..." : value;
        return new DamagedLineException(column + " is '" + shown + "', not " + expected);
    }
}
