package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.hotspot.text.KnownCalls.Answer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Gives each inline line of a text without thread ids to a compile. The wording tells the compiler; if that does one
 * compile at a time, the line is its latest one's. Wherever a line could be another compile's, both become doubtful.
 */
final class AttributionByOrder implements Attribution {
    /** So many C2 compiles are kept open for their lines, if they overlap. */
    private static final int MAX_OPEN = 32;

    private final CompileIndex index;
    private final TextTreeBuilder trees;

    /**
     * From JDK 9 on, PrintInlining prints C2's tree right after the line that retires the method's C1 code. That line
     * names the tree's compile even among several.
     */
    private final boolean treeFollowsInstall;

    private final Map<Integer, PrintedCompile> overlapping = new LinkedHashMap<>();
    private @Nullable PrintedCompile c1;
    private @Nullable PrintedCompile c2;
    private @Nullable PrintedCompile previousC2;

    /** The compile that the latest line was about. */
    private @Nullable PrintedCompile lastPrinted;

    /** Set once a line can be of a compile whose own line is missing. */
    private boolean mayLackHeaders;

    AttributionByOrder(CompileIndex index, TextTreeBuilder trees, Form form) {
        this.index = index;
        this.trees = trees;
        this.mayLackHeaders = !index.hasStart;
        this.treeFollowsInstall = form == Form.PRINTED && !index.isOfJdk8();
    }

    @Override
    public void started(PrintedCompile compile) {
        if (compile.isC1()) {
            trees.close(c1);
            c1 = compile;
            lastPrinted = compile;
            compile.isDoubtful = index.c1.overlaps;
        } else if (!index.c2.overlaps) {
            trees.close(c2);
            c2 = compile;
            lastPrinted = treeFollowsInstall ? null : compile;
        } else {
            compile.isDoubtful = true;
            keepOpen(compile);
            c2 = c2 == null || !treeFollowsInstall ? compile : c2;
        }
    }

    private void keepOpen(PrintedCompile compile) {
        overlapping.put(compile.id(), compile);
        if (overlapping.size() > MAX_OPEN) {
            for (PrintedCompile oldest : overlapping.values()) {
                if (!oldest.equals(c2) && !oldest.equals(previousC2) && !oldest.awaitsInstall) {
                    overlapping.remove(oldest.id());
                    trees.close(oldest);
                    return;
                }
            }
        }
    }

    @Override
    public void installed(PrintedCompile replacement) {
        PrintedCompile compile = index.c2.overlaps ? overlapping.get(replacement.id()) : c2;
        if (compile == null) {
            return;
        }
        compile.awaitsInstall = false;
        if (treeFollowsInstall) {
            lastPrinted = compile;
            if (index.c2.overlaps) {
                compile.needsConfirmation = true;
                compile.isDoubtful = !compile.isEmpty();
                turnTo(compile);
            }
        }
    }

    private void turnTo(PrintedCompile compile) {
        if (!compile.equals(c2)) {
            previousC2 = c2;
            c2 = compile;
        }
    }

    @Override
    public @Nullable PrintedCompile of(long thread, Decision call) {
        boolean isC1 = call.wording.byC1() && (!call.wording.byC2() || sharedWordingIsC1s(call));
        if (!isC1 && index.c2.overlaps && call.depth == 1) {
            chooseAmongOverlapping(call);
        }
        lastPrinted = isC1 ? c1 : c2;
        return lastPrinted;
    }

    private boolean sharedWordingIsC1s(Decision call) {
        PrintedCompile first = c1;
        PrintedCompile second = c2;
        if (first == null || second == null) {
            if (mayLackHeaders) {
                doubt(first, second);
            }
            return first != null;
        }
        Answer ofC1 = mayBeOf(index.c1, first, call);
        Answer ofC2 = mayBeOf(index.c2, second, call);
        boolean c1WasLast = first.equals(lastPrinted);
        Answer near = c1WasLast ? ofC1 : ofC2;
        Answer far = c1WasLast ? ofC2 : ofC1;
        boolean c2IsDone = treeFollowsInstall && c1WasLast && !second.isEmpty();
        if (lastPrinted != null
                && near != Answer.NO
                && (far == Answer.NO || (far == Answer.UNKNOWN && (near == Answer.YES || c2IsDone)))) {
            return c1WasLast;
        } else if ((ofC1 == Answer.NO) == (ofC2 == Answer.NO)) {
            doubt(first, second);
            return ofC1 == ofC2 ? c1WasLast : ofC1 == Answer.YES;
        }
        return ofC2 == Answer.NO;
    }

    /** Where compiles overlap, a line that the latest cannot take may be an earlier one's. */
    private Answer mayBeOf(CompileIndex.CompilerState compiler, PrintedCompile latest, Decision call) {
        Answer answer = trees.mayComeNext(latest, call);
        return answer == Answer.NO && compiler.overlaps ? Answer.UNKNOWN : answer;
    }

    /** A call in the root must be one that C1 has shown of that method, and of no other that may be printing. */
    private void chooseAmongOverlapping(Decision call) {
        PrintedCompile before = previousC2;
        if (c2 != null && trees.mayComeNext(c2, call) == Answer.YES) {
            if (before != null && before.isEmpty() && trees.mayComeNext(before, call) == Answer.YES) {
                doubt(c2, before);
            }
            return;
        }
        doubt(c2, before != null && trees.mayComeNext(before, call) != Answer.NO ? before : null);
        List<PrintedCompile> open = new ArrayList<>(overlapping.values());
        for (int i = open.size() - 1; i >= Math.max(0, open.size() - 2 * MAX_OPEN); i--) {
            if (trees.mayComeNext(open.get(i), call) == Answer.YES) {
                turnTo(open.get(i));
                doubt(c2, null);
                return;
            }
        }
    }

    private static void doubt(@Nullable PrintedCompile one, @Nullable PrintedCompile other) {
        if (one != null) {
            one.isDoubtful = true;
        }
        if (other != null) {
            other.isDoubtful = true;
        }
    }

    @Override
    public void lostLine(long thread) {
        doubt(c1, c2);
    }

    @Override
    public void closeAll() {
        trees.close(c1);
        if (!index.c2.overlaps) {
            trees.close(c2);
        }
        overlapping.values().forEach(trees::close);
        overlapping.clear();
        mayLackHeaders = true;
        c1 = null;
        c2 = null;
        previousC2 = null;
        lastPrinted = null;
    }
}
