package dev.jitlake.lab.policy;

import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.jobs.output.Text;
import dev.jitlake.lab.marginal.StepProgress;
import dev.jitlake.lab.policy.Findings.LeftOut;
import dev.jitlake.lab.policy.Findings.NotReplayed;
import dev.jitlake.lab.policy.Findings.Verdict;
import dev.jitlake.lab.replay.Choice;
import dev.jitlake.lab.replay.Replayer;
import dev.jitlake.lab.replay.Site;
import dev.jitlake.lab.replay.Tree;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.lab.vm.LiveVm;
import dev.jitlake.lab.vm.Root;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Brings the roots of one VM to trees that agree with a policy. A round asks the query about the latest trees of all
 * roots, and compiles again those in which a verdict has changed.
 *
 * <p>Say a root calls a and b, and a calls c. The default's tree lacks c if it refused a. Round 1 inlines a, which
 * exposes c and raises {@code tree_bytes_before} at b. Round 2 follows the verdict on c and the new one on b, and so on.
 * A site's features depend only on earlier decisions, so each round settles at least the first site that was wrong.
 */
final class Rounds implements AutoCloseable {
    /** A round goes one level deeper, and C2 stops at 15. A query that answers at random never settles. */
    static final int MOST = 50;

    private final LiveVm vm;
    private final Policy policy;
    private final Consumer<String> progress;
    private final Replayer replayer;
    private final SiteTable table;
    private final Set<SteeredRoot> roots = new LinkedHashSet<>();
    private final List<LeftOut> leftOut = new ArrayList<>();

    /**
     * A recorded site of each callee that a CompileCommand decides, as JMH's do for its blackholes. No policy may
     * overrule them, though the directive that names hidden classes could.
     */
    private final Map<Long, Site> commanded = new HashMap<>();

    private Map<Long, Boolean> verdicts = Map.of();
    private int count;
    private @Nullable Root compiling;

    Rounds(LiveVm vm, Policy policy, Consumer<String> progress) throws IOException, InterruptedException, ShardFailure {
        this.vm = vm;
        this.policy = policy;
        this.progress = progress;
        replayer = new Replayer(vm);
        table = new SiteTable(vm, policy);
    }

    /** Compiles the roots as the VM sees fit. C2 looks at a callee's own code, so it begins without any. */
    void begin(List<Root> wanted) throws IOException, InterruptedException, ShardFailure {
        for (Root root : wanted) {
            vm.discard(root);
        }
        StepProgress steps = new StepProgress("the default", "roots", wanted.size(), progress);
        Set<String> names = new HashSet<>();
        for (Root root : wanted) {
            compiling = root;
            Compiled compiled = vm.compile(root);
            compiling = null;
            Tree tree = Tree.of(compiled);
            if (tree == null) {
                leftOut.add(new LeftOut(root.toString(), "the default does not compile it"));
            } else if (!names.add(root.toString())) {
                leftOut.add(new LeftOut(root.toString(), "another class loader has a method of its name"));
            } else {
                roots.add(new SteeredRoot(compiled, tree));
            }
            steps.advance();
        }
        for (SteeredRoot root : roots) {
            root.sites().stream()
                    .filter(Rounds::isCommanded)
                    .forEach(site -> commanded.put(SteeredRoot.calleeOf(site).id(), site));
        }
        table.replace(List.copyOf(roots));
    }

    /** Repeats until no verdict changes. A root that is still moving after {@link #MOST} rounds is left out. */
    void settle() throws IOException, InterruptedException, ShardFailure {
        for (int round = 1; ; round++) {
            verdicts = table.verdicts();
            List<SteeredRoot> moved = new ArrayList<>();
            for (SteeredRoot root : roots) {
                if (root.steer(site -> isToInline(root, site))) {
                    moved.add(root);
                }
            }
            if (moved.isEmpty()) {
                return;
            } else if (round > MOST) {
                for (SteeredRoot root : moved) {
                    leaveOut(root, "its verdicts still change after " + MOST + " rounds");
                }
                return;
            }
            compile("round " + ++count, moved);
        }
    }

    /** Compiles all roots once more, since replacing one root's code can cost another its own. */
    void install() throws IOException, InterruptedException, ShardFailure {
        compile("installing", List.copyOf(roots));
        settle();
    }

    private boolean isToInline(SteeredRoot root, Site site) {
        Site command = commanded.get(SteeredRoot.calleeOf(site).id());
        return command == null ? verdictOn(root, site) : command.isAccepted();
    }

