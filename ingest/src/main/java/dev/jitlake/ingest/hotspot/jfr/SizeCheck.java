package dev.jitlake.ingest.hotspot.jfr;

import com.carrotsearch.hppc.IntArrayList;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.RunMethod;
import dev.jitlake.ingest.jvm.Verdict;
import dev.jitlake.ingest.jvm.classfile.ClassFiles;
import dev.jitlake.ingest.reader.Pieces;
import dev.jitlake.schemas.Outcome;
import java.io.IOException;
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
    private static final int COMPILES_IN_A_PIECE = 512;

    /** What some compiles have shown. */
    private static final class Findings {
        final BitSet confirmed = new BitSet();
        final BitSet suspected = new BitSet();
        int checked;
        int failed;

        void add(Findings more) {
            confirmed.or(more.confirmed);
            suspected.or(more.suspected);
            checked += more.checked;
            failed += more.failed;
        }
    }

    private final Recording recording;
    private final ClassFiles.Sizes sizes;

    /** Threads share it without locks: a length that one does not see is only looked up again. */
    private final int[] lengths;

    private SizeCheck(Recording recording, ClassFiles.Sizes sizes) {
        this.recording = recording;
        this.sizes = sizes;
        this.lengths = new int[recording.methodCount()];
        Arrays.fill(lengths, UNSEEN);
    }

    /** Withholds the sizes that the recording contradicts, and says so. */
    public static void run(Recording recording, ClassFiles.Sizes sizes, Consumer<String> remarks) throws IOException {
        if (sizes.isEmpty()) {
            return;
        }
        SizeCheck check = new SizeCheck(recording, sizes);
        Findings all = new Findings();
        int[] ids = recording.compileIds();
        try (Pieces<Findings> pieces = new Pieces<>(2, all::add)) {
            for (int from = 0; from < ids.length; from += COMPILES_IN_A_PIECE) {
                int[] some = Arrays.copyOfRange(ids, from, Math.min(ids.length, from + COMPILES_IN_A_PIECE));
                pieces.add(() -> check.checkAll(some));
            }
            pieces.finish();
        }
        if (all.failed > 0) {
            all.suspected.andNot(all.confirmed);
            all.suspected.stream().forEach(number -> sizes.distrust(Objects.requireNonNull(recording.method(number))));
            remarks.accept("the class path is not quite the code that ran: its sizes contradict " + all.failed + " of "
                    + all.checked + " checked compilations; left " + all.suspected.cardinality()
                    + " sizes NULL, but others may be wrong too");
        }
    }

    private Findings checkAll(int[] ids) {
        Findings findings = new Findings();
        IntArrayList callees = new IntArrayList();
        RecordedCompiles.Loader loader = recording.compiles.loader();
        for (int id : ids) {
            RecordedCompile compile = loader.load(id);
            if (compile.method != Recording.NO_METHOD
                    && compile.succeeded
                    && compile.level < Compilers.TOP_TIER
                    && !recording.mayLackDecisions(compile)) {
                check(compile, callees, findings);
            }
        }
        return findings;
    }

    private void check(RecordedCompile compile, IntArrayList callees, Findings findings) {
        callees.elementsCount = 0;
        long sum = 0;
        for (int i = 0; i < compile.decisionCount(); i++) {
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
            findings.checked++;
            findings.failed += sum == compile.inlinedBytes ? 0 : 1;
            for (int i = 0; i < callees.size(); i++) {
                (sum == compile.inlinedBytes ? findings.confirmed : findings.suspected).set(callees.get(i));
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
