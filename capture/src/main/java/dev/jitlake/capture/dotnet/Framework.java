package dev.jitlake.capture.dotnet;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.jitlake.schemas.JitlakeException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/** One version of the runtime: the folder with its JIT, its VM and the class libraries. */
record Framework(Path folder, String version) {
    private static final Pattern NARROW_WORD = Pattern.compile("(?<!\\w|\\w )\\w{2,100}+(?=\\x00)");
    private static final Pattern WIDE_WORD =
            Pattern.compile("(?<!\\w\\x00|\\w\\x00 \\x00)(?:\\w\\x00){2,100}+(?=\\x00\\x00)");

    int major() {
        return Integer.parseInt(version.substring(0, version.indexOf('.')));
    }

    Path jit() {
        return folder.resolve(System.mapLibraryName("clrjit"));
    }

    Path vm() {
        return folder.resolve(System.mapLibraryName("coreclr"));
    }

    /**
     * The string constants of a native library that are one word. It holds the name of every knob that it reads: in
     * UTF-16, or in the JIT of 10.0 and later in UTF-8.
     */
    static Set<String> wordsIn(Path library) {
        try {
            String bytes = Files.readString(library, ISO_8859_1);
            Set<String> words = new TreeSet<>();
            NARROW_WORD.matcher(bytes).results().forEach(word -> words.add(word.group()));
            WIDE_WORD
                    .matcher(bytes)
                    .results()
                    .forEach(word -> words.add(word.group().replace("\0", "")));
            return words;
        } catch (IOException e) {
            throw new JitlakeException(library + ": cannot read it: " + JitlakeException.causeOf(e), e);
        }
    }

    @Override
    public String toString() {
        return ".NET " + version + " in " + folder;
    }
}
