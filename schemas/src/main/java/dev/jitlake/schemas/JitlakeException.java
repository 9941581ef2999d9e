package dev.jitlake.schemas;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.util.Objects;

/** A failure that a user can act on. Its message names the file or value and the cause, and is shown as it is. */
public class JitlakeException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public JitlakeException(String message) {
        super(message);
    }

    public JitlakeException(String message, Throwable cause) {
        super(message, cause);
    }

    /** The cause of an I/O failure in words; the JDK gives only the path for the commonest ones. */
    public static String causeOf(IOException e) {
        if (e instanceof NoSuchFileException) {
            return "no such file or folder";
        } else if (e instanceof AccessDeniedException) {
            return "permission denied";
        } else if (e instanceof FileAlreadyExistsException inTheWay) {
            return inTheWay.getFile() + " is in the way";
        } else if (e instanceof FileSystemException other && other.getReason() != null) {
            return other.getReason();
        }
        return Objects.requireNonNullElse(e.getMessage(), e.getClass().getSimpleName());
    }
}
