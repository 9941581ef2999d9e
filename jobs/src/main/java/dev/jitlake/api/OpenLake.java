package dev.jitlake.api;

import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.story.Explanation;
import dev.jitlake.jobs.tree.FoundTrees;
import dev.jitlake.jobs.views.Selection;
import dev.jitlake.lake.Lake;
import java.util.LinkedHashMap;
import java.util.Map;

/** An analysis behind the public interface. */
record OpenLake(Analysis analysis) implements Jitlake {
    static Jitlake of(Lake lake) {
        return new OpenLake(Analysis.open(lake, Selection.ALL));
    }

    @Override
    public Jitlake where(String... selectors) {
        return new OpenLake(analysis.where(selectors));
    }

    @Override
    public Table sql(String query) {
        return new ResultTable(analysis.sql(query));
    }

    @Override
    public Table run(String job, Map<String, ?> parameters) {
        return new ResultTable(analysis.run(Jobs.find(job), asTexts(parameters)));
    }

    @Override
    public InlineTrees tree(String method, Map<String, ?> options) {
        return new DrawnTrees(FoundTrees.of(analysis, method, asTexts(options)));
    }

    @Override
    public MethodStory explain(String method) {
        return new ToldStory(Explanation.of(analysis, method, null, command -> command));
    }

    private static Map<String, String> asTexts(Map<String, ?> values) {
        Map<String, String> texts = new LinkedHashMap<>();
        values.forEach((name, value) -> texts.put(name, String.valueOf(value)));
        return texts;
    }

    @Override
    public void close() {
        analysis.close();
    }
}
