package dev.jitlake.capture.hotspot.driver;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The files through which a capture and its driver talk, all in the driver's working folder. Names in class files may
 * hold any character, so they travel in the class files' own encoding.
 */
public final class Protocol {
    /** The driver's exit status when the VM has switched its compilers off. */
    public static final int COMPILERS_OFF = 75;

    private static final Path PLAN = Path.of("plan");
    private static final Path VERDICTS = Path.of("verdicts");
    private static final int MAX_DETAIL = 300;

    public record PlannedMethod(String name, String descriptor) {}

    public record PlannedClass(String name, List<PlannedMethod> methods) {}

    /** What to compile, and the classes whose initializers must not run. */
    public record Plan(List<PlannedClass> classes, Set<String> barred) {}

    public enum Outcome {
        COMPILED,
        COMPILE_FAILED,
        NOT_COMPILABLE,
        HIDDEN_FROM_REFLECTION,
        CLASS_FAILED_TO_LOAD,
        CLASS_FAILED_TO_INITIALIZE,
        INITIALIZER_HUNG,
        INITIALIZER_EXITED;

        /** True if the driver ended here, so that the plan has to be run again without the class in the detail. */
        public boolean endsTheVm() {
            return this == INITIALIZER_HUNG || this == INITIALIZER_EXITED;
        }
    }

    /** What became of the method at this place in the plan; of all methods of the class if {@code method} is -1. */
    public record Verdict(int type, int method, Outcome outcome, String detail) {
        public static final int WHOLE_CLASS = -1;

        /** The {@code type} of a class that need not be in the plan. */
        static final int ANY_CLASS = -1;
    }

    private Protocol() {}

    public static void writePlan(Path folder, Plan plan) throws IOException {
        try (DataOutputStream out = output(folder.resolve(PLAN))) {
            out.writeInt(plan.barred().size());
            for (String type : plan.barred()) {
                out.writeUTF(type);
            }
            out.writeInt(plan.classes().size());
            for (PlannedClass type : plan.classes()) {
                out.writeUTF(type.name());
                out.writeInt(type.methods().size());
                for (PlannedMethod method : type.methods()) {
                    out.writeUTF(method.name());
                    out.writeUTF(method.descriptor());
                }
            }
        }
    }

    static Plan readPlan() throws IOException {
        try (DataInputStream in = input(PLAN)) {
            Set<String> barred = new HashSet<>();
            for (int count = in.readInt(); count > 0; count--) {
                barred.add(in.readUTF());
            }
            List<PlannedClass> plan = new ArrayList<>();
            for (int types = in.readInt(); types > 0; types--) {
                String name = in.readUTF();
                List<PlannedMethod> methods = new ArrayList<>();
                for (int count = in.readInt(); count > 0; count--) {
                    methods.add(new PlannedMethod(in.readUTF(), in.readUTF()));
                }
                plan.add(new PlannedClass(name, methods));
            }
            return new Plan(plan, barred);
        }
    }

    static void writeVerdicts(List<Verdict> verdicts) throws IOException {
        Path partial = Path.of("verdicts.tmp");
        try (DataOutputStream out = output(partial)) {
            out.writeInt(verdicts.size());
            for (Verdict verdict : verdicts) {
                out.writeInt(verdict.type());
                out.writeInt(verdict.method());
                out.writeUTF(verdict.outcome().name());
                String detail = verdict.detail();
                boolean isWhole = verdict.outcome().endsTheVm() || detail.length() <= MAX_DETAIL;
                out.writeUTF(isWhole ? detail : detail.substring(0, MAX_DETAIL));
            }
        }
        Files.move(partial, VERDICTS);
    }

    /** Null if the driver did not get to write them. */
    public static @Nullable List<Verdict> readVerdicts(Path folder) throws IOException {
        if (!Files.exists(folder.resolve(VERDICTS))) {
            return null;
        }
        try (DataInputStream in = input(folder.resolve(VERDICTS))) {
            List<Verdict> verdicts = new ArrayList<>();
            for (int count = in.readInt(); count > 0; count--) {
                verdicts.add(new Verdict(in.readInt(), in.readInt(), Outcome.valueOf(in.readUTF()), in.readUTF()));
            }
            return verdicts;
        }
    }

    private static DataOutputStream output(Path file) throws IOException {
        return new DataOutputStream(new BufferedOutputStream(Files.newOutputStream(file)));
    }

    private static DataInputStream input(Path file) throws IOException {
        return new DataInputStream(new BufferedInputStream(Files.newInputStream(file)));
    }
}
