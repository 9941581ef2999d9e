package dev.jitlake.capture.hotspot.driver;

import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;

/**
 * Leaves the VM as if each instruction of some methods, and of the callees that may be inlined into them, had run once:
 * classes are loaded and initialized, and call sites linked. At any other instruction C2 plants a trap and compiles no
 * further, and neither compiler inlines the call.
 */
final class Linker {
    private final Jvmci vm;
    private final InitializerGuard guard;
    private final int maxCalleeBytes;
    private final int maxHotBytes;
    private final Queue<Object> waiting = new ArrayDeque<>();
    private final Set<Object> seen = new HashSet<>();
    private final Set<Object> tried = new HashSet<>();

    /** By class, and by opcode and operand: the class or callee that the instruction stands for, if any. */
    private final Map<Object, Map<Long, @Nullable Object>> linked = new HashMap<>();

    /** Callees are followed up to these sizes; without a profile, C2 takes calls of and in constructors for hot. */
    Linker(Jvmci vm, InitializerGuard guard, int maxCalleeBytes, int maxHotBytes) {
        this.vm = vm;
        this.guard = guard;
        this.maxCalleeBytes = maxCalleeBytes;
        this.maxHotBytes = maxHotBytes;
    }

    void link(Executable root) throws ReflectiveOperationException {
        Object first = vm.methodOf(root);
        if (seen.add(first)) {
            waiting.add(first);
        }
        while (!waiting.isEmpty()) {
            linkBody(waiting.remove());
        }
    }

    private void linkBody(Object method) throws ReflectiveOperationException {
        byte[] code = vm.codeOf(method);
        if (code == null) {
            return;
        }
        Object pool = vm.poolOf(method);
        Map<Long, @Nullable Object> ofClass = linked.get(pool);
        if (ofClass == null) {
            ofClass = new HashMap<>();
            linked.put(pool, ofClass);
        }
        for (int index : vm.catchesOf(method)) {
            linkOnce(ofClass, method, pool, index, Opcodes.CHECKCAST);
        }
        List<Object> created = new ArrayList<>();
        for (Instructions at = new Instructions(code); at.next(); ) {
            int opcode = at.opcode();
            Object meant = refersToPool(opcode) ? linkOnce(ofClass, method, pool, at.index(), opcode) : null;
            if (meant != null && opcode == Opcodes.NEW) {
                created.add(meant);
            } else if (meant != null && (opcode == Opcodes.INVOKEVIRTUAL || opcode == Opcodes.INVOKEINTERFACE)) {
                followOverrides(method, meant, created);
            }
        }
    }

    private static boolean refersToPool(int opcode) {
        return (opcode >= Opcodes.LDC && opcode <= Instructions.LDC2_W)
                || (opcode >= Opcodes.GETSTATIC && opcode <= Opcodes.NEW)
                || opcode == Opcodes.ANEWARRAY
                || opcode == Opcodes.CHECKCAST
                || opcode == Opcodes.INSTANCEOF
                || opcode == Opcodes.MULTIANEWARRAY;
    }

    private @Nullable Object linkOnce(
            Map<Long, @Nullable Object> ofClass, Object method, Object pool, int index, int opcode)
            throws ReflectiveOperationException {
        Long key = (long) index << Byte.SIZE | opcode;
        if (!ofClass.containsKey(key)) {
            try {
                ofClass.put(key, linkInstruction(method, pool, index, opcode));
            } catch (InvocationTargetException missingClass) {
                // As in a real run, the compilers stop at a use of an absent dependency.
                ofClass.put(key, null);
            } finally {
                guard.leave();
            }
        }
        return ofClass.get(key);
    }

    private @Nullable Object linkInstruction(Object method, Object pool, int index, int opcode)
            throws ReflectiveOperationException {
        boolean isConstant = opcode <= Instructions.LDC2_W;
        // These may run a bootstrap method.
        if ((isConstant || opcode == Opcodes.INVOKEDYNAMIC) && !guard.enter(vm.nameOf(vm.holderOf(method)))) {
            return null;
        }
        vm.link(pool, index, opcode);
        if (isConstant) {
            vm.resolveConstant(pool, index);
        } else if (opcode == Opcodes.NEW) {
            Object type = vm.typeAt(pool, index, opcode);
            return initialize(type) ? type : null;
        } else if (opcode <= Opcodes.PUTFIELD) {
            Object holder = vm.loadField(pool, index, opcode, method);
            if (opcode <= Opcodes.PUTSTATIC) {
                initialize(holder);
            }
        } else if (opcode <= Opcodes.INVOKEDYNAMIC) {
            Object callee = vm.calleeAt(pool, index, opcode);
            if (callee != null) {
                follow(method, callee);
                vm.loadSignature(callee, vm.holderOf(method));
            }
            return callee;
        }
        return null;
    }

    /** The compilers know the class of an object that the method has made, and so the callee of a virtual call on it. */
    private void followOverrides(Object caller, Object callee, List<Object> receivers)
            throws ReflectiveOperationException {
        for (Object receiver : receivers) {
            try {
                Object override = vm.dispatch(callee, receiver);
                if (override != null) {
                    follow(caller, override);
                }
            } catch (InvocationTargetException missingClass) {
                // The call stays a call.
            }
        }
    }

    private void follow(Object caller, Object callee) throws ReflectiveOperationException {
        Object holder = vm.holderOf(callee);
        if (!seen.contains(callee) && initialize(holder) && mayBeInlined(caller, callee)) {
            seen.add(callee);
            waiting.add(callee);
            vm.loadSignature(callee, holder);
        }
    }

    private boolean mayBeInlined(Object caller, Object callee) throws ReflectiveOperationException {
        int bytes = vm.sizeOf(callee);
        return bytes <= maxCalleeBytes
                || (bytes <= maxHotBytes && (vm.isConstructor(callee) || vm.isConstructor(caller)))
                || vm.isForceInline(callee);
    }

    /** Returns whether the class is initialized now. */
    private boolean initialize(Object type) throws ReflectiveOperationException {
        if (!vm.isInitialized(type) && tried.add(type) && guard.enter(vm.nameOf(type))) {
            try {
                vm.initialize(type);
            } finally {
                guard.leave();
            }
        }
        return vm.isInitialized(type);
    }
}
