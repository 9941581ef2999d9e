package dev.jitlake.ingest.jvm.flags;

import dev.jitlake.schemas.Configuration;
import dev.jitlake.schemas.HotSpotFlags;
import dev.jitlake.schemas.Ids;
import dev.jitlake.schemas.RunRow;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a HotSpot VM was told about compiling. It comes from the command line, which a log and a recording both have, so
 * either gives the same. A recording's flag events only decide the words that are in doubt.
 */
public final class VmSettings {
    private static final Pattern FLAG = Pattern.compile("(?s)-XX:(?:([+-])(\\w+)(?:\\s.*)?|(\\w+):?=(.*))");
    private static final Pattern CODE_SIZE = Pattern.compile("^-Xmaxjitcodesize=?");
    private static final Set<String> MODES = Set.of("-Xint", "-Xcomp", "-Xmixed");
    private static final Pattern GRAAL = Pattern.compile("-D(?:jdk\\.)?graal\\.(\\w+)=(\\S+)");

    /** JMH writes one for each launch, with the commands that its own stubs need. */
    private static final Pattern FILE_OF_JMH = Pattern.compile("(?s)(.*[/\\\\])?jmh[0-9]+compilecommand");

    private final Map<String, String> flags = new TreeMap<>();
    private final List<CompileCommand> commands = new ArrayList<>();
    private final FlagEvents events;
    private int commandLines;
    private @Nullable String commandFile;
    private @Nullable String directivesFile;

    public VmSettings(CommandLine line, FlagEvents events) {
        this.events = events;
        line.options().forEach(this::add);
    }

    /** The switches and numbers that were set and may be stored. */
    public Map<String, String> flags() {
        return flags;
    }

    /**
     * The flags together with the CompileCommands and directives.
     *
     * @param files the texts that a capture kept, by the path that the VM was given; no path in a trace is ever opened
     */
    public Map<String, String> all(StartupOutput echo, Map<String, String> files) {
        Map<String, String> all = new TreeMap<>(flags);
        all.put(HotSpotFlags.COMMANDS, commands(echo, files));
        all.put(HotSpotFlags.DIRECTIVES, directives(echo, files));
        all.values().removeIf(String::isEmpty);
        return all;
    }

    /** Completes a run's flags, and gives it its configuration. */
    public void applyTo(RunRow run, StartupOutput echo, Map<String, String> files) {
        Map<String, String> all = all(echo, files);
        all.forEach(run.flags::putIfAbsent);
        run.jitSettings = Configuration.ofSettings(run.runtime, run.runtimeVersion, all);
    }

    /** A number among a run's flags. */
    public static int integer(Map<String, String> flags, String name, int otherwise) {
        try {
            return flags.containsKey(name) ? Integer.parseInt(flags.get(name)) : otherwise;
        } catch (NumberFormatException e) {
            return otherwise;
        }
    }

    private void add(CommandLine.Option option) {
        String text = option.text();
        Matcher flag = FLAG.matcher(CODE_SIZE.matcher(text).replaceFirst("-XX:ReservedCodeCacheSize="));
        if (flag.matches()) {
            boolean isSwitch = flag.group(1) != null;
            String value = isSwitch ? String.valueOf(flag.group(1).equals("+")) : flag.group(4);
            set(flag.group(isSwitch ? 2 : 3), value, option.isDoubtful());
        } else if (flag.usePattern(GRAAL).matches()) {
            set(HotSpotFlags.GRAAL + flag.group(1), flag.group(2), false);
        } else if (text.equals("-Xbatch")) {
            set("BackgroundCompilation", "false", option.isDoubtful());
        } else if (MODES.contains(text)) {
            setMode(text, option.isDoubtful());
        }
    }

    /** The last of the three counts. */
    private void setMode(String mode, boolean isDoubtful) {
        boolean compiles = !mode.equals("-Xint");
        boolean interprets = !mode.equals("-Xcomp");
        if (isDoubtful
                && (events.refute("UseCompiler", String.valueOf(compiles))
                        || events.refute("UseInterpreter", String.valueOf(interprets)))) {
            return;
        }
        flags.keySet().removeAll(Set.of("UseCompiler", "UseInterpreter"));
        if (!compiles || !interprets) {
            flags.put(compiles ? "UseInterpreter" : "UseCompiler", "false");
        }
    }

    private void set(String name, String given, boolean isDoubtful) {
        if (isDoubtful && events.refute(name, given)) {
            return;
        }
        switch (name) {
            case "CompileCommand" ->
                given.lines().forEach(line -> {
                    commandLines++;
                    commands.addAll(CompileCommand.parse(line));
                });
            case "CompileOnly" -> {
                List<CompileCommand> only = CompileCommand.parseCompileOnly(given);
                commandLines += only.size();
                commands.addAll(only);
            }
            case "CompileCommandFile" -> commandFile = given;
            case "CompilerDirectivesFile" -> directivesFile = given;
            default -> {
                String value = HotSpotFlags.canonical(name, given);
                if (value != null && (HotSpotFlags.steers(name) || HotSpotFlags.isListed(name))) {
                    boolean accumulates = name.equals("DisableIntrinsic") || name.equals("ControlIntrinsic");
                    flags.merge(name, value, (earlier, later) -> accumulates ? earlier + "," + later : later);
                }
            }
        }
    }

    private String commands(StartupOutput echo, Map<String, String> files) {
        List<CompileCommand> all = new ArrayList<>(commands);
        String unknown = null;
        if (commandFile != null && files.containsKey(commandFile)) {
            addLines(files.get(commandFile), all);
        } else if (commandFile != null && FILE_OF_JMH.matcher(commandFile).matches()) {
            // JMH copies into it the file that the user named.
            files.values().forEach(text -> addLines(text, all));
        } else if (echo.commands.size() > commandLines) {
            // The rest is from the file, or from a .hotspot_compiler, which only debug builds read unasked.
            Set<CompileCommand> given = new HashSet<>(commands);
            echo.commands.stream()
                    .flatMap(line -> CompileCommand.parse(line).stream())
                    .filter(command -> !given.contains(command))
                    .forEach(all::add);
        } else if (commandFile != null) {
            unknown = "file " + Ids.digest(commandFile);
        }
        List<String> texts = CompileCommand.canonical(all);
        if (unknown != null) {
            texts.add(unknown);
        }
        return String.join("; ", texts);
    }

    private static void addLines(String text, List<CompileCommand> commands) {
        text.lines().forEach(line -> commands.addAll(CompileCommand.parse(line.replaceFirst("#.*", ""))));
    }

    private String directives(StartupOutput echo, Map<String, String> files) {
        Directives directives = directivesFile != null && files.containsKey(directivesFile)
                ? DirectivesFile.read(files.get(directivesFile))
                : echo.directives();
        if (directives != null) {
            return directives.canonical();
        }
        return directivesFile == null ? "" : "file " + Ids.digest(directivesFile);
    }
}
