package dev.jitlake.ingest.dotnet.listing;

/** Picks the lines of one kind of listing out of a text. */
interface ListingParser {
    /**
     * Reads a line if it is of this listing, and says whether it is.
     *
     * @param isTerminated false for a last line without a line end
     */
    boolean accept(String line, boolean isTerminated) throws DamagedLineException;

    /**
     * Gives up what is still open.
     *
     * @param isCut whether the text stopped within a line or within its compressed stream
     */
    default void end(boolean isCut) throws DamagedLineException {}
}
