package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.IntArrayList;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.schemas.Outcome;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Holds a class path against a recording. For a C1 compile without forced inlines, the VM's own total of inlined
 * bytes is the sum of the callees' lengths, so another build of a class shows.
 */
public final class SizeCheck {
    private static final int UNSEEN = Integer.MIN_VALUE;

    private final Recording recording;
    private final ClassFiles.Sizes sizes;
    private final int[] lengths;
    private final IntArrayList callees = new IntArrayList();
    private final BitSet confirmed = new BitSet();
    private final BitSet suspected = new BitSet();
    private int checked;
    private int failed;

    private SizeCheck(Recording recording, ClassFiles.Sizes sizes) {
        this.recording = recording;
        this.sizes = sizes;
        this.lengths = new int[recording.methodCount()];
        Arrays.fill(lengths, UNSEEN);
    }

    /** Withholds the sizes that the recording contradicts, and says so. */
    public static void run(Recording recording, ClassFiles.Sizes sizes, Consumer<String> remarks) {
        if (sizes.isEmpty()) {
            return;
        }
        SizeCheck check = new SizeCheck(recording, sizes);
        for (int id : recording.compileIds()) {
            RecordedCompile compile = recording.finished(id);
            if (compile != null
                    && compile.succeeded
                    && compile.level < Compilers.TOP_TIER
                    && !recording.mayLackDecisions(compile)) {
                check.check(compile);
            }
        }
        if (check.failed > 0) {
            check.suspected.andNot(check.confirmed);
            check.suspected.stream()
                    .forEach(number -> sizes.distrust(Objects.requireNonNull(recording.method(number))));
            remarks.accept(
                    "the class path is not quite the code that ran: its sizes contradict " + check.failed + " of "
                            + check.checked + " checked compilations; left " + check.suspected.cardinality()
                            + " sizes NULL, but others may be wrong too");
        }
    }

    private void check(RecordedCompile compile) {
        callees.elementsCount = 0;
        long sum = 0;
        for (int i = 0, count = compile.sortedDecisions(); i < count; i++) {
            Verdict verdict = recording.verdicts.get(compile.verdict(i));
            if (verdict.outcome() == Outcome.INLINED) {
                int length = length(compile.callee(i));
                if (verdict.isForced() || length == RunMethod.UNKNOWN) {
                    return;
                }
                callees.add(compile.callee(i));
                sum += length;
            }
        }
        if (!callees.isEmpty()) {
            checked++;
            failed += sum == compile.inlinedBytes ? 0 : 1;
            for (int i = 0; i < callees.size(); i++) {
                (sum == compile.inlinedBytes ? confirmed : suspected).set(callees.get(i));
            }
        }
    }

    private int length(int number) {
        if (number == Recording.NO_METHOD) {
            return RunMethod.UNKNOWN;
        } else if (lengths[number] == UNSEEN) {
            lengths[number] = sizes.bytecodeLength(Objects.requireNonNull(recording.method(number)));
        }
        return lengths[number];
    }
}
