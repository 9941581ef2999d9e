package dev.jitlake.report.html;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;

import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A job's column in words, with its unit unless each cell has one. It follows from the column's name. */
public final class Headings {
    /** The names that the rules would not make plain. */
    private static final Map<String, String> NAMES = Map.ofEntries(
            entry("n", "n"),
            entry("place", "Rank"),
            entry("held", "Held fixed"),
            entry("params", "Parameters"),
            entry("stddev", "Standard deviation"),
            entry("std_error", "Standard error"),
            entry("instrumentation", "Recorded by"),
            entry("time_source", "Timed by"),
            entry("source_file", "File"),
            entry("call_count", "Profiled calls"),
            entry("inline_count", "Inlines"),
            entry("bytes_over", "Over the limit (bytes)"),
            entry("size_from", "Size from (bytes)"),
            entry("size_to", "Size to (bytes)"),
            entry("pearson_log", "Pearson of logs"),
            entry("site_count", "Profiled calls"),
            entry("type_name", "Type"),
            entry("delta", "Difference (bytes)"),
            entry("at_ns", "Time since start"),
            entry("nmethods", "Compiled methods"),
            entry("below_top_share", "Share below the top tier"),
            entry("unknown_inlined_share", "Size unknown, of inlined"),
            entry("unknown_refused_share", "Size unknown, of refused"),
            entry("n_cpu", "All CPU samples"),
            entry("n_total", "n of all"),
            entry("top_n", "n there"));

    private static final Map<String, String> WORDS = Map.of(
            "jit", "JIT",
            "jfr", "JFR",
            "cpu", "CPU",
            "osr", "OSR",
            "il", "IL",
            "vm", "VM",
            "id", "ID",
            "r2", "R²",
            "alloc", "allocation",
            "delta", "change");

    private Headings() {}

    public static String of(String column) {
        String plain = column.replaceFirst("^is_", "")
                .replaceFirst("_ns$", "")
                .replaceFirst("^n_(.*?)(_bytes)?$", "$1_(n)")
                .replaceFirst("_(bytes(_per_op)?)$", "_($1)");
        String words = Stream.of(plain.split("_"))
                .map(word -> WORDS.getOrDefault(word, word))
                .collect(joining(" "));
        return NAMES.getOrDefault(column, words.substring(0, 1).toUpperCase(Locale.ROOT) + words.substring(1));
    }
}
