package dev.jitlake.schemas;

import java.io.Serializable;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** An input file or archive member, and what became of it. */
public final class FileRow implements Row, Serializable {
    private static final long serialVersionUID = 1;

    @Meaning("Absolute path of the file when it was ingested.")
    public final String path;

    @Meaning("Name inside the archive or the joined recording at `path`; NULL for a file of its own.")
    public final @Nullable String member;

    @Meaning("XXH3-128 of the uncompressed content, in hexadecimal. NULL if the file was not read to its end.")
    public @Nullable String contentHash;

    @Meaning("Uncompressed size. NULL if the file was not read to its end.")
    public @Nullable Long sizeBytes;

    @Meaning("The format, recognised by content. NULL if it is none that jitlake reads.")
    public @Nullable String format;

    @Meaning("`ok`, `partial` (cut short; its complete records were kept), `duplicate`, `skipped` or `rejected`.")
    public FileStatus status = FileStatus.OK;

    @Meaning("Why the status is not `ok`, or a remark on the file.")
    public @Nullable String message;

    @Meaning("Size of `path` on disk. With `modified_ns` it tells that the file need not be opened again.")
    public @Nullable Long diskBytes;

    @Meaning("Modification time of `path` since the epoch. NULL makes the next ingest try the file again.")
    public @Nullable Long modifiedNs;

    @Meaning(
            "The key by which a later ingest finds the other files of its run. [The lake](lake.md#the-stored-key) states its form.")
    public @Nullable String affinity;

    @Meaning("Start of the process that wrote the file, where the file says.")
    public @Nullable Instant startedAt;

    @Meaning("What all copies and earlier states of this file share.")
    public @Nullable String identity;

    @Meaning("Digest of the size sources (such as `--classpath`) that the rows depend on. NULL if they depend on none.")
    public @Nullable String readWith;

    public FileRow(String path, @Nullable String member) {
        this.path = path;
        this.member = member;
    }
}
