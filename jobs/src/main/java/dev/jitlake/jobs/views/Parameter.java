package dev.jitlake.jobs.views;

import dev.jitlake.schemas.Spelling;
import dev.jitlake.schemas.UsageException;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A parameter of a job.
 *
 * @param type {@code text}, {@code integer}, {@code count} (0 or more), {@code number}, or choices as in {@code a|b}
 * @param defaultValue null if the user must give one
 */
public record Parameter(String name, String type, @Nullable String defaultValue, String meaning) {
    public static final String DEFAULT_REGIME = "auto";

    /** With the next, a parameter of every job that reads a {@code studied_} view. */
    public static final Parameter REGIME = new Parameter(
            "regime",
            "auto|forced|frozen|natural|recorder|all",
            DEFAULT_REGIME,
            "Which compilations count; auto takes the forced ones of a bulk run and of any other all but the recorder's.");

    public static final Parameter CONFIGURATIONS = new Parameter(
            "configurations",
            "apart|pooled",
            "apart",
            "Whether runs that differ in release or JIT settings get rows of their own, or are added up.");

    /** With the next, a parameter of every job about methods or sites. */
    public static final Parameter INCLUDE = new Parameter(
            "include", "text", "", "Only these namespaces or packages and those below them, separated by commas.");

    public static final Parameter EXCLUDE = new Parameter("exclude", "text", "", "Not these, nor those below them.");

    /** The parameters of the jobs that compare runs. */
    public static final Parameter BASE = new Parameter(
            "base",
            "text",
            null,
            "The runs to compare with, as KEY=VALUE or several with commas between. LABEL=latest and LABEL=previous are its last two values.");

    public static final Parameter HEAD = new Parameter("head", "text", null, "The runs under test, in the same way.");
    public static final Parameter BY =
            new Parameter("by", "text", "", "Labels or flags, with commas between, whose values are kept apart.");

    /** A typed value for each of a job's parameters, from the user's texts and the defaults. */
    public static Map<String, Object> valuesOf(String job, List<Parameter> parameters, Map<String, String> given) {
        List<String> names = parameters.stream().map(Parameter::name).toList();
        for (String name : given.keySet()) {
            if (!names.contains(name)) {
                String declared = names.isEmpty()
                        ? "it declares none (a header line such as '-- param: top count = 10' would)"
                        : "it has " + String.join(", ", names);
                throw new UsageException(
                        job + " has no parameter '" + name + "'" + Spelling.hint(name, names, declared));
            }
        }
        Map<String, Object> values = new LinkedHashMap<>();
        for (Parameter parameter : parameters) {
            String text = given.getOrDefault(parameter.name, parameter.defaultValue);
            if (text == null) {
                throw new UsageException(
                        (job + " needs --param " + parameter.name + "=VALUE. " + parameter.meaning).strip());
            }
            values.put(parameter.name, parameter.parse(text));
        }
        return values;
    }

    private Object parse(String text) {
        try {
            return switch (type) {
                case "text" -> text;
                case "integer" -> Long.valueOf(text);
                case "count" -> checked(Long.parseLong(text) >= 0, Long.valueOf(text), text);
                case "number" -> Double.valueOf(new BigDecimal(text).doubleValue());
                default -> checked(List.of(type.split("\\|")).contains(text), text, text);
            };
        } catch (NumberFormatException e) {
            throw wrong(text);
        }
    }

    private Object checked(boolean isValid, Object value, String text) {
        if (!isValid) {
            throw wrong(text);
        }
        return value;
    }

    private UsageException wrong(String text) {
        String expected = switch (type) {
            case "integer" -> "a whole number";
            case "count" -> "a whole number, 0 or more";
            case "number" -> "a number such as 0.5";
            default -> "one of " + type.replace("|", ", ");
        };
        String hint = type.contains("|") ? Spelling.hint(text, List.of(type.split("\\|")), "") : "";
        return new UsageException(name + " must be " + expected + ", not '" + text + "'" + hint);
    }
}
