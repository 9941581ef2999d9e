package dev.jitlake.ingest.jvm.classfile;

import com.carrotsearch.hppc.LongLongHashMap;
import com.dynatrace.hash4j.hashing.Hashing;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads {@code code_length} from a class file. ASM's visitors hide it, and can only estimate it from the instructions. */
final class CodeLengths {
    /** @param stackSlots the operand stack and the locals, less the parameters */
    record Code(int length, int stackSlots) {}

    /** By {@link #key}, the length in the upper half and the slots in the lower. A corpus asks for many classes. */
    private final LongLongHashMap methods = new LongLongHashMap();

    /** It changes the array. */
    CodeLengths(byte[] classFile) {
        ClassReader reader = readerOf(classFile);
        int fields = reader.header + 8 + 2 * reader.readUnsignedShort(reader.header + 6);
        members(reader, members(reader, fields));
    }

    /** The descriptors of the methods of a name, which the lengths are not kept by. It changes the array. */
    static List<String> descriptors(byte[] classFile, String wanted) {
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
        readerOf(classFile).accept(visitor, ClassReader.SKIP_CODE);
        return descriptors;
    }

    private static ClassReader readerOf(byte[] classFile) {
        // ASM refuses a version newer than itself, but the layout of the members is the same in all.
        ByteBuffer.wrap(classFile).putShort(6, (short) Opcodes.V17);
        return new ClassReader(classFile);
    }

    /** A native method has the length 0, as in a log, and an abstract one has none. */
    @Nullable
    Code of(String name, String descriptor) {
        long packed = methods.getOrDefault(key(name, descriptor), -1);
        return packed < 0 ? null : new Code((int) (packed >>> Integer.SIZE), (int) packed);
    }

    /** Reads the fields or the methods, and returns where they end. */
    private int members(ClassReader reader, int from) {
        char[] scratch = new char[reader.getMaxStringLength()];
        int at = from + 2;
        for (int count = reader.readUnsignedShort(from); count > 0; count--) {
            int member = at;
            int access = reader.readUnsignedShort(member);
            long packed = (access & Opcodes.ACC_NATIVE) != 0 ? 0 : -1;
            at += 8;
            for (int attributes = reader.readUnsignedShort(member + 6); attributes > 0; attributes--) {
                if ("Code".equals(reader.readUTF8(at, scratch))) {
                    int parameters = (Type.getArgumentsAndReturnSizes(reader.readUTF8(member + 4, scratch)) >> 2)
                            - ((access & Opcodes.ACC_STATIC) != 0 ? 1 : 0);
                    int slots = reader.readUnsignedShort(at + 6) + reader.readUnsignedShort(at + 8) - parameters;
                    packed = (long) reader.readInt(at + 10) << Integer.SIZE | Integer.toUnsignedLong(slots);
                }
                at += 6 + reader.readInt(at + 2);
            }
            if (packed >= 0) {
                methods.put(key(reader.readUTF8(member + 2, scratch), reader.readUTF8(member + 4, scratch)), packed);
            }
        }
        return at;
    }

    private static long key(String name, String descriptor) {
        return Hashing.komihash5_0().hashCharsToLong(name) * 31
                + Hashing.komihash5_0().hashCharsToLong(descriptor);
    }
}