    private boolean verdictOn(SteeredRoot root, Site site) {
        return Objects.requireNonNull(verdicts.get(root.idOf(site)));
    }

    private void compile(String stage, List<SteeredRoot> some) throws IOException, InterruptedException, ShardFailure {
        String activity = policy.name + ", " + stage;
        progress.accept("  " + activity + ": " + Text.count(some.size(), "root"));
        StepProgress steps = new StepProgress(activity, "roots", some.size(), progress);
        for (SteeredRoot root : some) {
            vm.discard(root.root());
        }
        for (SteeredRoot root : some) {
            compiling = root.root();
            compile(root);
            compiling = null;
            steps.advance();
        }
        table.replace(some.stream().filter(roots::contains).toList());
    }

    /** A replay cannot express every tree. If the one that is wanted is the default's, the default may give it again. */
    private void compile(SteeredRoot root) throws IOException, InterruptedException, ShardFailure {
        Choice choice = replayer.only(root.root(), root.asked());
        Compiled replayed = replayer.compile(root.root(), choice, true);
        Tree tree = Tree.of(replayed);
        if (tree != null && root.wantsDefault() && !root.isLikeDefault(tree)) {
            Compiled byDefault = vm.compile(root.root());
            Tree again = Tree.of(byDefault);
            if (again != null && root.isLikeDefault(again)) {
                root.compiled(byDefault, again, replayed);
                return;
            }
            replayed = replayer.compile(root.root(), choice, true);
            tree = Tree.of(replayed);
        }
        if (tree == null) {
            leaveOut(root, "C2 gives up on the policy's tree");
        } else {
            root.compiled(replayed, tree, null);
        }
    }

    /** A program that goes on gets the default's code for it. */
    private void leaveOut(SteeredRoot root, String cause) throws IOException, InterruptedException, ShardFailure {
        roots.remove(root);
        table.remove(root);
        leftOut.add(new LeftOut(root.root().toString(), cause));
        vm.compile(root.root(), false, "");
    }

    /** Those whose latest tree is the policy's, in their first order. */
    List<SteeredRoot> roots() {
        return List.copyOf(roots);
    }

    List<LeftOut> leftOut() {
        return leftOut;
    }

    int count() {
        return count;
    }

    /** The root whose compile has not returned. */
    @Nullable
    Root compiling() {
        return compiling;
    }

    List<NotReplayed> notReplayed() {
        List<NotReplayed> all = new ArrayList<>();
        for (SteeredRoot root : roots) {
            Compiled replay = root.failedReplay();
            if (replay != null) {
                all.add(new NotReplayed(root.root().toString(), root.latest().codeBytes(), replay.codeBytes()));
            }
        }
        return all;
    }

    /** The verdicts on the final trees that those do not show. */
    List<Verdict> unfollowed() {
        List<Verdict> unfollowed = new ArrayList<>();
        for (SteeredRoot root : roots) {
            for (Site site : root.sites()) {
                boolean verdict = verdictOn(root, site);
                if (verdict != site.isAccepted()) {
                    unfollowed.add(new Verdict(
                            root.root().toString(),
                            site.id(),
                            SiteView.nameOf(site.caller()),
                            site.offset(),
                            SiteView.nameOf(site.callee()),
                            verdict,
                            obstacle(root, site, verdict)));
                }
            }
        }
        return unfollowed;
    }

    /** The VM's own reason, unless that only says that it did as it was told. */
    private String obstacle(SteeredRoot root, Site site, boolean verdict) {
        Site command = commanded.get(SteeredRoot.calleeOf(site).id());
        if (command != null && command.isAccepted() != verdict) {
            return String.valueOf(command.reason());
        } else if (verdict && root.isWithheld(site)) {
            return "the policy has added " + Text.count(SteeredRoot.MOST_ADDED_BYTES)
                    + " bytes of bytecode to this root, which is jitlake's limit";
        } else if (root.isAsked(site) != verdict && root.isAsked(site) == site.isAccepted()) {
            return site.reason() + ", like an earlier site of this callee, offset and depth";
        }
        return command == null && isCommanded(site)
                ? site.reason() + ", like another site of this callee in or of a hidden class"
                : String.valueOf(site.reason());
    }

    private static boolean isCommanded(Site site) {
        return Objects.toString(site.reason()).endsWith("by CompileCommand");
    }

    @Override
    public void close() {
        table.close();
    }
}
