package dev.jitlake.lab.replay;

import dev.jitlake.ingest.hotspot.log.LogScanner;
import dev.jitlake.ingest.hotspot.log.TaskReader;
import dev.jitlake.ingest.jvm.CallSite;
import dev.jitlake.ingest.jvm.CompileTask;
import dev.jitlake.ingest.jvm.InlineTree;
import dev.jitlake.ingest.jvm.JvmMethod;
import dev.jitlake.ingest.jvm.RunMethods;
import dev.jitlake.ingest.reader.Content;
import dev.jitlake.ingest.reader.Setting;
import dev.jitlake.ingest.reader.Source;
import dev.jitlake.lab.vm.Compiled;
import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.InlineRow;
import dev.jitlake.schemas.Outcome;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The decisions of one compile, as ingest reads them.
 *
 * @param rootBytes of bytecode
 * @param codeBytes the log's {@code nmsize}, as in {@code compilations.code_bytes}
 * @param sites in the order of the decisions, so a parent stands before its children
 */
public record Tree(int compileId, JvmMethod root, int rootBytes, int codeBytes, List<Site> sites) {
    /** Of a logged compile. Null unless it succeeded. */
    public static @Nullable Tree of(Compiled compile) throws IOException {
        byte[] log = compile.log();
        Source source =
                new Source("the VM's log", null, log.length, 0, Setting.NONE, () -> new ByteArrayInputStream(log));
        List<CompileTask> tasks = new ArrayList<>();
        try (Content content = source.open()) {
            new TaskReader(new LogScanner(content), new RunMethods(), tasks::add).read();
        }
        return tasks.isEmpty() ? null : of(tasks.get(0));
    }

    private static @Nullable Tree of(CompileTask task) {
        InlineTree tree = task.tree;
        if (tree == null || task.row.status != CompileStatus.OK) {
            return null;
        }
        Iterator<CallSite> decisions =
                tree.sites.stream().filter(site -> !site.superseded).iterator();
        List<Site> sites = new ArrayList<>();
        tree.emit(task.row, row -> {
            if (row instanceof InlineRow inline) {
                sites.add(site(inline, decisions.next(), sites));
            }
        });
        return new Tree(
                task.row.compileId,
                task.method.name,
                Objects.requireNonNull(task.row.bytecodeBytes),
                Objects.requireNonNull(task.row.codeBytes),
                List.copyOf(sites));
    }

    private static Site site(InlineRow row, CallSite decision, List<Site> earlier) {
        return new Site(
                row.ordinal,
                row.siteId,
                row.parentOrdinal == null ? null : earlier.get(row.parentOrdinal - 1),
                Objects.requireNonNullElse(row.depth, 0),
                decision.offset,
                decision.caller == null ? null : decision.caller.name,
                decision.callee == null ? null : decision.callee.name,
                row.outcome,
                row.outcome == Outcome.INLINED || "replaced".equals(row.reasonClass),
                row.reason,
                row.reasonClass,
                row.calleeBytes,
                row.treeBytesBefore,
                row.countOfSite(),
                row.callerCount,
                row.calleeCount);
    }

    public List<Site> inlines() {
        return sites.stream().filter(Site::isInlined).toList();
    }

    public Set<Long> inlinedIds() {
        return sites.stream().filter(Site::isInlined).map(Site::id).collect(Collectors.toSet());
    }
}
