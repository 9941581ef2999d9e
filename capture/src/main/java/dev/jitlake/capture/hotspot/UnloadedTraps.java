package dev.jitlake.capture.hotspot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the methods that C2 compiled only up to a class or call site that was not ready. */
final class UnloadedTraps {
    private static final Pattern METHOD = Pattern.compile(" method='([^']*)'");
    private static final Pattern ESCAPE = Pattern.compile("\\\\u(\\p{XDigit}{4})");

    /** One with a {@code method} comes from the analysis of a callee, which need not be inlined. */
    private static final Pattern PLANTED =
            Pattern.compile("<uncommon_trap bci='-?\\d+' reason='(unloaded|uninitialized)'");

    private UnloadedTraps() {}

    /** The roots in a compilation log, each as its class, name and descriptor with spaces between. */
    static Set<String> rootsIn(Path log) throws IOException {
        Set<String> roots = new HashSet<>();
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(log), UTF_8))) {
            String task = "";
            boolean isCut = false;
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (line.startsWith("<task ")) {
                    task = line;
                    isCut = false;
                } else if (line.startsWith("<failure ")) {
                    isCut = false;
                } else if (line.startsWith("<uncommon_trap ")) {
                    isCut |= PLANTED.matcher(line).lookingAt();
                } else if (isCut && line.startsWith("<task_done success='1'")) {
                    Matcher method = METHOD.matcher(task);
                    if (method.find()) {
                        roots.add(unescaped(method.group(1)));
                    }
                }
            }
        }
        return roots;
    }

    private static String unescaped(String text) {
        return ESCAPE.matcher(text.replace("&lt;", "<")
                        .replace("&gt;", ">")
                        .replace("&apos;", "'")
                        .replace("&quot;", "\"")
                        .replace("&amp;", "&"))
                .replaceAll(unit -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(unit.group(1), 16))));
    }
}
