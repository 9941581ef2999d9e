package dev.jitlake.ingest.exec;

/** Hears how far an ingest is. It is called from several threads. */
@FunctionalInterface
public interface Progress {
    /** The stage is {@code Recognising}, then {@code Reading}; both count files. */
    void update(String stage, long done, long total);
}
