package dev.jitlake.lab.marginal.hotspot;

import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.lab.replay.Site;
import dev.jitlake.lab.replay.Tree;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.lab.vm.LiveVm;
import dev.jitlake.lab.vm.Root;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/**
 * Compiles roots as the VM would by itself. C2 refuses a callee whose own code is large, so the earlier roots must have
 * theirs, though measuring a later one may have {@linkplain LiveVm#discard taken it away}.
 */
final class NaturalCompiler {
    private final LiveVm vm;
    private final Map<String, Root> earlier = new HashMap<>();

    NaturalCompiler(LiveVm vm) {
        this.vm = vm;
    }

    /** With the log. It is done again if it inlined an earlier root that had lost its code. */
    Compiled compile(Root root) throws IOException, InterruptedException, ShardFailure {
        Set<Root> lost = new LinkedHashSet<>();
        Compiled natural = vm.compile(root);
        while (addLostCallees(natural, lost)) {
            vm.discard(root);
            for (Root callee : lost) {
                if (vm.instructionBytes(callee) < 0) {
                    restore(callee);
                }
            }
            natural = vm.compile(root);
        }
        remember(root, natural);
        return natural;
    }

    /** For a root that was measured before, perhaps in another VM. */
    void restore(Root root) throws IOException, InterruptedException, ShardFailure {
        remember(root, vm.compile(root, false, ""));
    }

    private void remember(Root root, Compiled code) {
        if (code.isOk()) {
            earlier.put(root.toString(), root);
        }
    }

    private boolean addLostCallees(Compiled natural, Set<Root> lost)
            throws IOException, InterruptedException, ShardFailure {
        int before = lost.size();
        Tree tree = Tree.of(natural);
        for (Site site : tree == null ? List.<Site>of() : tree.inlines()) {
            JvmMethod method = Objects.requireNonNull(site.callee());
            Root callee = earlier.get(method.type().name() + "::" + method.name() + method.descriptor());
            if (callee != null && vm.instructionBytes(callee) < 0) {
                lost.add(callee);
            }
        }
        return lost.size() > before;
    }
}
