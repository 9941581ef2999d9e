package dev.jitlake.cli;

import dev.jitlake.cli.common.ExitStatus;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.schemas.Spelling;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/** Says in two lines what is wrong with a command line, where picocli would print the whole help. */
final class UsageErrors {
    private UsageErrors() {}

    static int report(ParameterException mistake, String[] args) {
        CommandLine command = mistake.getCommandLine();
        PrintWriter err = command.getErr();
        if (args.length == 0) {
            command.usage(err);
        } else {
            err.println("jitlake: " + Text.visible(describe(mistake, command.getCommandSpec())));
            err.println("'" + command.getCommandSpec().qualifiedName() + " --help' shows the usage and an example.");
        }
        return ExitStatus.WRONG_USAGE;
    }

    private static String describe(ParameterException mistake, CommandSpec command) {
        String choices =
                "give one of: " + String.join(", ", command.subcommands().keySet());
        boolean isGroup = !command.subcommands().isEmpty();
        if (mistake instanceof UnmatchedArgumentException unmatched
                && !unmatched.getUnmatched().isEmpty()) {
            String word = unmatched.getUnmatched().get(0);
            if (unmatched.isUnknownOption()) {
                String name = word.split("=", 2)[0];
                String place = isGroup ? "options go after the command" : "";
                return "there is no option '" + name + "'" + Spelling.hint(name, longOptions(command), place);
            }
            return isGroup
                    ? "there is no command '" + word + "'" + commandHint(word, command, choices)
                    : "'" + word + "' is one argument too many";
        }
        String message = String.valueOf(mistake.getMessage());
        return message.equals("Missing required subcommand") ? "a command is missing; " + choices : message;
    }

    /** A word that is like no command may be a task of a group, a job, or an option without its dashes. */
    private static String commandHint(String word, CommandSpec group, String otherwise) {
        List<String> known = new ArrayList<>(group.subcommands().keySet());
        if (Spelling.nearest(word, known).isEmpty()) {
            known.addAll(longOptions(group));
            group.subcommands()
                    .forEach((name, command) ->
                            command.getSubcommands().keySet().forEach(task -> known.add(name + " " + task)));
            if (group.parent() == null) {
                Jobs.builtIn().forEach(job -> known.add("run " + job.name()));
            }
        }
        return Spelling.hint(word, known, otherwise);
    }

    private static List<String> longOptions(CommandSpec command) {
        return command.options().stream()
                .filter(option -> !option.hidden())
                .map(option -> option.longestName())
                .toList();
    }
}
