package dev.jitlake.notebooks;

import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** The notebooks that come with jitlake. */
final class Examples {
    static final List<String> NAMES = List.of(
            "1-tour.ipynb",
            "2-cost-of-inlining.ipynb",
            "3-two-configurations.ipynb",
            "4-choosing-a-threshold.ipynb",
            "5-marginal-cost.ipynb");

    private Examples() {}

    /** Copies those that a folder lacks, and returns them. One that is there may have been edited, and stays. */
    static List<Path> copyTo(Path folder) {
        List<Path> copied = new ArrayList<>();
        try {
            if (!Files.isDirectory(folder)) {
                Files.createDirectories(folder);
            }
            for (String name : NAMES) {
                if (copy(name, folder.resolve(name))) {
                    copied.add(folder.resolve(name));
                }
            }
        } catch (IOException e) {
            throw new JitlakeException(
                    "cannot put the notebooks in " + folder + ": " + JitlakeException.causeOf(e)
                            + "; name another folder with --dir",
                    e);
        }
        return copied;
    }

    private static boolean copy(String name, Path file) throws IOException {
        try (InputStream notebook = Objects.requireNonNull(Examples.class.getResourceAsStream(name), name)) {
            Files.copy(notebook, file);
            return true;
        } catch (FileAlreadyExistsException e) {
            return false;
        }
    }
}
