package dev.jitlake.ingest.jvm.classfile;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.carrotsearch.hppc.CharArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import dev.jitlake.ingest.jvm.JvmMethod;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** A class's source file and its methods' code. ASM's visitors hide lengths and offsets, so this walks the attributes. */
final class ClassFile {
    /** Kotlin numbers the lines of the functions that it inlines from the end of the file on, and says where that is. */
    private static final Pattern KOTLIN_LINES = Pattern.compile("(?s)\\*S Kotlin\n.*?\\*L\n(?:1#1,([0-9]{1,5}):1\n)?");

    private static final int NO_CODE = -1;
    private static final int NATIVE = -2;

    /** When the file or its jar was last written, in milliseconds since the epoch. */
    final long modifiedMs;

    @Nullable
    String sourceFile;

    /** No higher number is a line of the source file. */
    int lastLine = Integer.MAX_VALUE;

    /** Where in {@link #code} each method starts, by its member id. A corpus asks for many classes, so no text is kept. */
    private final LongIntHashMap methods = new LongIntHashMap();

    private final char[] code;

    /** It changes the array. */
    ClassFile(byte[] bytes, long modifiedMs) {
        this.modifiedMs = modifiedMs;
        ClassReader reader = readerOf(bytes);
        char[] scratch = new char[reader.getMaxStringLength()];
        int fields = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
        CharArrayList all = new CharArrayList(bytes.length / 8);
        int attributes = members(reader, members(reader, fields, scratch, all), scratch, all);
        code = all.toArray();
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
     * A native method has the length 0, as in a log, and an abstract one has no code. The length that a text gives in
     * place of a descriptor finds nothing if overloads share it.
     */
    @Nullable
    Code of(JvmMethod method) {
        int start = methods.getOrDefault(method.memberId(), NO_CODE);
        return start == NO_CODE ? null : start == NATIVE ? Code.NATIVE : new Code(code, start);
    }

    /** Whether a text's name and length fit a method or several. */
    boolean has(JvmMethod method) {
        return methods.containsKey(method.memberId());
    }

    /** Reads the fields or the methods, and returns where they end. */
    private int members(ClassReader reader, int from, char[] scratch, CharArrayList all) {
        int at = from + 2;
        for (int count = reader.readUnsignedShort(from); count > 0; count--) {
            int member = at;
            int start = (reader.readUnsignedShort(member) & Opcodes.ACC_NATIVE) != 0 ? NATIVE : NO_CODE;
            int length = 0;
            at += 8;
            for (int attributes = reader.readUnsignedShort(member + 6); attributes > 0; attributes--) {
                if ("Code".equals(reader.readUTF8(at, scratch))) {
                    start = all.size();
                    length = Code.append(reader, member, at, scratch, all);
                }
                at = after(reader, at);
            }
            if (start != NO_CODE) {
                String name = reader.readUTF8(member + 2, scratch);
                methods.put(JvmMethod.memberId(name, reader.readUTF8(member + 4, scratch)), start);
                long printed = JvmMethod.memberId(name, Integer.toString(length));
                methods.put(printed, methods.containsKey(printed) ? NO_CODE : start);
            }
        }
        return at;
    }

    static int after(ClassReader reader, int attribute) {
        return attribute + 6 + reader.readInt(attribute + 2);
    }
}
