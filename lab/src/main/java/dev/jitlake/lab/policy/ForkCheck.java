package dev.jitlake.lab.policy;

import dev.jitlake.capture.files.Folders;
import dev.jitlake.capture.files.Manifest;
import dev.jitlake.capture.hotspot.jmh.ForkFiles;
import dev.jitlake.capture.process.ShardFailure;
import dev.jitlake.lab.policy.Findings.Afterwards;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Keeps scores of the default's code from passing for a policy's. */
final class ForkCheck {
    /** JMH inlines the benchmark into this loop, so its code is the code that is measured. */
    private static final String LOOP = "_jmhStub(";

    private ForkCheck() {}

    /** Fails a launch in which a measured fork got no code, or C2 compiled its loop anew. */
    static void requireInstalledCode(Path shard) throws IOException, ShardFailure {
        for (Path fork : Folders.list(shard)) {
            Map<String, String> labels = Files.isDirectory(fork) ? Manifest.get(fork, Manifest.LABELS) : Map.of();
            if ("fork".equals(labels.get(ForkFiles.ROLE)) && !ranInstalledCode(Findings.allIn(fork))) {
                throw new ShardFailure(
                        "a fork of " + labels.get("jmh_benchmark") + " was not warm when it got its code, or"
                                + " threw that away, so its score is of the default's code; give it more warm-up iterations (-wi)");
            }
        }
    }

    private static boolean ranInstalledCode(List<Findings> findings) {
        Afterwards afterwards = findings.isEmpty() ? null : findings.get(0).afterwards();
        return afterwards != null && afterwards.laterCompiles().stream().noneMatch(method -> method.contains(LOOP));
    }
}
