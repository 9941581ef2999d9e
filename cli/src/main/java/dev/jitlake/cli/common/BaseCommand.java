package dev.jitlake.cli.common;

import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.result.Note;
import java.io.PrintWriter;
import java.util.List;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Spec;

/** A command's two streams: results go to one, and progress and messages to the other. */
public abstract class BaseCommand {
    @Spec
    protected CommandSpec spec;

    public PrintWriter out() {
        return spec.commandLine().getOut();
    }

    public PrintWriter err() {
        return spec.commandLine().getErr();
    }

    public void warn(String warning) {
        err().println("jitlake: warning: " + warning);
    }

    /** What follows a result goes to standard error, unless the result's reader has gone. */
    public void remark(String line) {
        if (!out().checkError()) {
            err().println(line);
        }
    }

    public void printNotes(List<Note> notes) {
        notes.forEach(note -> remark(StandardOutput.layout().wrap("note: " + Text.visible(note.text()))));
    }

    protected RootCommand root() {
        return (RootCommand) spec.root().userObject();
    }
}
