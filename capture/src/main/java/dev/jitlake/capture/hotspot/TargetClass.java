package dev.jitlake.capture.hotspot;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * A class of the target with all its methods, as its class file lists them. Reflection would not do: it lists nothing
 * of a class that fails to load.
 */
record TargetClass(String name, List<Member> methods) {
    /** @param skipCause why the driver is not even asked, or null */
    record Member(String name, String descriptor, @Nullable String skipCause) {}

    static TargetClass read(byte[] classFile) {
        List<Member> methods = new ArrayList<>();
        ClassReader reader = new ClassReader(classFile);
        reader.accept(
                new ClassVisitor(Opcodes.ASM9) {
                    @Override
                    public @Nullable MethodVisitor visitMethod(
                            int access, String name, String descriptor, String signature, String[] exceptions) {
                        methods.add(new Member(name, descriptor, skipCause(access, name)));
                        return null;
                    }
                },
                ClassReader.SKIP_CODE);
        methods.sort(Comparator.comparing(Member::name).thenComparing(Member::descriptor));
        return new TargetClass(reader.getClassName().replace('/', '.'), methods);
    }

    private static @Nullable String skipCause(int access, String name) {
        if ((access & Opcodes.ACC_ABSTRACT) != 0) {
            return "abstract";
        } else if ((access & Opcodes.ACC_NATIVE) != 0) {
            return "native";
        }
        return name.equals("<clinit>") ? "static initializer" : null;
    }

    /** This class with one cause for all the methods that would have been compiled. */
    TargetClass skipped(String cause) {
        return new TargetClass(
                name,
                methods.stream()
                        .map(method -> method.skipCause() == null
                                ? new Member(method.name(), method.descriptor(), cause)
                                : method)
                        .toList());
    }

    String nameOf(Member method) {
        return name + "::" + method.name() + method.descriptor();
    }

    /** This class without the compilable methods whose {@link #nameOf names} are not among these. */
    TargetClass only(Set<String> chosen) {
        return new TargetClass(
                name,
                methods.stream()
                        .filter(method -> method.skipCause() != null || chosen.contains(nameOf(method)))
                        .toList());
    }

    List<Member> compilable() {
        return methods.stream().filter(method -> method.skipCause() == null).toList();
    }
}
