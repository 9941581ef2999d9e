package dev.jitlake.ingest.hotspot.jfr.chunk;

/** A chunk breaks the format. It is unchecked so that the decoding loops stay plain; {@link Chunks} adds the file. */
final class MalformedChunkException extends RuntimeException {
    private static final long serialVersionUID = 1;

    /** From the start of the file. */
    final long offset;

    MalformedChunkException(long offset, String cause) {
        super(cause);
        this.offset = offset;
    }
}
