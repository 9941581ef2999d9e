package dev.jitlake.jobs.hot;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import dev.jitlake.jobs.output.OutputFile;
import dev.jitlake.jobs.result.Result;
import dev.jitlake.jobs.result.Result.Line;
import dev.jitlake.jobs.session.Analysis;
import dev.jitlake.jobs.session.Job;
import dev.jitlake.jobs.sql.SqlJobs;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file for {@code -XX:CompilerDirectivesFile} that forces the sites that {@code hot-refusals} lists. A directive names a
 * root and a callee but no caller, and the next run may reach the call from any root. So it forces each callee everywhere.
 *
 * @param sites how many of the listed sites it covers
 */
public record Directives(int sites, String json) {
    private static final String JOB = "hot-refusals";

    // HotSpot's patterns have no escapes, and one that it cannot parse keeps the VM from starting.
    private static final String LETTER = "[\\w$/\\-\\u00a1-\\ud7ff]";
    private static final Pattern SPELLABLE = Pattern.compile(
            LETTER + "+\\.(" + LETTER + "+|<init>|<clinit>)\\([" + LETTER + ";\\[]*\\)[" + LETTER + ";\\[]+");
    private static final int MAX_NAME_BYTES = 255;
    private static final int MAX_SIGNATURE_BYTES = 1022;

    /** Refuses any job but {@code hot-refusals}, before it has run. */
    public static void require(Job job) {
        if (!job.name().equals(JOB)) {
            throw new UsageException("--directives applies to the job " + JOB + ", not to " + job.name());
        }
    }

    /** The directives for the rows that {@code hot-refusals} gave. A site is tried unless it is known that forcing fails. */
    public static Directives of(Analysis analysis, Result refusals) {
        List<Line> sites = lasting(refusals.lines().stream()
                .filter(site -> site.isTrue("forceable") || !site.has("forceable"))
                .filter(Directives::canName)
                .toList());
        if (sites.isEmpty()) {
            throw new JitlakeException("no directives were written: none of the "
                    + refusals.lines().size()
                    + " listed sites is a HotSpot call that a directive can name and force;"
                    + " raise --param top, or try --param 'reason_class=too large'");
        }
        // HotSpot ignores CompileCommand's inline and dontinline beside a directive's list, so the list repeats them.
        Map<String, String> commanded = new TreeMap<>();
        for (Line row : analysis.run(SqlJobs.resource(Directives.class, "commanded"), Map.of())
                .lines()) {
            pattern(row)
                    .ifPresent(callee -> commanded.put(callee, (row.is("outcome", "inlined") ? "+" : "-") + callee));
        }
        Map<String, Map<String, String>> byCompiler = new TreeMap<>();
        for (Line site : sites) {
            String callee = pattern(site).orElseThrow();
            byCompiler
                    .computeIfAbsent(site.text("compiler"), compiler -> new TreeMap<>(commanded))
                    .put(callee, "+" + callee);
        }
        Map<String, Object> directive = new LinkedHashMap<>(Map.of("match", "*.*"));
        byCompiler.forEach(
                (compiler, callees) -> directive.put(compiler, Map.of("inline", List.copyOf(callees.values()))));
        Gson gson = new GsonBuilder().setPrettyPrinting().disableHtmlEscaping().create();
        return new Directives(sites.size(), gson.toJson(List.of(directive)) + "\n");
    }

    /** Whether a directive can spell the callee of a row. */
    public static boolean canName(Line site) {
        return pattern(site).isPresent();
    }

    /** The same for a method by its full name. */
    public static boolean canName(String method, @Nullable String signature) {
        return signature != null && pattern(method, signature).isPresent();
    }

    /** The options with which a VM reads the file. */
    public static List<String> options(Path file) {
        return List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:CompilerDirectivesFile=" + file);
    }

    public void write(Path file) {
        OutputFile.write(file, draft -> Files.writeString(draft, json));
    }

    /** The code of tiers 2 and 3 only gathers a profile, so it counts only if there is no other. */
    private static List<Line> lasting(List<Line> sites) {
        List<Line> lasting = sites.stream()
                .filter(site -> !site.has("tier") || site.integer("tier") == 1 || site.integer("tier") == 4)
                .toList();
        return lasting.isEmpty() ? sites : lasting;
    }

    /** As in {@code java/lang/String.indexOf(I)I}; empty for a name that HotSpot's patterns cannot spell. */
    private static Optional<String> pattern(Line row) {
        return row.has("callee") && row.has("callee_signature")
                ? pattern(row.text("callee"), row.text("callee_signature"))
                : Optional.empty();
    }

    private static Optional<String> pattern(String method, String signature) {
        String name = method.replace('.', '/').replace("::", ".");
        boolean fits = Stream.of(name.split("\\.")).allMatch(part -> bytes(part) <= MAX_NAME_BYTES)
                && bytes(signature) <= MAX_SIGNATURE_BYTES;
        return Optional.of(name + signature)
                .filter(pattern -> fits && SPELLABLE.matcher(pattern).matches());
    }

    private static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }
}
