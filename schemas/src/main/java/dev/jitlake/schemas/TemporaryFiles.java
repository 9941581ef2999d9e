package dev.jitlake.schemas;

import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * The files and folders that must not outlast this process, also if SIGTERM or Ctrl-C ends it. Other threads go on
 * working while they are deleted, so from then on no new one can be made.
 */
public final class TemporaryFiles {
    private static final int MAX_SWEEPS = 100;
    private static final Set<Path> LIVE = ConcurrentHashMap.newKeySet();
    private static final ReadWriteLock EXIT = new ReentrantReadWriteLock();
    private static boolean isEnding;

    static {
        try {
            Runtime.getRuntime().addShutdownHook(new Thread(TemporaryFiles::deleteAll, "jitlake-temporary-files"));
        } catch (IllegalStateException e) {
            isEnding = true;
        }
    }

    /** Some short work on files. */
    @FunctionalInterface
    public interface Step<T, E extends Exception> {
        T run() throws E;
    }

    private TemporaryFiles() {}

    /** Makes a folder in {@code java.io.tmpdir} that only this user can read. */
    public static Path newFolder(String prefix) throws IOException {
        return newFolder(Path.of(System.getProperty("java.io.tmpdir")), prefix);
    }

    public static Path newFolder(Path parent, String prefix) throws IOException {
        return beforeExit(() -> {
            Path folder = Files.createTempDirectory(parent, prefix);
            LIVE.add(folder);
            return folder;
        });
    }

    /** Runs the step that makes a file, which is temporary until it is kept or deleted. */
    public static <T> T create(Path file, Step<T, IOException> creation) throws IOException {
        return beforeExit(() -> {
            T created = creation.run();
            LIVE.add(file);
            return created;
        });
    }

    /** Lets a file outlast the process. It fails if the file may be gone already. */
    public static void keep(Path file) {
        beforeExit(() -> LIVE.remove(file));
    }

    /** Runs a step that the end of the process waits for, such as a library's that leaves a file if it is cut short. */
    public static <T, E extends Exception> T beforeExit(Step<T, E> step) throws E {
        EXIT.readLock().lock();
        try {
            if (isEnding) {
                throw new JitlakeException("interrupted");
            }
            return step.run();
        } finally {
            EXIT.readLock().unlock();
        }
    }

    /** Deletes a file, or a folder with all that is in it, unless it is gone. */
    public static void delete(Path path) throws IOException {
        deleteTree(path);
        LIVE.remove(path);
    }

    private static void deleteAll() {
        EXIT.writeLock().lock();
        try {
            isEnding = true;
        } finally {
            EXIT.writeLock().unlock();
        }
        for (Path path : LIVE) {
            try {
                deleteTree(path);
            } catch (IOException e) {
                System.err.println("jitlake: cannot delete " + path + ": " + JitlakeException.causeOf(e));
            }
        }
    }

    /** Another thread may be filling or emptying the folder. */
    private static void deleteTree(Path path) throws IOException {
        for (int sweep = 1; ; sweep++) {
            try {
                if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
                    try (DirectoryStream<Path> entries = Files.newDirectoryStream(path)) {
                        for (Path entry : entries) {
                            deleteTree(entry);
                        }
                    }
                }
                Files.deleteIfExists(path);
                return;
            } catch (NoSuchFileException e) {
                return;
            } catch (DirectoryIteratorException e) {
                throw e.getCause();
            } catch (DirectoryNotEmptyException e) {
                if (sweep == MAX_SWEEPS) {
                    throw e;
                }
            }
        }
    }
}
