package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.hotspot.text.KnownCalls.Answer;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.InlineCoverage;
import java.io.IOException;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The second pass over the text of a process: collects each compile's decisions, and judges how sure its tree is. */
final class TextTreeBuilder implements LineListener {
    private static final int MAX_DEPTH = 1000;
    private static final int MAX_DECISIONS = 200_000;

    long unreadableLines;
    long decisionsWithoutCompile;

    private final CompileIndex survey;
    private final boolean isPrinted;
    private final Consumer<PrintedCompile> consumer;
    private final Function<String, IOException> corrupt;
    private final KnownCalls known = new KnownCalls();
    private final Set<Integer> begun = new HashSet<>();
    private final Set<PrintedCompile> installedLater;
    private final Attribution owners;
    private boolean isBeforeGap;

    TextTreeBuilder(CompileIndex survey, Form form, Consumer<PrintedCompile> consumer, Function<String, IOException> corrupt) {
        this.survey = survey;
        this.isPrinted = form == Form.PRINTED;
        this.consumer = consumer;
        this.corrupt = corrupt;
        this.installedLater = new HashSet<>(survey.replacing.values());
        this.owners = survey.namesThreads() ? new AttributionByThread(this) : new AttributionByOrder(survey, this, form);
    }

    @Override
    public void header(CompileHeader header) {
        PrintedCompile compile = survey.compiles.get(header.id());
        PrintedCompile replacement = survey.replacing.get(header.id());
        if (header.event() == CompileHeader.Event.NOT_ENTRANT && replacement != null) {
            owners.installed(replacement);
        } else if (header.event() != CompileHeader.Event.STARTED || compile == null) {
            return;
        } else if (!begun.add(header.id())) {
            unreadable(header.stamp().thread());
        } else if (header.isWrapper()) {
            consumer.accept(compile);
        } else {
            OpenTree tree = new OpenTree(compile);
            tree.awaitsInstall = installedLater.contains(compile);
            owners.started(tree);
        }
    }

    @Override
    public void decision(long thread, Decision call) throws IOException {
        if (call.wording.equals(Wording.SILENT) && !survey.isOfJdk8()) {
            unreadable(thread);
            return;
        } else if (call.depth > MAX_DEPTH) {
            throw corrupt.apply("inlines nest more than " + MAX_DEPTH + " deep, the limit");
        }
        OpenTree tree = owners.of(thread, call);
        if (tree == null) {
            decisionsWithoutCompile++;
            return;
        }
        PrintedCompile compile = tree.compile;
        if (compile.decisions.size() == MAX_DECISIONS) {
            throw corrupt.apply("a compile has over " + MAX_DECISIONS + " decisions, the limit");
        }
        List<PrintedMethod> callers = tree.branch.callersOf(call);
        compile.isDoubtful |= callers.isEmpty() && (call.depth == 1 || !hasLateLines(compile));
        compile.isDoubtful |= mayStartAgain(tree, call);
        if (compile.isC1() && callers.size() == 1) {
            known.saw(callers.get(0), call);
        }
        if (isPrinted && !compile.isC1() && tree.branch.staysAtSite(call) && !call.wording.isNotDirect()) {
            dropSuperseded(compile.decisions);
        }
        tree.branch.add(call);
        compile.decisions.add(call);
    }

    /** A call that proves direct later on keeps only its last verdict, as in a log. */
    private static void dropSuperseded(List<Decision> decisions) {
        if (decisions.get(decisions.size() - 1).wording.isNotDirect()) {
            decisions.remove(decisions.size() - 1);
        }
    }

    /**
     * When C2 retries a compile, unified logging and JDK 8 print its decisions again. That looks no different from a
     * loop whose head is parsed twice.
     */
    private boolean mayStartAgain(OpenTree tree, Decision call) {
        if (tree.compile.isC1() || tree.isEmpty() || (isPrinted && !survey.isOfJdk8() && !tree.needsConfirmation)) {
            return false;
        }
        Decision first = tree.compile.decisions.get(0);
        boolean isOtherReceiver = tree.branch.staysAtSite(call) && !call.callee.equals(first.callee);
        return call.depth == 1 && call.offset == first.offset && !isOtherReceiver;
    }

    private boolean hasLateLines(PrintedCompile compile) {
        return !isPrinted && !compile.isC1();
    }

    Answer mayComeNext(OpenTree tree, Decision call) {
        Answer answer = known.anyHolds(tree.branch.callersOf(call), call);
        return answer == Answer.NO && call.depth > 1 && hasLateLines(tree.compile) && !tree.isEmpty()
                ? Answer.UNKNOWN
                : answer;
    }

    @Override
    public void unreadable(long thread) {
        unreadableLines++;
        owners.lostLine(thread);
    }

    @Override
    public void gap() {
        isBeforeGap = true;
        owners.closeAll();
        isBeforeGap = false;
    }

    void finish() {
        owners.closeAll();
    }

    void close(@Nullable OpenTree tree) {
        if (tree == null) {
            return;
        }
        PrintedCompile compile = tree.compile;
        CompileIndex.Side side = compile.isC1() ? survey.c1 : survey.c2;
        boolean mayBeUnprinted = (survey.isSelective || !side.printsTrees())
                && compile.decisions.stream().allMatch(call -> call.wording.isIntrinsic());
        compile.isDoubtful |= isBeforeGap || mayBeUnprinted || (tree.isEmpty() && tree.needsConfirmation);
        if (compile.status == CompileStatus.OK && !compile.isDoubtful) {
            compile.coverage = InlineCoverage.ALL;
        } else if (!tree.isEmpty()) {
            compile.coverage = InlineCoverage.PARTIAL;
            compile.isDoubtful = true;
        }
        if (compile.isC1() && compile.coverage == InlineCoverage.ALL && compile.osrOffset() == null) {
            known.sawAllCallsOf(compile.method());
        }
        compile.isInOrder = compile.isC1() || !isPrinted;
        Nesting.find(compile.method(), compile.decisions, hasLateLines(compile), known);
        consumer.accept(compile);
        compile.decisions = List.of();
    }
}
