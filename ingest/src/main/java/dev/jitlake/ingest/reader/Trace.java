package dev.jitlake.ingest.reader;

import dev.jitlake.ingest.plan.KeyedFile;
import java.io.IOException;
import java.io.OutputStream;
import java.util.LinkedHashSet;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A recognised file, and what reading it has shown. One thread uses it at a time. */
public final class Trace {
    private final Source source;
    private final Probe probe;
    private final Set<String> notes = new LinkedHashSet<>();
    private @Nullable Content hashing;
    private @Nullable String hash;
    private long size;
    private boolean partial;
    private boolean needsSizes;
    private @Nullable String readWith;

    public Trace(Source source, Probe probe) {
        this.source = source;
        this.probe = probe;
    }

    public Source source() {
        return source;
    }

    public Probe probe() {
        return probe;
    }

    /** The file as a new one, for the planner. */
    public KeyedFile keyed() {
        return new KeyedFile(source.name(), probe.key(), probe.identity(), null, null);
    }

    /** Whether the content begins with that of an earlier, shorter file. */
    public boolean grewFrom(String earlierHash, long earlierSize) {
        try (Content content = source.open()) {
            content.startHashing();
            content.skipNBytes(earlierSize);
            return content.hash().equals(earlierHash);
        } catch (IOException e) {
            return false;
        }
    }

    /** The content, for the pass that gives the rows. The file's hash is taken on the way. */
    public Content open() throws CorruptTraceException {
        Content content = source.open();
        content.startHashing();
        hashing = content;
        return content;
    }

    /** The content's hash. Unless a reader went through to the end, the file is read for it. */
    public String hash() throws IOException {
        if (hash == null && (hashing == null || !hashing.ended())) {
            try (Content content = open()) {
                content.transferTo(OutputStream.nullOutputStream());
            }
        }
        if (hashing != null && hashing.ended()) {
            hash = hashing.hash();
            size = hashing.position();
            if (hashing.cutShort()) {
                partial("the compressed stream is cut short");
            }
            hashing = null;
        }
        return Objects.requireNonNull(hash);
    }

    /** The uncompressed size. */
    public long size() throws IOException {
        hash();
        return size;
    }

    /** Says that the file is cut short or lossy, and what was kept. */
    public void partial(String why) {
        partial = true;
        notes.add(why);
    }

    /** Tells the user something about a file that is whole. */
    public void remark(String text) {
        notes.add(text);
    }

    /** A number with its noun, for a note: "1 row", "2 rows". */
    public static String count(long n, String noun) {
        return n + " " + noun + (n == 1 ? "" : "s");
    }

    /** Says that the rows depend on the size sources, so that an ingest with other ones reads the file again. */
    public void needsSizes() {
        needsSizes = true;
    }

    /** Says that the rows depend on these sources of IL sizes, so that an ingest with a further one reads it again. */
    public void needsSizes(Modules modules) {
        readWith = modules.digest();
    }

    /** The value for {@code files.read_with}, if the reader gave one. */
    public @Nullable String readWith() {
        return readWith;
    }

    public boolean isPartial() {
        return partial;
    }

    public boolean dependsOnSizes() {
        return needsSizes;
    }

    public @Nullable String message() {
        String remark = probe.remark();
        return notes.isEmpty() ? remark : String.join("; ", notes) + (remark == null ? "" : "; " + remark);
    }

    /** Drops what an abandoned pass has noted. */
    public void forgetNotes() {
        notes.clear();
        partial = false;
        needsSizes = false;
        readWith = null;
    }
}
