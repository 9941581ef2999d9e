package dev.jitlake.jobs.output;

/** The words of a command that a user can paste into a POSIX shell. */
public final class ShellWords {
    private ShellWords() {}

    public static String quoted(String word) {
        return word.matches("[\\w./+-][\\w=./:+-]*") ? word : "'" + word.replace("'", "'\\''") + "'";
    }
}
