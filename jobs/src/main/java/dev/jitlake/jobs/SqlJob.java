package dev.jitlake.jobs;

import dev.jitlake.schemas.JitlakeException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A job that is one SQL text, described by the {@code -- key: value} lines of its opening comment. */
final class SqlJob implements Job {
    private static final Pattern ENTRY =
            Pattern.compile("--\\s*(question|about|param|notes|empty):\\s*(.*)", Pattern.DOTALL);
    private static final Pattern PARAMETER =
            Pattern.compile("(?<name>\\w+)(?:\\s+(?<type>text|integer|count|number|[\\w.|-]+\\|[\\w.-]+))?"
                    + "(?:\\s*=(?<default>.*?))?(?:\\s+--\\s*(?<meaning>.*))?");

    /** What the {@code studied_} views leave out or pool, which every job that reads them must say. */
    private static final List<String> STUDY_NOTES = List.of("censored", "servers", "forced", "versions", "flags");

    private final String name;
    private final String sql;
    private final Map<String, String> header = new HashMap<>();
    private final List<Parameter> parameters = new ArrayList<>();
    private final List<Note> noteQueries = new ArrayList<>();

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
        if (Views.NAMES.stream().filter(view -> view.startsWith("studied_")).anyMatch(SqlText.words(sql)::contains)) {
            if (parameters.stream().anyMatch(own -> own.name().equals(Parameter.REGIME.name()))) {
                throw new JitlakeException(
                        name + ": the studied_ views bring the parameter 'regime'; do not declare it");
            }
            parameters.add(Parameter.REGIME);
            STUDY_NOTES.forEach(this::addNote);
            noteQueries.add(Knobs.DIFFERING);
        }
        for (String note : header.getOrDefault("notes", "").split("[\\s,]+")) {
            if (!note.isEmpty()) {
                addNote(note);
            }
        }
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String question() {
        return header.getOrDefault("question", "");
    }

    @Override
    public String about() {
        return header.getOrDefault("about", "");
    }

    @Override
    public List<Parameter> parameters() {
        return List.copyOf(parameters);
    }

    @Override
    public Answer answer(Analysis analysis, Map<String, Object> values) {
        if (SqlText.withoutTerminator(sql).isEmpty()) {
            throw new JitlakeException(name + ": there is no query in it");
        }
        String regime = parameters.contains(Parameter.REGIME)
                ? String.valueOf(values.get(Parameter.REGIME.name()))
                : Parameter.DEFAULT_REGIME;
        return new QueryAnswer(
                analysis, SqlText.bind(sql, values), regime, noteQueries, header.getOrDefault("empty", ""));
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
        String query = SqlText.resource(SqlJob.class, "notes/" + note + ".sql");
        if (query == null) {
            throw new JitlakeException(name + ": there is no note '" + note + "'; docs/queries.md lists them");
        }
        noteQueries.add(Note.of(query));
    }
}
