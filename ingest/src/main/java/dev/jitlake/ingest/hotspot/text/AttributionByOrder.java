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

    private final CompileIndex survey;
    private final TextTreeBuilder trees;

    /**
     * From JDK 9 on, PrintInlining prints C2's tree right after the line that retires the method's C1 code. That line
     * names the tree's compile even among several.
     */
    private final boolean treeFollowsInstall;

    private final Map<Integer, OpenTree> overlapping = new LinkedHashMap<>();
    private @Nullable OpenTree c1;
    private @Nullable OpenTree c2;
    private @Nullable OpenTree previousC2;

    /** The compile that the latest line was about. */
    private @Nullable OpenTree speaker;

    /** Set once a line can be of a compile whose own line is missing. */
    private boolean mayLackHeaders;

    AttributionByOrder(CompileIndex survey, TextTreeBuilder trees, Form form) {
        this.survey = survey;
        this.trees = trees;
        this.mayLackHeaders = !survey.hasStart;
        this.treeFollowsInstall = form == Form.PRINTED && !survey.isOfJdk8();
    }

    @Override
    public void started(OpenTree tree) {
        if (tree.compile.isC1()) {
            trees.close(c1);
            c1 = tree;
            speaker = tree;
            tree.compile.isDoubtful = survey.c1.overlaps;
        } else if (!survey.c2.overlaps) {
            trees.close(c2);
            c2 = tree;
            speaker = treeFollowsInstall ? null : tree;
        } else {
            tree.compile.isDoubtful = true;
            keepOpen(tree);
            c2 = c2 == null || !treeFollowsInstall ? tree : c2;
        }
    }

    private void keepOpen(OpenTree tree) {
        overlapping.put(tree.compile.id(), tree);
        if (overlapping.size() > MAX_OPEN) {
            for (OpenTree oldest : overlapping.values()) {
                if (!oldest.equals(c2) && !oldest.equals(previousC2) && !oldest.awaitsInstall) {
                    overlapping.remove(oldest.compile.id());
                    trees.close(oldest);
                    return;
                }
            }
        }
    }

    @Override
    public void installed(PrintedCompile compile) {
        OpenTree tree = survey.c2.overlaps ? overlapping.get(compile.id()) : c2;
        if (tree == null) {
            return;
        }
        tree.awaitsInstall = false;
        if (treeFollowsInstall) {
            speaker = tree;
            if (survey.c2.overlaps) {
                tree.needsConfirmation = true;
                tree.compile.isDoubtful = !tree.isEmpty();
                turnTo(tree);
            }
        }
    }

    private void turnTo(OpenTree tree) {
        if (!tree.equals(c2)) {
            previousC2 = c2;
            c2 = tree;
        }
    }

    @Override
    public @Nullable OpenTree of(long thread, Decision call) {
        boolean isC1 = call.wording.byC1() && (!call.wording.byC2() || sharedWordingIsC1s(call));
        if (!isC1 && survey.c2.overlaps && call.depth == 1) {
            chooseAmongOverlapping(call);
        }
        speaker = isC1 ? c1 : c2;
        return speaker;
    }

    private boolean sharedWordingIsC1s(Decision call) {
        OpenTree first = c1;
        OpenTree second = c2;
        if (first == null || second == null) {
            if (mayLackHeaders) {
                doubt(first, second);
            }
            return first != null;
        }
        Answer ofC1 = mayBeOf(survey.c1, first, call);
        Answer ofC2 = mayBeOf(survey.c2, second, call);
        boolean c1Spoke = first.equals(speaker);
        Answer near = c1Spoke ? ofC1 : ofC2;
        Answer far = c1Spoke ? ofC2 : ofC1;
        boolean c2IsDone = treeFollowsInstall && c1Spoke && !second.isEmpty();
        if (speaker != null
                && near != Answer.NO
                && (far == Answer.NO || (far == Answer.UNKNOWN && (near == Answer.YES || c2IsDone)))) {
            return c1Spoke;
        } else if ((ofC1 == Answer.NO) == (ofC2 == Answer.NO)) {
            doubt(first, second);
            return ofC1 == ofC2 ? c1Spoke : ofC1 == Answer.YES;
        }
        return ofC2 == Answer.NO;
    }

    /** Where compiles overlap, a line that the latest cannot take may be an earlier one's. */
    private Answer mayBeOf(CompileIndex.Side compiler, OpenTree latest, Decision call) {
        Answer answer = trees.mayComeNext(latest, call);
        return answer == Answer.NO && compiler.overlaps ? Answer.UNKNOWN : answer;
    }

    /** A call in the root must be one that C1 has shown of that method, and of no other that may be printing. */
    private void chooseAmongOverlapping(Decision call) {
        OpenTree before = previousC2;
        if (c2 != null && trees.mayComeNext(c2, call) == Answer.YES) {
            if (before != null && before.isEmpty() && trees.mayComeNext(before, call) == Answer.YES) {
                doubt(c2, before);
            }
            return;
        }
        doubt(c2, before != null && trees.mayComeNext(before, call) != Answer.NO ? before : null);
        List<OpenTree> open = new ArrayList<>(overlapping.values());
        for (int i = open.size() - 1; i >= Math.max(0, open.size() - 2 * MAX_OPEN); i--) {
            if (trees.mayComeNext(open.get(i), call) == Answer.YES) {
                turnTo(open.get(i));
                doubt(c2, null);
                return;
            }
        }
    }

    private static void doubt(@Nullable OpenTree one, @Nullable OpenTree other) {
        if (one != null) {
            one.compile.isDoubtful = true;
        }
        if (other != null) {
            other.compile.isDoubtful = true;
        }
    }

    @Override
    public void lostLine(long thread) {
        doubt(c1, c2);
    }

    @Override
    public void closeAll() {
        trees.close(c1);
        if (!survey.c2.overlaps) {
            trees.close(c2);
        }
        overlapping.values().forEach(trees::close);
        overlapping.clear();
        mayLackHeaders = true;
        c1 = null;
        c2 = null;
        previousC2 = null;
        speaker = null;
    }
}
