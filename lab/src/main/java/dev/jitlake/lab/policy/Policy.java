package dev.jitlake.lab.policy;

import dev.jitlake.capture.files.Digests;
import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.learn.SizePredictor;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import dev.jitlake.schemas.JitlakeException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A checked query, with the name that labels its runs and the size model that it may read. */
public final class Policy {
    /** The name of what the VM does by itself. */
    static final String DEFAULT = "default";

    /** The default's verdicts, installed as a policy's are. */
    static final Policy RECORDED = new Policy(
            "recorded-verdicts",
            new PolicyQuery("the recorded verdicts", "SELECT site_id, was_inlined AS inline FROM sites"),
            null);

    final String name;
    final PolicyQuery query;
    final @Nullable SizePredictor model;

    private Policy(String name, PolicyQuery query, @Nullable SizePredictor model) {
        this.name = name;
        this.query = query;
        this.model = model;
    }

    /** Reads and checks a file. The lake is opened only if the query reads the size model. */
    public static Policy read(Path file, Path lake) {
        PolicyQuery query = new PolicyQuery(file.toString(), SqlText.read(file));
        query.check();
        return new Policy(nameOf(file), query, query.reads(SiteView.PREDICTION) ? fit(file, lake) : null);
    }

    /** It stands in a selection of runs, on a command line, and beside the two names that are ours. */
    private static String nameOf(Path file) {
        String name = String.valueOf(file.getFileName())
                .replaceFirst("(?i)(?<=.)\\.sql$", "")
                .replaceAll("[^\\p{L}\\p{N}._-]", "_");
        return Set.of(DEFAULT, RECORDED.name).contains(name) ? name + ".sql" : name;
    }

    private static SizePredictor fit(Path file, Path lake) {
        try (Analysis analysis = Analysis.open(Lake.at(lake), Selection.ALL)) {
            return SizePredictor.fit(analysis, "hotspot", "c2");
        } catch (JitlakeException e) {
            throw new JitlakeException(
                    file + " reads " + SiteView.PREDICTION + ", which takes a --lake with the measured inlines of"
                            + " 'jitlake capture hotspot --marginal'. In " + lake + ": " + e.getMessage(),
                    e);
        }
    }

    /** Tells it from an edited policy of the same name. */
    String digest() {
        return Digests.of(query.text() + Objects.toString(basis(), "")).substring(0, 8);
    }

    @Nullable
    String basis() {
        return model == null ? null : model.basis();
    }

    /** Reading class files runs code in the held VM, which is spared that where it can be. */
    boolean readsBytecode() {
        return query.reads("columns") || SiteView.OF_BYTECODE.stream().anyMatch(query::reads);
    }
}
