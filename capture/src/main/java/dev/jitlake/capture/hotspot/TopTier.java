package dev.jitlake.capture.hotspot;

import dev.jitlake.schemas.UsageException;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The compiler of a recorded program's hottest code.
 *
 * @param compiler null for the JDK's own choice
 * @param graalJars Graal's jars, or folders of them, for a JDK that has no Graal
 */
public record TopTier(@Nullable JitCompiler compiler, List<Path> graalJars) {
    public static final TopTier DEFAULT = new TopTier(null, List.of());

    public TopTier {
        if (!graalJars.isEmpty() && compiler != JitCompiler.GRAAL) {
            throw new UsageException("--graal-jars needs --compiler graal");
        }
    }

    Stream<File> jarFiles() {
        return graalJars.stream()
                .map(Path::toFile)
                .flatMap(given -> Stream.of(Objects.requireNonNullElse(given.listFiles(), new File[] {given})))
                .sorted();
    }

    Jdk on(Jdk jdk, JavaCommand command) {
        if (compiler == JitCompiler.GRAAL) {
            return Graal.on(jdk, graalJars, command);
        }
        return compiler == JitCompiler.C2 && jdk.isOn(Graal.FLAG) ? jdk.withoutGraal() : jdk;
    }
}
