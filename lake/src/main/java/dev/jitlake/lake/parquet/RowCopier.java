package dev.jitlake.lake.parquet;

import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.Row;
import dev.jitlake.schemas.Table;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Field;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Copies the fields of a row to their columns. Reflection would box each one and cost more than its encoding, so each
 * table gets a generated subclass, with one such line for each field:
 *
 * <pre>{@code block.put(1, ((InlineRow) row).compileId);}</pre>
 */
abstract class RowCopier {
    private static final Map<Table, RowCopier> GENERATED = new ConcurrentHashMap<>();

    /** Maps go straight to the group. The first column, {@code run_id}, is left to the caller. */
    abstract void copy(Row row, Block block, RowGroup group);

    static RowCopier of(Table table) {
        return GENERATED.computeIfAbsent(table, RowCopier::generate);
    }

    private static RowCopier generate(Table table) {
        String base = Type.getInternalName(RowCopier.class);
        ClassWriter subclass = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        subclass.visit(Opcodes.V17, Opcodes.ACC_FINAL, base + '$' + table.sqlName(), null, base, null);

        MethodVisitor constructor = subclass.visitMethod(0, "<init>", "()V", null, null);
        constructor.visitVarInsn(Opcodes.ALOAD, 0);
        constructor.visitMethodInsn(Opcodes.INVOKESPECIAL, base, "<init>", "()V", false);
        end(constructor);

        String parameters = Type.getMethodDescriptor(
                Type.VOID_TYPE, Type.getType(Row.class), Type.getType(Block.class), Type.getType(RowGroup.class));
        MethodVisitor copy = subclass.visitMethod(0, "copy", parameters, null, null);
        List<Column> columns = table.columns();
        for (int i = 1; i < columns.size(); i++) {
            copyField(copy, i, columns.get(i).field());
        }
        end(copy);
        try {
            return (RowCopier) MethodHandles.lookup()
                    .defineHiddenClass(subclass.toByteArray(), true)
                    .lookupClass()
                    .getDeclaredConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException e) {
            throw new IllegalStateException("cannot make the copier of " + table.sqlName(), e);
        }
    }

    private static void copyField(MethodVisitor copy, int position, Field field) {
        Class<?> type = field.getType();
        String row = Type.getInternalName(field.getDeclaringClass());
        boolean isMap = type == Map.class;
        copy.visitVarInsn(Opcodes.ALOAD, isMap ? 3 : 2);
        copy.visitLdcInsn(position);
        copy.visitVarInsn(Opcodes.ALOAD, 1);
        copy.visitTypeInsn(Opcodes.CHECKCAST, row);
        copy.visitFieldInsn(Opcodes.GETFIELD, row, field.getName(), Type.getDescriptor(type));
        Type value = Type.getType(type.isEnum() ? Enum.class : type);
        copy.visitMethodInsn(
                Opcodes.INVOKEVIRTUAL,
                Type.getInternalName(isMap ? RowGroup.class : Block.class),
                "put",
                Type.getMethodDescriptor(Type.VOID_TYPE, Type.INT_TYPE, value),
                false);
    }

    private static void end(MethodVisitor method) {
        method.visitInsn(Opcodes.RETURN);
        method.visitMaxs(0, 0);
        method.visitEnd();
    }
}
