package dev.jitlake.cli;

import dev.jitlake.jobs.output.Text;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;

/** Standard output for long results: it fails once the reader has gone, which a {@link PrintWriter} never does. */
final class StandardOutput extends Writer {
    private final PrintWriter out;

    /** CSV keeps control characters as they are, for programs; a terminal must not get them. */
    private final boolean isTerminal = System.console() != null;

    StandardOutput(PrintWriter out) {
        this.out = out;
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
