package dev.jitlake.lab.features;

import static org.objectweb.asm.Opcodes.*;

import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.lab.features.Classes.Body;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** A lambda's class has no file, but its constructor's code follows from its descriptor: it stores what was captured. */
final class LambdaConstructor {
    private LambdaConstructor() {}

    static boolean is(JvmMethod method) {
        return method.name().equals("<init>") && method.type().stable().endsWith("$$Lambda");
    }

    static Body body(String descriptor) {
        MethodNode method = new MethodNode(ACC_PRIVATE, "<init>", descriptor, null, null);
        method.visitVarInsn(ALOAD, 0);
        method.visitMethodInsn(INVOKESPECIAL, "java/lang/Object", "<init>", "()V", false);
        int slot = 1;
        for (Type captured : Type.getArgumentTypes(descriptor)) {
            method.visitVarInsn(ALOAD, 0);
            method.visitVarInsn(captured.getOpcode(ILOAD), slot);
            method.visitFieldInsn(PUTFIELD, "Lambda", "captured" + slot, captured.getDescriptor());
            slot += captured.getSize();
        }
        method.visitInsn(RETURN);
        method.visitMaxs(3, slot);
        return new Body(method, Map.of(1, method.instructions.get(1)));
    }
}
