package dev.jitlake.cli;

import dev.jitlake.jobs.output.Text;
import java.io.Console;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;

/** Standard output for long results: it fails once the reader has gone, which a {@link PrintWriter} never does. */
final class StandardOutput extends Writer {
    private final PrintWriter out;

    /** CSV keeps control characters as they are, for programs; a terminal must not get them. */
    private final boolean isTerminal = isTerminal();

    StandardOutput(PrintWriter out) {
        this.out = out;
    }

    /** JDK 22 to 24 have a console even without a terminal, and a method that JDK 17 lacks to tell. */
    @SuppressWarnings("SystemConsoleNull")
    static boolean isTerminal() {
        Console console = System.console();
        try {
            return console != null
                    && (Boolean) Console.class.getMethod("isTerminal").invoke(console);
        } catch (ReflectiveOperationException e) {
            return true;
        }
    }

    @Override
    public void write(char[] characters, int offset, int length) throws IOException {
        String text = new String(characters, offset, length);
        out.write(isTerminal ? Text.visibleLines(text) : text);
        flush();
    }

    @Override
    public void flush() throws IOException {
        if (out.checkError()) {
            throw new IOException("standard output is closed");
        }
    }

    @Override
    public void close() throws IOException {
        flush();
    }
}
