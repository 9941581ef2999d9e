package dev.jitlake.ingest.hotspot.log;

import com.carrotsearch.hppc.IntArrayList;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CountScale;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The ids that a task gives to types, classes and methods. They mean other things in the next task. */
final class TaskDictionary {
    /** The largest real tasks reach some 20,000. */
    private static final int MAX_ID = 1 << 22;

    /**
     * A {@code <method>}, as it was at the time of the compile. C1 decides without counts, so its tasks keep none.
     *
     * @param codeId the compile id of the code that it had
     */
    record Definition(
            RunMethod method,
            JvmMethod name,
            int bytes,
            long invocations,
            int codeId,
            @Nullable CountScale scale) {}

    private final LogScanner scanner;
    private final LogMethods methods;
    private final IntArrayList defined = new IntArrayList();
    private final IntArrayList argumentIds = new IntArrayList();
    private final List<LogNames.Type> arguments = new ArrayList<>();
    private List<Definition> definitions = List.of();
    private @Nullable Object[] values = new Object[2048];
    private boolean isC1;

    TaskDictionary(LogScanner scanner, LogMethods methods) {
        this.scanner = scanner;
        this.methods = methods;
    }

    /** @param ofTask is given the methods that the task defines */
    void beginTask(List<Definition> ofTask, boolean ofC1) {
        isC1 = ofC1;
        definitions = ofTask;
        for (int i = 0; i < defined.size(); i++) {
            values[defined.get(i)] = null;
        }
        defined.elementsCount = 0;
    }

    void defineType(boolean primitive) throws CorruptTraceException {
        define(scanner.element.integer(Attribute.ID), LogNames.type(scanner.element, primitive));
    }

    void defineMethod() throws CorruptTraceException {
        Element element = scanner.element;
        int id = element.integer(Attribute.ID);
        LogNames.Type holder = type(element.integer(Attribute.HOLDER));
        LogNames.Type result = type(element.integer(Attribute.RETURN));
        argumentIds.elementsCount = 0;
        arguments.clear();
        element.integers(Attribute.ARGUMENTS, argumentIds);
        for (int i = 0; i < argumentIds.size(); i++) {
            arguments.add(type(argumentIds.get(i)));
        }
        LogMethods.Named named = methods.defined(element, holder, arguments, result);
        // An unloaded method has no length, and that of an abstract one says nothing about what would be inlined.
        boolean isAbstract = Modifier.isAbstract(element.integer(Attribute.FLAGS, 0));
        int bytes = isAbstract ? CallSite.UNKNOWN : element.integer(Attribute.BYTES, CallSite.UNKNOWN);
        long invocations = isC1 ? CallSite.UNKNOWN : element.number(Attribute.IICOUNT, CallSite.UNKNOWN);
        int codeId = isC1 ? CallSite.UNKNOWN : element.integer(Attribute.COMPILE_ID, CallSite.UNKNOWN);
        Definition definition = new Definition(
                named.method(), named.name(), bytes, invocations, codeId, isC1 ? null : new CountScale());
        define(id, definition);
        definitions.add(definition);
    }

    /** The method that the current element refers to. */
    Definition method() throws CorruptTraceException {
        int id = scanner.element.integer(Attribute.METHOD);
        if (value(id) instanceof Definition definition) {
            return definition;
        }
        throw scanner.corrupt("the task has not defined a method " + id);
    }

    /** The class that an attribute of the current element refers to. */
    JvmType type(Attribute attribute) throws CorruptTraceException {
        return type(scanner.element.integer(attribute)).type();
    }

    private LogNames.Type type(int id) throws CorruptTraceException {
        if (value(id) instanceof LogNames.Type type) {
            return type;
        }
        throw scanner.corrupt("the task has not defined a type " + id);
    }

    private @Nullable Object value(int id) {
        return id >= 0 && id < values.length ? values[id] : null;
    }

    private void define(int id, Object value) throws CorruptTraceException {
        if (id < 0 || id >= MAX_ID) {
            throw scanner.corrupt("the id " + id + " is outside the limit of " + MAX_ID);
        } else if (id >= values.length) {
            values = Arrays.copyOf(values, 2 * id);
        }
        values[id] = value;
        defined.add(id);
    }
}
