package dev.jitlake.ingest.jvm;

import dev.jitlake.schemas.CompilationRow;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of {@code compilations.compiler}. */
public final class Compilers {
    public static final String C1 = "c1";
    public static final String C2 = "c2";
    public static final String JVMCI = "jvmci";
    public static final int TOP_TIER = 4;

    private Compilers() {}

    /** From a compiler's or its thread's name, in any JDK's spelling. */
    public static @Nullable String named(@Nullable String text) {
        for (String compiler : List.of(C1, C2, JVMCI)) {
            if (text != null && text.regionMatches(true, 0, compiler, 0, compiler.length())) {
                return compiler;
            }
        }
        return null;
    }

    /** C1, C2 and the installing of code each have their own words for it. */
    public static boolean failedForCodeCache(CompilationRow row) {
        return row.failureReason != null && row.failureReason.matches("(?is).*code ?cache is full.*");
    }
}
