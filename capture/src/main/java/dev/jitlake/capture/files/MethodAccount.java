package dev.jitlake.capture.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A shard's own record of what became of each of its methods, as a tab-separated file beside its traces. */
public final class MethodAccount {
    /** The outcome of a method that got code. Any other outcome is the cause why it did not. */
    public static final String COMPILED = "compiled";

    /** The detail of a compiled method whose code ends in a trap where it uses a class that was not ready. */
    public static final String CUT_SHORT = "cut short by an unloaded class";

    private static final String FILE = "jitlake-methods.tsv";

    private final List<String> lines = new ArrayList<>(List.of("outcome\ttype\tname\tsignature\tdetail"));

    public void add(String outcome, String type, String name, String signature, String detail) {
        lines.add(Stream.of(outcome, type, name, signature, detail)
                .map(field -> field.replaceAll("\\p{Cntrl}", " "))
                .collect(Collectors.joining("\t")));
    }

    public void writeTo(Path folder) throws IOException {
        // Obfuscated names hold lone surrogates, on which a Writer would throw.
        Files.write(folder.resolve(FILE), (String.join("\n", lines) + "\n").getBytes(UTF_8));
    }

    public static boolean isIn(Path folder) {
        return Files.exists(folder.resolve(FILE));
    }

    /** Adds the methods of the shard in this folder to counts by outcome, and returns how many were cut short. */
    public static int count(Path folder, Map<String, Integer> counts) throws IOException {
        List<String> rows = Files.readAllLines(folder.resolve(FILE));
        rows.stream().skip(1).forEach(row -> counts.merge(row.split("\t", 2)[0], 1, Integer::sum));
        return (int) rows.stream().filter(row -> row.endsWith("\t" + CUT_SHORT)).count();
    }
}
