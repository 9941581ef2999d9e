package dev.jitlake.capture.hotspot;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MainClassesTest {
    @ParameterizedTest
    @CsvSource({
        "app.Main secret.jar, app.Main",
        "/opt/lib/tool.jar --password secret, tool",
        "jdk.compiler/com.sun.tools.javac.Main Secret.java, com.sun.tools.javac.Main",
        "jdk.compiler/com.sun.tools.javac.launcher.Main /src/Hello.java secret, Hello",
        "jdk.compiler/com.sun.tools.javac.launcher.SourceLauncher Hello.java, Hello",
        "/my tools/tool.jar,",
        "'',"
    })
    void onlyTheProgramIsTakenFromACommand(String command, String program) {
        assertThat(MainClasses.programIn(command).orElse(null)).isEqualTo(program);
    }
}
