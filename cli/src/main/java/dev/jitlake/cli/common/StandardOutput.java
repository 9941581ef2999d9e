package dev.jitlake.cli.common;

import dev.jitlake.jobs.output.Layout;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.jobs.output.Units;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Model.UsageMessageSpec;

/** Standard output for long results: it fails once the reader has gone, which a {@link PrintWriter} never does. */
public final class StandardOutput extends Writer {
    /** A property that the launcher sets. The JDK can tell only whether standard input and output both are terminals. */
    public static final String IS_TERMINAL = "jitlake.stdout.terminal";

    // The bits of a file's mode that POSIX calls S_IFMT, S_IFIFO and S_IFSOCK.
    private static final int FILE_TYPE = 0xF000;
    private static final int PIPE = 0x1000;
    private static final int SOCKET = 0xC000;

    private final PrintWriter out;

    /** CSV keeps control characters as they are, for programs; a terminal must not get them. */
    private final boolean isTerminal = Boolean.getBoolean(IS_TERMINAL);

    public StandardOutput(PrintWriter out) {
        this.out = out;
    }

    /** Human units and lines that fit for a person at a terminal, and plain rows for a program. */
    public static Layout layout() {
        return Boolean.getBoolean(IS_TERMINAL) ? new Layout(Units.HUMAN, Terminal.WIDTH) : Layout.PLAIN;
    }

    /** Loaded only on a terminal. picocli asks tput, which obeys COLUMNS, and takes 80 without an answer. */
    private static final class Terminal {
        static final int WIDTH = new UsageMessageSpec().autoWidth(true).width();
    }

    /** A write to a pipe or a socket fails when its reader has seen enough. The failure's own text depends on the locale. */
    public static boolean isPipe() {
        try {
            int type = (Integer) Files.getAttribute(Path.of("/dev/stdout"), "unix:mode") & FILE_TYPE;
            return type == PIPE || type == SOCKET;
        } catch (IOException | UnsupportedOperationException e) {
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
