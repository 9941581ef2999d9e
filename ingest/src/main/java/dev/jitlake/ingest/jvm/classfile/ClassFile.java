package dev.jitlake.ingest.jvm.classfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.carrotsearch.hppc.LongObjectHashMap;
import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** A class's source file and its methods' code. ASM's visitors hide lengths and offsets, so this walks the attributes. */
final class ClassFile {
    /** Kotlin numbers the lines of the functions that it inlines from the end of the file on, and says where that is. */
    private static final Pattern KOTLIN_LINES = Pattern.compile("(?s)\\*S Kotlin\n.*?\\*L\n(?:1#1,([0-9]{1,5}):1\n)?");

    /** When the file or its jar was last written, in milliseconds since the epoch. */
    final long modifiedMs;

    @Nullable
    String sourceFile;

    /** No higher number is a line of the source file. */
    int lastLine = Integer.MAX_VALUE;

    /** By {@link #key}. A corpus asks for many classes, so their texts are not kept. */
    private final LongObjectHashMap<@Nullable Code> methods = new LongObjectHashMap<>();

    /** It changes the array. */
    ClassFile(byte[] bytes, long modifiedMs) {
        this.modifiedMs = modifiedMs;
        ClassReader reader = readerOf(bytes);
        char[] scratch = new char[reader.getMaxStringLength()];
        int fields = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
        int attributes = members(reader, members(reader, fields, scratch), scratch);
        for (int count = reader.readUnsignedShort(attributes), at = attributes + 2; count > 0; count--) {
            String name = reader.readUTF8(at, scratch);
            if ("SourceFile".equals(name)) {
                sourceFile = reader.readUTF8(at + 6, scratch);
            } else if ("SourceDebugExtension".equals(name)) {
                Matcher map = KOTLIN_LINES.matcher(new String(bytes, at + 6, reader.readInt(at + 2), ISO_8859_1));
                if (map.find()) {
                    lastLine = map.group(1) == null ? 0 : Integer.parseInt(map.group(1));
                }
            }
            at = after(reader, at);
        }
    }

    /** The descriptors of the methods of a name. It changes the array. */
    static List<String> descriptors(byte[] bytes, String wanted) {
        List<String> descriptors = new ArrayList<>();
        ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public @Nullable MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                if (name.equals(wanted)) {
                    descriptors.add(descriptor);
                }
                return null;
            }
        };
        readerOf(bytes).accept(visitor, ClassReader.SKIP_CODE);
        return descriptors;
    }

    private static ClassReader readerOf(byte[] bytes) {
        // ASM refuses a version newer than itself, but the layout of the members is the same in all.
        ByteBuffer.wrap(bytes).putShort(6, (short) Opcodes.V17);
        return new ClassReader(bytes);
    }

    /**
     * A native method has the length 0, as in a log, and an abstract one has no code.
     *
     * @param descriptor or the length that a text gives in its place, which finds nothing if overloads share it
     */
    @Nullable
    Code of(String name, String descriptor) {
        return methods.get(key(name, descriptor));
    }

    /** Whether a text's name and length fit a method or several. */
    boolean has(String name, String descriptor) {
        return methods.containsKey(key(name, descriptor));
    }

    /** Reads the fields or the methods, and returns where they end. */
    private int members(ClassReader reader, int from, char[] scratch) {
        int at = from + 2;
        for (int count = reader.readUnsignedShort(from); count > 0; count--) {
            int member = at;
            Code code = (reader.readUnsignedShort(member) & Opcodes.ACC_NATIVE) != 0 ? Code.NATIVE : null;
            at += 8;
            for (int attributes = reader.readUnsignedShort(member + 6); attributes > 0; attributes--) {
                code = "Code".equals(reader.readUTF8(at, scratch)) ? code(reader, member, at, scratch) : code;
                at = after(reader, at);
            }
            if (code != null) {
                String name = reader.readUTF8(member + 2, scratch);
                methods.put(key(name, reader.readUTF8(member + 4, scratch)), code);
                long printed = key(name, Integer.toString(code.length));
                methods.put(printed, methods.containsKey(printed) ? null : code);
            }
        }
        return at;
    }

    private static Code code(ClassReader reader, int method, int attribute, char[] scratch) {
        int parameters = (Type.getArgumentsAndReturnSizes(reader.readUTF8(method + 4, scratch)) >> 2)
                - ((reader.readUnsignedShort(method) & Opcodes.ACC_STATIC) != 0 ? 1 : 0);
        int slots = reader.readUnsignedShort(attribute + 6) + reader.readUnsignedShort(attribute + 8) - parameters;
        int length = reader.readInt(attribute + 10);
        int start = attribute + 14;
        BitSet invokes = new BitSet();
        for (int offset = length - 1; offset >= 0; offset--) {
            int opcode = reader.readByte(start + offset);
            if (opcode >= Opcodes.INVOKEVIRTUAL && opcode <= Opcodes.INVOKEDYNAMIC) {
                invokes.set(offset);
            }
        }
        int attributes = start + length + 2 + 8 * reader.readUnsignedShort(start + length);
        char[] lines = {};
        for (int count = reader.readUnsignedShort(attributes), at = attributes + 2; count > 0; count--) {
            if ("LineNumberTable".equals(reader.readUTF8(at, scratch))) {
                int known = lines.length;
                lines = Arrays.copyOf(lines, known + 2 * reader.readUnsignedShort(at + 6));
                for (int i = known; i < lines.length; i++) {
                    lines[i] = (char) reader.readUnsignedShort(at + 8 + 2 * (i - known));
                }
            }
            at = after(reader, at);
        }
        return new Code(length, slots, invokes, lines);
    }

    private static int after(ClassReader reader, int attribute) {
        return attribute + 6 + reader.readInt(attribute + 2);
    }

    private static long key(String name, String descriptor) {
        return Hashing.komihash5_0().hashCharsToLong(name) * 31
                + Hashing.komihash5_0().hashCharsToLong(descriptor);
    }
}
