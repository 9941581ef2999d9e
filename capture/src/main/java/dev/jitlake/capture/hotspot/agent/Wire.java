package dev.jitlake.capture.hotspot.agent;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * Numbers and texts over a pair of pipes. The JDK's data streams would do, but a program may use them too, and its
 * profiles of them must not move between passes.
 */
public final class Wire {
    /** In the meeting folder, after a process id: the VM's sign that it waits, and the pipes that it waits for. */
    public static final String WAITING = ".waiting";

    public static final String COMMANDS = ".commands";
    public static final String ANSWERS = ".answers";

    /** Ends every answer. */
    public static final int DONE = 0x600D;

    private final InputStream in;
    private final OutputStream out;
    private final byte[] input = new byte[4096];
    private final byte[] output = new byte[4096];
    private int next;
    private int limit;
    private int length;

    public Wire(InputStream in, OutputStream out) {
        this.in = in;
        this.out = out;
    }

    public int readInt() throws IOException {
        return readChar() << 16 | readChar();
    }

    double readDouble() throws IOException {
        return Double.longBitsToDouble((long) readInt() << 32 | (readInt() & 0xFFFFFFFFL));
    }

    public boolean readBoolean() throws IOException {
        return readByte() != 0;
    }

    public String readText() throws IOException {
        char[] text = new char[readInt()];
        for (int i = 0; i < text.length; i++) {
            text[i] = readChar();
        }
        return new String(text);
    }

    public byte[] readBytes() throws IOException {
        byte[] bytes = new byte[readInt()];
        for (int i = 0; i < bytes.length; i++) {
            bytes[i] = (byte) readByte();
        }
        return bytes;
    }

    public void write(int number) throws IOException {
        writeChar(number >> 16);
        writeChar(number);
    }

    public void write(double number) throws IOException {
        long bits = Double.doubleToRawLongBits(number);
        write((int) (bits >> 32));
        write((int) bits);
    }

    public void write(boolean value) throws IOException {
        writeByte(value ? 1 : 0);
    }

    public void write(String text) throws IOException {
        char[] chars = text.toCharArray();
        write(chars.length);
        for (char unit : chars) {
            writeChar(unit);
        }
    }

    void write(byte[] bytes) throws IOException {
        write(bytes.length);
        for (byte value : bytes) {
            writeByte(value);
        }
    }

    public void flush() throws IOException {
        out.write(output, 0, length);
        length = 0;
    }

    private char readChar() throws IOException {
        return (char) (readByte() << 8 | readByte());
    }

    private int readByte() throws IOException {
        if (next == limit) {
            next = 0;
            limit = in.read(input, 0, input.length);
        }
        if (limit < 0) {
            throw new EOFException();
        }
        return input[next++] & 0xFF;
    }

    private void writeChar(int value) throws IOException {
        writeByte(value >> 8);
        writeByte(value);
    }

    private void writeByte(int value) throws IOException {
        if (length == output.length) {
            flush();
        }
        output[length++] = (byte) value;
    }
}
