package dev.jitlake.ingest;

import dev.jitlake.lake.storage.Storage;
import java.io.IOException;
import java.nio.channels.SeekableByteChannel;
import java.util.List;

/** Real storage, of which a test changes only how files are created and published. */
interface FaultyWrites extends Storage {
    Storage disk();

    @Override
    default SeekableByteChannel open(String path) throws IOException {
        return disk().open(path);
    }

    @Override
    default byte[] readIfPresent(String path) throws IOException {
        return disk().readIfPresent(path);
    }

    @Override
    default List<Entry> list(String folder) throws IOException {
        return disk().list(folder);
    }

    @Override
    default boolean exists(String path) throws IOException {
        return disk().exists(path);
    }

    @Override
    default boolean hasLinks() {
        return true;
    }

    @Override
    default void link(String existing, String path) throws IOException {
        disk().link(existing, path);
    }

    @Override
    default boolean isSameFile(String path, String other) throws IOException {
        return disk().isSameFile(path, other);
    }

    @Override
    default void delete(String path) throws IOException {
        disk().delete(path);
    }

    @Override
    default String location(String path) {
        return disk().location(path);
    }
}
