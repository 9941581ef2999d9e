package dev.jitlake.jobs.sql;

import dev.jitlake.jobs.engine.SqlText;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.session.NoteQuery;
import dev.jitlake.jobs.session.QuerySource;
import dev.jitlake.jobs.views.ComparedTables;
import dev.jitlake.jobs.views.JobSettings;
import dev.jitlake.jobs.views.Namespaces;
import dev.jitlake.jobs.views.Parameter;
import dev.jitlake.jobs.views.Views;
import dev.jitlake.schemas.JitlakeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A job that is one SQL text, described by the {@code -- key: value} lines of its opening comment. */
final class SqlJob {
    private static final Pattern ENTRY =
            Pattern.compile("--\\s*(question|about|param|notes|empty|optional|shows|groups):\\s*(.*)", Pattern.DOTALL);
    private static final Pattern PARAMETER =
            Pattern.compile("(?<name>\\w+)(?:\\s+(?<type>text|integer|count|number|[\\w.|-]+\\|[\\w.-]+))?"
                    + "(?:\\s*=(?<default>.*?))?(?:\\s+--\\s*(?<meaning>.*))?");

    /** What the {@code studied_} views leave out or pool, which every job that reads them must say. */
    private static final List<String> STUDY_NOTES = List.of(
            "censored", "servers", "forced", "frozen", "unloaded", "recorder", "programs", "versions", "pooled");

    /** What the runs lack, which every job that reads their JIT's work must say. */
    static final List<String> GAP_NOTES = List.of("missing-shards", "code-cache-full", "incomplete");

    private static final Pattern OF_THE_JIT = Pattern.compile(
            "studied_\\w+|(compilations|inlines)(_named)?|tail_calls|(site_)?receivers|eliminations|allocations|allocation_sites|final_c2_code|deopts|deopt_loops|phases|(frame_)?samples|code_cache|counters|measured_inlines|named_steps");

    /** What has rows of methods or sites, and so obeys {@code include} and {@code exclude}. */
    private static final Pattern OF_METHODS = Pattern.compile("(?!counters$|code_cache$|studied_runs$)("
            + OF_THE_JIT.pattern() + "|(inline|series)_trials|inline_steps|step_roots|" + Namespaces.VIEW + ")");

    private final String name;
    private final String sql;
    private final Map<String, String> header = new HashMap<>();
    private final List<Parameter> parameters = new ArrayList<>();
    private final Set<NoteQuery> noteQueries = new LinkedHashSet<>();
    private final boolean isStudy;

    SqlJob(String name, String sql) {
        this.name = name;
        this.sql = sql;
        for (String line : SqlText.headerLines(sql)) {
            Matcher entry = ENTRY.matcher(line);
            if (entry.matches() && entry.group(1).equals("param")) {
                parameters.add(parameter(entry.group(2)));
            } else if (entry.matches()) {
                header.merge(entry.group(1), entry.group(2), (first, second) -> first + " " + second);
            }
        }
        Set<String> words = SqlText.words(sql);
        boolean compares = ComparedTables.areUsedBy(sql);
        isStudy = compares
                || Views.NAMES.stream()
                        .filter(view -> view.startsWith("studied_"))
                        .anyMatch(words::contains);
        boolean readsTheJit = words.stream().anyMatch(OF_THE_JIT.asMatchPredicate());
        // A comparison tells the gaps of its sides alone.
        if (readsTheJit && !compares) {
            GAP_NOTES.forEach(this::addNote);
        }
        if (compares || readsTheJit) {
            addNote("lake-format-1");
        }
        if (compares || words.stream().anyMatch(OF_METHODS.asMatchPredicate())) {
            addBrought(Parameter.INCLUDE);
            addBrought(Parameter.EXCLUDE);
        }
        if (isStudy) {
            JobSettings.PARAMETERS.forEach(this::addBrought);
            (compares ? List.of("frozen", "unloaded", "recorder") : STUDY_NOTES).forEach(this::addNote);
            // A row that names its program spans no others.
            noteQueries.removeIf(
                    note -> note.code().equals("programs") && listed("optional").contains("program"));
        }
        listed("notes").forEach(this::addNote);
    }

    /** A job that declares the parameter itself sets its default, or gives the name a meaning of its own. */
    private void addBrought(Parameter brought) {
        if (parameters.stream().noneMatch(own -> own.name().equals(brought.name()))) {
            parameters.add(brought);
        }
    }

    private List<String> listed(String key) {
        return Stream.of(header.getOrDefault(key, "").split("[\\s,]+"))
                .filter(word -> !word.isEmpty())
                .toList();
    }

    Job job() {
        return job(List.copyOf(parameters), (analysis, values) -> new Result(source(analysis, values)));
    }

    /** A job with this one's description. */
    Job job(List<Parameter> taken, BiFunction<Analysis, Map<String, Object>, Result> answer) {
        return new Job(
                        name,
                        header.getOrDefault("question", ""),
                        header.getOrDefault("about", ""),
                        taken,
                        SqlText.words(sql).contains(Namespaces.VIEW),
                        answer)
                .showing(header.getOrDefault("shows", ""), header.getOrDefault("groups", ""));
    }

    Result.Source source(Analysis analysis, Map<String, Object> values) {
        if (SqlText.withoutTerminator(sql).isEmpty()) {
            throw new JitlakeException(name + ": there is no query in it");
        }
        return new QuerySource(
                analysis,
                SqlText.bind(sql, values),
                isStudy ? JobSettings.of(values) : JobSettings.DEFAULT,
                List.copyOf(noteQueries),
                header.getOrDefault("empty", ""),
                listed("optional"));
    }

    private Parameter parameter(String declaration) {
        Matcher parts = PARAMETER.matcher(declaration);
        if (!parts.matches()) {
            throw new JitlakeException(name + ": cannot read '-- param: " + declaration
                    + "'; write '-- param: NAME [text|integer|count|number] [= DEFAULT] [-- MEANING]'");
        }
        String defaultValue = parts.group("default");
        return new Parameter(
                parts.group("name"),
                Objects.requireNonNullElse(parts.group("type"), "text"),
                defaultValue == null ? null : defaultValue.strip(),
                Objects.requireNonNullElse(parts.group("meaning"), ""));
    }

    private void addNote(String note) {
        NoteQuery query = NoteQuery.named(note);
        if (query == null) {
            throw new JitlakeException(name + ": there is no note '" + note + "'; docs/queries.md lists them");
        }
        noteQueries.add(query);
    }
}
