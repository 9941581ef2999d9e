package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.hotspot.text.KnownCalls.Answer;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.InlineCoverage;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The second pass over the text of a process: collects each compile's decisions, and judges how sure its tree is. An
 * inline line names neither its compile nor its caller, and the compilers' lines mix:
 *
 * <pre>{@code
 * 1   79  110  4  A::a (20 bytes)                  opens a tree for C2
 * 2   79  111  3  A::d (12 bytes)                  opens one for C1
 * 3     @ 2  A::e (5 bytes)   inline               only C1 says "inline": compile 111
 * 4     @ 4  A::b (9 bytes)   inline (hot)         only C2 says this: compile 110, at depth 1
 * 5       @ 1  A::c (90 bytes)   too big           compile 110, at depth 2: below line 4
 * }</pre>
 *
 * {@link Attribution} chooses the compile, and closes its tree once no more lines can come. {@link Nesting} then finds
 * the parents. Had line 4 the offset 30, which lies outside {@code A::a}, it would be another compile's, and the tree
 * would be marked as doubtful.
 */
final class TextTreeBuilder implements LineListener {
    private static final String NO_ROOM_LEFT = "live nodes > LiveNodeCountInliningCutoff";

    long unreadableLines;
    long decisionsWithoutCompile;

    private final CompileIndex index;
    private final boolean isPrinted;
    private final Consumer<PrintedCompile> consumer;
    private final Function<String, IOException> corrupt;
    private final KnownCalls known;
    private final Attribution attribution;
    private boolean isBeforeGap;

    TextTreeBuilder(
            CompileIndex index,
            KnownCalls known,
            Form form,
            Consumer<PrintedCompile> consumer,
            Function<String, IOException> corrupt) {
        this.index = index;
        this.known = known;
        this.isPrinted = form == Form.PRINTED;
        this.consumer = consumer;
        this.corrupt = corrupt;
        this.attribution =
                index.namesThreads() ? new AttributionByThread(this) : new AttributionByOrder(index, this, form);
    }

    @Override
    public void header(CompileHeader header) {
        PrintedCompile compile = index.compiles.get(header.id());
        PrintedCompile replacement = index.replacing.get(header.id());
        if (header.event() == CompileHeader.Event.NOT_ENTRANT && replacement != null) {
            attribution.installed(replacement);
        } else if (header.event() != CompileHeader.Event.STARTED || compile == null) {
            return;
        } else if (compile.hasBegun) {
            unreadable(header.stamp().thread());
        } else {
            compile.hasBegun = true;
            if (header.isWrapper()) {
                consumer.accept(compile);
            } else {
                attribution.started(compile);
            }
        }
    }

    @Override
    public void decision(long thread, Decision call) throws IOException {
        if (call.wording.equals(Wording.SILENT) && !index.isOfJdk8()) {
            unreadable(thread);
            return;
        } else if (call.depth > InlineTree.MAX_DEPTH) {
            throw corrupt.apply("inlines nest more than " + InlineTree.MAX_DEPTH + " deep, the limit");
        }
        PrintedCompile compile = attribution.of(thread, call);
        if (compile == null) {
            decisionsWithoutCompile++;
            return;
        }
        if (compile.decisions.size() == InlineTree.MAX_DECISIONS) {
            throw corrupt.apply("a compile has over " + InlineTree.MAX_DECISIONS + " decisions, the limit");
        }
        List<PrintedMethod> callers = compile.path.callersOf(call);
        compile.isDoubtful |= callers.isEmpty() && (call.depth == 1 || !hasLateLines(compile));
        compile.isDoubtful |= mayStartAgain(compile, call);
        if (compile.isC1() && callers.size() == 1) {
            known.saw(callers.get(0), call);
        }
        if (isPrinted
                && !compile.isC1()
                && compile.path.staysAtSite(call)
                && !call.wording.verdict().isNotDirect()) {
            dropSuperseded(compile.decisions, call);
        }
        compile.path.add(call);
        compile.decisions.add(call);
    }

    /** A call that proves direct, or was put off and then finds no room, keeps only its last verdict, as in a log. */
    private static void dropSuperseded(List<Decision> decisions, Decision call) {
        Decision before = decisions.get(decisions.size() - 1);
        if (before.wording.verdict().isNotDirect()
                || (NO_ROOM_LEFT.equals(call.wording.verdict().reason()) && before.callee.equals(call.callee))) {
            decisions.remove(decisions.size() - 1);
        }
    }

    /**
     * When C2 retries a compile, unified logging and JDK 8 print its decisions again. That looks no different from a
     * loop whose head is parsed twice.
     */
    private boolean mayStartAgain(PrintedCompile compile, Decision call) {
        if (compile.isC1() || compile.isEmpty() || (isPrinted && !index.isOfJdk8() && !compile.needsConfirmation)) {
            return false;
        }
        Decision first = compile.decisions.get(0);
        boolean isOtherReceiver = compile.path.staysAtSite(call) && !call.callee.equals(first.callee);
        return call.depth == 1 && call.offset == first.offset && !isOtherReceiver;
    }

    private boolean hasLateLines(PrintedCompile compile) {
        return !isPrinted && !compile.isC1();
    }

    Answer mayComeNext(PrintedCompile compile, Decision call) {
        Answer answer = known.anyHolds(compile.path.callersOf(call), call);
        return answer == Answer.NO && call.depth > 1 && hasLateLines(compile) && !compile.isEmpty()
                ? Answer.UNKNOWN
                : answer;
    }

    @Override
    public void unreadable(long thread) {
        unreadableLines++;
        attribution.lostLine(thread);
    }

    @Override
    public void gap() {
        isBeforeGap = true;
        attribution.closeAll();
        isBeforeGap = false;
    }

    void finish() {
        attribution.closeAll();
    }

    void close(@Nullable PrintedCompile compile) {
        if (compile == null) {
            return;
        }
        CompileIndex.CompilerState compiler = compile.isC1() ? index.c1 : index.c2;
        boolean mayBeUnprinted = (index.isSelective || !compiler.printsTrees())
                && compile.decisions.stream().allMatch(call -> call.wording.isIntrinsic());
        compile.isDoubtful |= isBeforeGap || mayBeUnprinted || (compile.isEmpty() && compile.needsConfirmation);
        if (compile.status == CompileStatus.OK && !compile.isDoubtful) {
            compile.coverage = InlineCoverage.ALL;
        } else if (!compile.isEmpty()) {
            compile.coverage = InlineCoverage.PARTIAL;
            compile.isDoubtful = true;
        }
        if (compile.isC1() && compile.coverage == InlineCoverage.ALL && compile.header.osrOffset() == null) {
            known.sawAllCallsOf(compile.method());
        }
        compile.isInOrder = compile.isC1() || !isPrinted;
        Nesting.find(compile.method(), compile.decisions, hasLateLines(compile), known);
        consumer.accept(compile);
        compile.decisions = List.of();
        compile.path.clear();
    }
}
