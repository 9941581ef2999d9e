package dev.jitlake.cli;

import dev.jitlake.cli.common.BaseCommand;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.reference.Schema;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.schemas.Column;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.AutoComplete;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.ArgSpec;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Model.PositionalParamSpec;
import picocli.CommandLine.Parameters;

@Command(
        name = "completion",
        description = "Print a script that completes commands, options, jobs and tables in bash and zsh.",
        footer = {"", "Example, for ~/.bashrc or ~/.zshrc:", "  source <(jitlake completion)"})
final class CompletionCommand extends BaseCommand implements Runnable {
    enum Shell {
        BASH,
        ZSH
    }

    @Parameters(arity = "0..1", paramLabel = "SHELL", description = "bash or zsh. One script serves both.")
    @Nullable
    Shell shell;

    @Override
    public void run() {
        String script = AutoComplete.bash("jitlake", new CommandLine(withCandidates(Main.everyCommand())))
                // picocli turns off the shell's own completion of file names, which paths and .sql files need.
                .replaceAll("(?m)^.*compopt \\+o default\\R", "")
                // It takes a value that is part of an option's name for that option, and then miscounts the arguments.
                .replace("=~ ${previousWord} ]]", "== *\"'${previousWord}'\"* ]]");
        out().print(script);
    }

    /** A copy that knows the values of its arguments. Declared on the commands, they would be listed at every start. */
    private static CommandSpec withCandidates(CommandLine command) {
        CommandSpec original = command.getCommandSpec();
        CommandSpec copy = CommandSpec.create().name(original.name());
        for (OptionSpec option : original.options()) {
            copy.addOption(OptionSpec.builder(option.names())
                    .type(option.arity().max() == 0 ? boolean.class : String.class)
                    .paramLabel(option.longestName().substring(2))
                    .hidden(option.hidden())
                    .completionCandidates(candidates(option))
                    .build());
        }
        for (PositionalParamSpec parameter : original.positionalParameters()) {
            copy.addPositional(PositionalParamSpec.builder()
                    .index(parameter.index())
                    .paramLabel(parameter.paramLabel())
                    .completionCandidates(candidates(parameter))
                    .build());
        }
        // The script takes the last command whose name is anywhere in the line, and "--lake lake" is no rarity.
        command.getSubcommands().values().stream()
                .sorted(Comparator.comparing(sub -> sub.getSubcommands().isEmpty()))
                .forEach(sub -> copy.addSubcommand(sub.getCommandName(), withCandidates(sub)));
        return copy;
    }

    private static @Nullable List<String> candidates(ArgSpec argument) {
        Class<?> type = argument.auxiliaryTypes()[0];
        if (type.isEnum()) {
            return Stream.of(type.getEnumConstants())
                    .map(constant -> Column.textOf((Enum<?>) constant))
                    .toList();
        }
        return switch (argument.paramLabel()) {
            case "JOB" -> Jobs.builtIn().stream().map(Job::name).toList();
            case "TABLE" -> Schema.names();
            default -> null;
        };
    }
}
