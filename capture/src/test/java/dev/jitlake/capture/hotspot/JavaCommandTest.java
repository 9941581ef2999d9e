package dev.jitlake.capture.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class JavaCommandTest {
    @Test
    void theClassPathIsTheOneThatTheLauncherTakes(@TempDir Path modules) throws IOException {
        Path exploded = Files.createDirectory(modules.resolve("shop"));
        Files.createFile(exploded.resolve("module-info.class"));
        Map<String, String> variable = Map.of("CLASSPATH", exploded.toString());

        assertThat(classpath(Map.of(), "java", "Main"))
                .containsExactly(Path.of("").toAbsolutePath().toString());
        assertThat(classpath(variable, "java", "Main")).containsExactly(exploded.toString());
        assertThat(classpath(variable, "java", "-cp", modules.toString(), "Main"))
                .containsExactly(modules.toString());
        assertThat(classpath(Map.of(), "java", "Main.java")).isEmpty();
        assertThat(classpath(Map.of(), "java", "-p", modules.toString(), "-m", "shop/shop.Main"))
                .containsExactly(modules.toString(), exploded.toString());
    }

    private static List<String> classpath(Map<String, String> environment, String... command) {
        return JavaCommand.parse(List.of(command), environment).classpath();
    }
}
