package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.LongHashSet;
import dev.jitlake.ingest.jvm.RunMethod;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The sites that a recording's frames and traps name, with the source lines that it gives them. */
final class RecordedLines {
    /** A method's number, then an offset and a line, which have 16 bits each in a class file. */
    private final LongHashSet seen = new LongHashSet();

    /** @param line not positive if the class has no lines */
    void saw(int method, int offset, int line) {
        if (method != Recording.NO_METHOD && offset == (char) offset) {
            seen.add(
                    (long) method << Integer.SIZE | (long) offset << Character.SIZE | (line == (char) line ? line : 0));
        }
    }

    void giveTo(IntFunction<@Nullable RunMethod> methods) {
        for (var site : seen) {
            Objects.requireNonNull(methods.apply((int) (site.value >> Integer.SIZE)))
                    .sawLine((char) (site.value >> Character.SIZE), (char) site.value);
        }
    }
}
