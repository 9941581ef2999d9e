package dev.jitlake.lab.features;

import dev.jitlake.ingest.jvm.JvmMethod;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** The class files of one VM, each fetched once. Names have slashes. */
final class Classes {
    private static final String ANNOTATIONS = "Ljdk/internal/vm/annotation/";

    /** Marked as intrinsics only so that the compiler can recognize them; they are inlined or called like any other. */
    private static final Set<String> RECOGNIZED_OWNERS = Set.of("java/lang/StringBuilder", "java/lang/StringBuffer");

    private static final String RECOGNIZED_NAMES = "<init>|valueOf|[a-z]+Value|toString";

    private final Map<String, Optional<Parsed>> classes = new HashMap<>();
    private final Map<Long, Optional<Body>> bodies = new HashMap<>();
    private Function<String, byte @Nullable []> files = name -> null;

    /** A method with the instruction at each bytecode offset. */
    record Body(MethodNode method, Map<Integer, AbstractInsnNode> byOffset) {}

    private record Parsed(byte[] file, ClassNode members) {}

    /** Where to find those that were not asked for yet. */
    void fetchFrom(Function<String, byte @Nullable []> source) {
        files = source;
    }

    /** Null without a class file, which no hidden class has. */
    @Nullable
    Body body(@Nullable JvmMethod name) {
        if (name == null) {
            return null;
        } else if (name.type().hidden()) {
            return LambdaConstructor.is(name) ? LambdaConstructor.body(name.descriptor()) : null;
        }
        return bodies.computeIfAbsent(
                        name.id(),
                        id -> find(name.type().name().replace('.', '/')).flatMap(type -> read(type, name)))
                .orElse(null);
    }

    private static Optional<Body> read(Parsed type, JvmMethod name) {
        return declared(type, name.name(), name.descriptor()).map(member -> {
            MethodNode method = new MethodNode(member.access, member.name, member.desc, null, null);
            Map<Integer, Integer> positions = new HashMap<>();
            ClassReader reader = new ClassReader(type.file) {
                @Override
                protected void readBytecodeInstructionOffset(int offset) {
                    positions.put(offset, method.instructions.size());
                }
            };
            reader.accept(
                    new ClassVisitor(Opcodes.ASM9) {
                        @Override
                        public @Nullable MethodVisitor visitMethod(
                                int access, String simple, String descriptor, String signature, String[] exceptions) {
                            return simple.equals(member.name) && descriptor.equals(member.desc) ? method : null;
                        }
                    },
                    ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
            Map<Integer, AbstractInsnNode> byOffset = new HashMap<>();
            positions.forEach(
                    (offset, position) -> byOffset.put(offset, Flow.skipLabels(method.instructions.get(position))));
            return new Body(method, byOffset);
        });
    }

    /** A field that a superclass or an interface declares counts as not final. */
    boolean isFinal(FieldInsnNode field) {
        return find(field.owner).stream()
                .flatMap(type -> type.members.fields.stream())
                .anyMatch(member -> member.name.equals(field.name) && (member.access & Opcodes.ACC_FINAL) != 0);
    }

    boolean isIntrinsic(MethodInsnNode call) {
        if (call.owner.startsWith("[")) {
            return call.name.equals("clone");
        }
        return call.owner.matches("(java|jdk|sun|com/sun)/.*")
                && !RECOGNIZED_OWNERS.contains(call.owner)
                && find(call.owner)
                        .flatMap(type -> declared(type, call.name, call.desc))
                        .filter(method -> isMarked(method, "IntrinsicCandidate"))
                        .isPresent()
                && !call.name.matches(RECOGNIZED_NAMES);
    }

    /** Whether it has one of the JDK's annotations for the VM. */
    static boolean isMarked(MethodNode method, String annotation) {
        List<AnnotationNode> marks = method.visibleAnnotations == null ? List.of() : method.visibleAnnotations;
        return marks.stream().anyMatch(mark -> mark.desc.equals(ANNOTATIONS + annotation + ";"));
    }

    private static Optional<MethodNode> declared(Parsed type, String name, String descriptor) {
        return type.members.methods.stream()
                .filter(method -> method.name.equals(name) && method.desc.equals(descriptor))
                .findFirst();
    }

    private Optional<Parsed> find(String name) {
        return classes.computeIfAbsent(
                name,
                unused ->
                        Optional.ofNullable(files.apply(name.replace('/', '.'))).flatMap(Classes::parse));
    }

    private static Optional<Parsed> parse(byte[] file) {
        try {
            // ASM refuses a version newer than itself, though the instructions are the same.
            ByteBuffer.wrap(file).putShort(6, (short) Opcodes.V17);
            ClassNode members = new ClassNode();
            new ClassReader(file).accept(members, ClassReader.SKIP_CODE);
            return Optional.of(new Parsed(file, members));
        } catch (RuntimeException notAClassFile) {
            // A loader may decrypt what it reads.
            return Optional.empty();
        }
    }
}
