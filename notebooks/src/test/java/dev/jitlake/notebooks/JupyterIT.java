package dev.jitlake.notebooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What needs no Jupyter: the one here is a synthetic script. {@code .ci/notebooks} runs a real one. */
class JupyterIT {
    @TempDir
    Path folder;

    @Test
    void whatIsMissingIsNamedWithItsCommand() throws IOException {
        assertThatThrownBy(() -> Jupyter.with("lab", folder.toString()))
                .hasMessageContaining("Jupyter is not on the PATH")
                .hasMessageContaining("micromamba create -n jitlake -c conda-forge ijava=1.4.0");
        Path script = Files.writeString(folder.resolve("jupyter"), """
                #!/bin/sh
                [ "$1" != nbconvert ] && echo '{"kernelspecs": {"python3": {"resource_dir": "/", "spec": {"argv": ["python"]}}}}'
                """);
        assertThat(script.toFile().setExecutable(true)).isTrue();
        assertThatThrownBy(() -> Jupyter.with("nbconvert", folder.toString()))
                .hasMessageContaining("micromamba install -c conda-forge nbconvert");
        assertThatThrownBy(() -> Jupyter.with("lab", folder.toString()))
                .hasMessageContaining(script + " has no IJava kernel")
                .hasMessageContaining("micromamba install -c conda-forge ijava=1.4.0");
    }

    @Test
    void anEditedNotebookStays() throws IOException {
        Path edited = Files.writeString(folder.resolve(Examples.NAMES.get(1)), "mine");
        assertThat(Examples.copyTo(folder)).hasSize(4).doesNotContain(edited);
        assertThat(Examples.copyTo(folder)).isEmpty();
        assertThat(edited).hasContent("mine");
        assertThatThrownBy(() -> Examples.copyTo(edited)).hasMessageContaining("name another folder with --dir");
    }

    @Test
    void theExamplesComeWithOutputsAndWithoutLocalPaths() throws IOException {
        List<Path> notebooks = Examples.copyTo(folder.resolve("new"));
        assertThat(notebooks).hasSize(5);
        for (Path notebook : notebooks) {
            String text = Files.readString(notebook);
            assertThat(text).as(notebook.toString()).doesNotContainPattern("/(tmp|home|root|Users)/|\"traceback\"");
            assertThat(JsonParser.parseString(text).getAsJsonObject().getAsJsonArray("cells").asList().stream()
                            .map(JsonElement::getAsJsonObject)
                            .filter(cell -> cell.has("outputs")))
                    .isNotEmpty()
                    .noneMatch(JupyterIT::showsNothing);
        }
    }

    private static boolean showsNothing(JsonObject cell) {
        return cell.getAsJsonArray("outputs").isEmpty();
    }
}
