package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.hotspot.text.KnownCalls.Answer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Finds the parent of each of a compile's decisions. Indentation gives only the depth: C2 prints both verdicts of a
 * bimorphic site before both bodies, and unified logging prints a late inline after all else, wherever it belongs.
 */
final class Nesting {
    /** With more bodies than this to choose from, none is chosen. */
    private static final int MAX_RIVALS = 512;

    private record Place(Decision parent, int offset) {}

    private final KnownCalls known;
    private final Map<Integer, List<Decision>> bodiesByDepth = new HashMap<>();
    private final Set<Place> taken = new HashSet<>();

    private Nesting(KnownCalls known) {
        this.known = known;
    }

    /** @param hasLateLines whether late inlines stand at the end, and not in their place */
    static void find(PrintedMethod root, List<Decision> decisions, boolean hasLateLines, KnownCalls known) {
        int lastOfRoot = decisions.size() - 1;
        while (lastOfRoot > 0 && decisions.get(lastOfRoot).depth > 1) {
            lastOfRoot--;
        }
        Nesting nesting = new Nesting(known);
        InlinePath path = new InlinePath(root);
        boolean mayBeLate = false;
        for (int i = 0; i < decisions.size(); i++) {
            Decision call = decisions.get(i);
            if (call.depth == 1) {
                call.isParentCertain = true;
            } else {
                List<Decision> above = path.parentsOf(call);
                mayBeLate |= hasLateLines && (i > lastOfRoot || above.isEmpty());
                nesting.place(call, above, mayBeLate);
            }
            if (call.parent != null && call.isParentCertain) {
                path.moveTo(call.parent);
            }
            path.add(call);
            if (hasLateLines) {
                nesting.remember(call);
            }
        }
    }

    private void remember(Decision call) {
        if (call.parent != null) {
            taken.add(new Place(call.parent, call.offset));
        }
        if (call.hasBody()) {
            bodiesByDepth
                    .computeIfAbsent(call.depth, depth -> new ArrayList<>())
                    .add(call);
        }
    }

    private void place(Decision call, List<Decision> above, boolean mayBeLate) {
        call.parent = above.isEmpty() ? null : above.get(above.size() - 1);
        List<Decision> earlier = mayBeLate ? bodiesByDepth.getOrDefault(call.depth - 1, List.of()) : List.of();
        if (earlier.size() > MAX_RIVALS) {
            return;
        }
        List<Decision> rivals = new ArrayList<>(above);
        for (Decision body : earlier) {
            if (body.callee.hasRoomForCallAt(call.offset)
                    && !above.contains(body)
                    && !taken.contains(new Place(body, call.offset))) {
                rivals.add(body);
            }
        }
        List<Decision> best = rivals.size() == 1 && above.size() == 1 ? above : confirmed(call, rivals, above);
        if (best.size() == 1) {
            call.parent = best.get(0);
            call.isParentCertain = true;
        }
    }

    /** The bodies that are known to hold the call; none while one of those right above it may hold it too. */
    private List<Decision> confirmed(Decision call, List<Decision> rivals, List<Decision> above) {
        List<Decision> confirmed = new ArrayList<>();
        for (Decision body : rivals) {
            Answer answer = known.holds(body.callee, call);
            if (answer == Answer.YES) {
                confirmed.add(body);
            } else if (answer == Answer.UNKNOWN && above.contains(body)) {
                return List.of();
            }
        }
        return confirmed;
    }
}
