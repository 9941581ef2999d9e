package dev.jitlake.bench;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.github.luben.zstd.Zstd;
import dev.jitlake.bench.Corpus.Traces;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A synthetic corpus of any size: real logs, each under many process ids, compressed and in folders of a night. */
final class SyntheticCopies {
    private static final int FILES_PER_NIGHT = 1000;
    private static final String PID = " process='";

    /** Above Linux's largest pid, so that no copy is taken for its original. */
    private static final int FIRST_PID = 5_000_000;

    private SyntheticCopies() {}

    static Traces make(List<Path> logs, Path folder, int files) throws IOException {
        List<Path> copies = new ArrayList<>();
        for (int original = 0; original < logs.size(); original++) {
            String log = Files.readString(logs.get(original), ISO_8859_1);
            int pid = log.indexOf(PID) + PID.length();
            // Frames of zstd can follow one another, so all that comes after the pid is compressed once.
            byte[] rest = frame(log.substring(log.indexOf('\'', pid)));
            for (int copy = original; copy < files; copy += logs.size()) {
                Path night = Files.createDirectories(folder.resolve("night=" + copy / FILES_PER_NIGHT));
                Path file = night.resolve(copy + ".log.zst");
                try (OutputStream out = Files.newOutputStream(file)) {
                    out.write(frame(log.substring(0, pid) + (FIRST_PID + copy)));
                    out.write(rest);
                }
                copies.add(file);
            }
        }
        return new Traces(folder, copies);
    }

    private static byte[] frame(String text) {
        return Zstd.compress(text.getBytes(ISO_8859_1));
    }
}
