package dev.jitlake.ingest.jvm.flags;

import dev.jitlake.ingest.jvm.flags.Directives.Block;
import dev.jitlake.ingest.jvm.flags.Directives.Directive;
import dev.jitlake.schemas.HotSpotFlags;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a VM prints as it starts: each CompileCommand until it is told to be quiet, the options in its environment, and
 * if asked its other options and its directives.
 */
public final class StartupOutput {
    private static final Pattern COMMAND = Pattern.compile("(?:CompileCommand|CompilerOracle): (\\w+ [^\\s:]+[. ].*)");
    private static final Pattern OPTION = Pattern.compile("(\\w+):(\\S*)");

    /** From the environment, from {@code -XX:+PrintVMOptions} and from {@code -XX:+PrintCommandLineFlags}. */
    private static final Pattern OPTIONS = Pattern.compile(
            "(?:NOTE: )?Picked up \\w*JAVA\\w*_OPTIONS: (.*)|VM option '(.*)'|(-XX:.*\\+PrintCommandLineFlags.*)");

    private static final Pattern WORD = Pattern.compile("(?:\"[^\"]*+\"|'[^']*+'|\\S)++");

    final List<String> commands = new ArrayList<>();

    private final List<String> options = new ArrayList<>();
    private final List<Printed> printed = new ArrayList<>();
    private @Nullable Printed usual;
    private @Nullable Printed open;
    private int compiler;

    /** The lines of one directive, by compiler. */
    private static final class Printed {
        String patterns = "";
        final String[] inlines = {"", ""};
        final List<Map<String, String>> options = List.of(new HashMap<>(), new HashMap<>());
    }

    /** Whether a line is one with which an echo can begin. */
    public static boolean isOne(String line) {
        String text = line.strip();
        return COMMAND.matcher(text).matches() || OPTIONS.matcher(text).matches() || text.equals("Directive:");
    }

    /** The options that were echoed. The VM may have had more. */
    public CommandLine commandLine() {
        return CommandLine.of(options);
    }

    /** Takes any line of the VM's output. */
    public void add(String line) {
        String text = line.strip();
        Matcher command = COMMAND.matcher(text);
        if (command.matches()) {
            commands.add(command.group(1));
        } else if (command.usePattern(OPTIONS).matches()) {
            addOptions(command);
        } else if (text.equals("Directive:") && usual == null) {
            open = new Printed();
            printed.add(open);
        } else if (text.equals("Directive: (default)")) {
            open = new Printed();
            usual = open;
        } else if (open != null) {
            addTo(open, text);
        }
    }

    private void addOptions(Matcher line) {
        if (line.group(2) != null) {
            options.add("-XX:" + line.group(2));
            return;
        }
        boolean hasMachinesChoices = line.group(3) != null;
        WORD.matcher(line.group(hasMachinesChoices ? 3 : 1))
                .results()
                .map(word -> word.group().replaceAll("[\"']", ""))
                .filter(option ->
                        !hasMachinesChoices || !HotSpotFlags.isErgonomic(option.replaceAll("^-XX:[+-]?|=.*", "")))
                .forEach(options::add);
    }

    private void addTo(Printed directive, String text) {
        if (text.startsWith("matching: ")) {
            directive.patterns = text.substring("matching: ".length());
        } else if (text.matches("c[12] directives:")) {
            compiler = text.charAt(1) - '1';
        } else if (text.startsWith("inline: ")) {
            directive.inlines[compiler] = text.substring("inline: ".length());
        } else if (text.startsWith("Enable:")) {
            OPTION.matcher(text)
                    .results()
                    .forEach(option -> directive.options.get(compiler).put(option.group(1), option.group(2)));
            open = compiler == 1 ? null : open;
        }
    }

    /** Null unless they were printed whole. Each lists all options, so those of the default directive are left out. */
    @Nullable
    Directives directives() {
        if (usual == null || printed.isEmpty()) {
            return null;
        }
        Directives directives = new Directives();
        for (Printed one : printed) {
            Directive directive = directives.add();
            List.of(one.patterns.split(", ", -1)).forEach(directive::match);
            for (int i = 0; i < 2; i++) {
                Block block = i == 0 ? directive.c1 : directive.c2;
                Map<String, String> defaults = usual.options.get(i);
                List.of(one.inlines[i].split(", ", -1)).forEach(rule -> block.set("inline", rule));
                one.options.get(i).forEach((name, value) -> {
                    if (!value.equals(defaults.get(name))) {
                        block.set(name, value);
                    }
                });
            }
        }
        return directives;
    }
}
