package dev.jitlake.ingest.jvm.classfile;

import dev.jitlake.ingest.jvm.JvmType;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.Trace;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.MethodRow;
import dev.jitlake.schemas.SourceLineRow;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Gives a run's sites their source lines. A class file serves only if nothing in the run contradicts it, since a change
 * to one method moves the lines of the others. Without one, a site has the line that the recording gave it, if any.
 */
public final class SourceLines {
    private final ClassFiles.Sizes classPath;
    private final @Nullable Instant startedAt;
    private final Consumer<String> remarks;
    private final List<String> otherBuilds = new ArrayList<>();
    private final List<String> rebuilt = new ArrayList<>();

    public SourceLines(ClassFiles.Sizes classPath, @Nullable Instant startedAt, Consumer<String> remarks) {
        this.classPath = classPath;
        this.startedAt = startedAt;
        this.remarks = remarks;
    }

    /** Emits the methods, with their lines and what else their class files say. */
    public void emitWith(RunMethods methods, RowSink sink) {
        for (List<RunMethod> ofClass : methods.byClass()) {
            ClassFile file = classPath.isEmpty() ? null : fileThatRan(ofClass);
            for (RunMethod method : ofClass) {
                if (method.isUsed()) {
                    emit(method, file, sink);
                }
            }
        }
        remark(otherBuilds, "not the build that ran");
        remark(rebuilt, "written after the run began; if it is the same build, name it with --classpath");
    }

    private void emit(RunMethod method, @Nullable ClassFile file, RowSink sink) {
        MethodRow row = method.toRow();
        row.stackSlots = method.stackUntested ? classPath.stackSlots(method) : null;
        row.sourceFile = file == null ? null : file.sourceFile;
        sink.add(row);
        Code code = file == null ? null : file.of(method.name);
        for (int offset = method.nextSite(0); offset >= 0; offset = method.nextSite(offset + 1)) {
            int line = code == null ? method.recordedLine(offset) : code.lineAt(offset);
            if (line > 0 && (file == null || line <= file.lastLine)) {
                sink.add(new SourceLineRow(method.name.id(), offset, line));
            }
        }
    }

    private @Nullable ClassFile fileThatRan(List<RunMethod> ofClass) {
        JvmType type = ofClass.get(0).name.type();
        ClassFiles.Found found;
        try {
            found = classPath.find(type);
        } catch (JitlakeException damaged) {
            otherBuilds.add(type.name());
            return null;
        }
        if (found == null) {
            return null;
        }
        ClassFile file = found.file();
        boolean fits = true;
        for (RunMethod method : ofClass) {
            fits = fits && !classPath.distrusts(method.name) && fits(method, file);
        }
        if (found.root().isJdk()) {
            // JFR rewrites some of the JDK's classes, which is nothing to tell the user.
            return fits && classPath.hasExactJdk(found.root()) ? file : null;
        } else if (!fits) {
            otherBuilds.add(type.name());
            return null;
        } else if (startedAt != null && found.isCaptured() && file.modifiedMs > startedAt.toEpochMilli()) {
            // A new comment moves the lines and leaves the bytecode as it was.
            rebuilt.add(type.name());
            return null;
        }
        return file;
    }

    private static boolean fits(RunMethod method, ClassFile file) {
        Code code = file.of(method.name);
        if (code == null) {
            // The VM adds methods of its own to an interface, which throw AbstractMethodError and are never compiled.
            boolean hasRun =
                    method.nextSite(1) >= 0 && (method.bytes() > 0 || method.name.identity() == Identity.EXACT);
            return !hasRun || file.has(method.name);
        } else if (code == Code.NATIVE) {
            return method.bytes() <= 0;
        } else if (!method.mayHaveBytes(code.length())) {
            return false;
        }
        for (int offset = method.nextSite(0); offset >= 0; offset = method.nextSite(offset + 1)) {
            int recorded = method.recordedLine(offset);
            if (offset >= code.length()
                    || (method.callsAt(offset) && !code.mayCallAt(offset))
                    || (recorded != RunMethod.UNKNOWN && recorded != code.lineAt(offset))) {
                return false;
            }
        }
        return true;
    }

    private void remark(List<String> classes, String why) {
        if (!classes.isEmpty()) {
            remarks.accept("took no source lines from " + Trace.count(classes.size(), "class file") + ", such as "
                    + classes.get(0) + ": " + why);
        }
    }
}
