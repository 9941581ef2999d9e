package dev.jitlake.ingest.jvm.flags;

import static org.assertj.core.api.Assertions.assertThat;

import dev.jitlake.schemas.Configuration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Synthetic command lines, as a log of JDK 17 joins them. */
class VmSettingsTest {
    private static Map<String, String> configuration(String arguments, Map<String, String> files) {
        VmSettings settings = new VmSettings(CommandLine.ofJoined("", arguments, ""), new FlagEvents());
        return Configuration.ofSettings("hotspot", "17.0.1", settings.all(new StartupOutput(), files));
    }

    private static String directives(String text) {
        return configuration("-XX:CompilerDirectivesFile=d", Map.of("d", text)).get("CompilerDirectives");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -XX:MaxInlineSize=0x46                          | -XX:MaxInlineSize=070
            -XX:MaxInlineSize=5 -XX:MaxInlineSize=70        | -XX:MaxInlineSize=70
            -XX:InlineSmallCode=2k                          | -XX:InlineSmallCode=2048
            -XX:MaxInlineSize=35 -XX:+Inline -Xmx1g         | -XX:+LogCompilation -XX:+PrintInlining
            -Xbatch                                         | -XX:-BackgroundCompilation
            -Xcomp -Xmixed                                  | -XX:+DebugNonSafepoints
            -XX:-TieredCompilation -XX:InlineSmallCode=1000 | -XX:-TieredCompilation
            -XX:CompileCommand=dontinline,a.B::c            | -XX:CompileCommand=dontinline a/B c
            -XX:CompileOnly=a.B::c                          | -XX:CompileCommand=compileonly,a/B.c
            -XX:CompileCommand=option,a.B::c,intx,MaxNodeLimit,9000 | -XX:CompileCommand=MaxNodeLimit,a.B::c,9000
            -XX:CompileCommand=quiet -XX:CompileCommand=print,*::*  | -Xss1m
            """)
    void spellingsOfOneConfiguration(String one, String other) {
        assertThat(configuration(one, Map.of())).isEqualTo(configuration(other, Map.of()));
    }

    @Test
    void whatSteersTheJitMakesAnotherConfiguration() {
        assertThat(List.of(
                        "",
                        "-Xint",
                        "-Xcomp",
                        "-Xbatch",
                        "-XX:-Inline",
                        "-XX:+UseZGC",
                        "-XX:UseAVX=1",
                        "-XX:TypeProfileWidth=4",
                        "-XX:CompileThresholdScaling=0.5",
                        "-XX:CompilationMode=quick-only",
                        "-XX:DisableIntrinsic=_hashCode",
                        "-Djdk.graal.TrivialInliningSize=20",
                        "-XX:CompileCommand=inline,a.B::c",
                        "-XX:CompileCommand=dontinline,a.B::c",
                        "-XX:CompileCommand=dontinline,a.B::d",
                        "-XX:CompileCommandFile=one",
                        "-XX:CompileCommandFile=two",
                        "-XX:CompilerDirectivesFile=one"))
                .map(arguments -> configuration(arguments, Map.of()))
                .doesNotHaveDuplicates();
    }

    @Test
    void aFileCountsByWhatItSaysAboutCompiling() {
        assertThat(configuration("-XX:CompileCommandFile=f", Map.of("f", "# why\nquiet\nexclude a/B.c\nlog *.*\n")))
                .isEqualTo(Map.of("release", "17", "CompileCommand", "exclude a.B::c"));
        assertThat(directives("[{match: \"a/B.*\", inline: \"-a/B.c\"}]"))
                .isEqualTo("a.B::* inline -a.B::c")
                .isEqualTo(
                        directives("// why\n{\"match\": [\"a.B::*\"], PrintInlining: true, inline: [\"-a.B::c\"],}"));
        assertThat(directives("[{match: \"a/B.c\", c2: {Exclude: true}}]")).isEqualTo("a.B::c c2 exclude");
        assertThat(directives("[{match: \"*.*\", PrintInlining: true}]")).isNull();
    }
}
