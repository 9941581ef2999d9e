package dev.jitlake.ingest.hotspot;

import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/** Reads {@code code_length} from a class file. ASM's visitors hide it, and can only estimate it from the instructions. */
final class CodeLengths {
    /** @param stackSlots the operand stack and the locals, less the parameters */
    record Code(int length, int stackSlots) {}

    private final ClassReader reader;
    private final char[] scratch;
    private int at;

    private CodeLengths(byte[] classFile) {
        byte[] copy = classFile.clone();
        // ASM refuses a version newer than itself, but the layout of the members is the same in all.
        ByteBuffer.wrap(copy).putShort(6, (short) Opcodes.V17);
        reader = new ClassReader(copy);
        scratch = new char[reader.getMaxStringLength()];
    }

    /** The lengths by name and descriptor. A native method has 0, as in a log, and an abstract one has none. */
    static Map<String, Code> of(byte[] classFile) {
        CodeLengths file = new CodeLengths(classFile);
        file.at = file.reader.header + 8 + 2 * file.reader.readUnsignedShort(file.reader.header + 6);
        file.members(); // The fields.
        return file.members();
    }

    private Map<String, Code> members() {
        Map<String, Code> lengths = new HashMap<>();
        int count = reader.readUnsignedShort(at);
        at += 2;
        for (int member = 0; member < count; member++) {
            int access = reader.readUnsignedShort(at);
            String descriptor = reader.readUTF8(at + 4, scratch);
            String key = reader.readUTF8(at + 2, scratch) + descriptor;
            if ((access & Opcodes.ACC_NATIVE) != 0) {
                lengths.put(key, new Code(0, 0));
            }
            int attributes = reader.readUnsignedShort(at + 6);
            at += 8;
            for (int attribute = 0; attribute < attributes; attribute++) {
                if ("Code".equals(reader.readUTF8(at, scratch))) {
                    int parameters = (Type.getArgumentsAndReturnSizes(descriptor) >> 2)
                            - ((access & Opcodes.ACC_STATIC) != 0 ? 1 : 0);
                    int slots = reader.readUnsignedShort(at + 6) + reader.readUnsignedShort(at + 8) - parameters;
                    lengths.put(key, new Code(reader.readInt(at + 10), slots));
                }
                at += 6 + reader.readInt(at + 2);
            }
        }
        return lengths;
    }
}
