package dev.jitlake.jobs.hot;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import com.google.gson.GsonBuilder;
import dev.jitlake.jobs.Analysis;
import dev.jitlake.jobs.Job;
import dev.jitlake.jobs.Jobs;
import dev.jitlake.jobs.Result;
import dev.jitlake.jobs.Result.Line;
import dev.jitlake.jobs.output.OutputFile;
import dev.jitlake.schemas.JitlakeException;
import dev.jitlake.schemas.UsageException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A file for {@code -XX:CompilerDirectivesFile} that forces the sites that {@code hot-refusals} lists. A directive names a
 * root and a callee but no offset, so it forces every call to that callee in that root's tree.
 *
 * @param sites how many of the listed sites it covers
 * @param count how many directives it holds
 */
public record Directives(int sites, int count, String json) {
    private static final String JOB = "hot-refusals";
    private static final List<String> SITE = List.of(
            "compiler", "tier", "regime", "caller", "caller_signature", "call_offset", "callee", "callee_signature");

    // HotSpot's patterns have no escapes, and one that it cannot parse keeps the VM from starting.
    private static final String LETTER = "[\\w$/\\-\\u00a1-\\ud7ff]";
    private static final Pattern SPELLABLE = Pattern.compile(
            LETTER + "+\\.(" + LETTER + "+|<init>|<clinit>)\\([" + LETTER + ";\\[]*\\)[" + LETTER + ";\\[]+");
    private static final int DEFAULT_LIMIT = 50;
    private static final int MAX_NAME_BYTES = 255;
    private static final int MAX_SIGNATURE_BYTES = 1022;

    /** Refuses any job but {@code hot-refusals}, before it has run. */
    public static void require(Job job) {
        if (!job.name().equals(JOB)) {
            throw new UsageException("--directives applies to the job " + JOB + ", not to " + job.name());
        }
    }

    /** The directives for the rows that {@code hot-refusals} gave under some parameters. */
    public static Directives of(Analysis analysis, Result refusals, Map<String, String> parameters) {
        List<Line> wanted = lasting(
                refusals.lines().stream().filter(row -> row.isTrue("forceable")).toList());
        Map<String, String> query = Map.of(
                "callers", wanted.stream().map(row -> row.text("caller")).collect(joining("\n")),
                "regime", parameters.getOrDefault("regime", "auto"));
        Map<List<@Nullable Object>, List<Line>> roots =
                analysis.run(Jobs.resource(Directives.class, "roots"), query).result().lines().stream()
                        .collect(groupingBy(Directives::siteOf));
        // Only the first directive that matches a root applies, so a root has one.
        Map<String, Map<String, Set<String>>> calleesByRoot = new TreeMap<>();
        int covered = 0;
        for (Line site : wanted) {
            Optional<String> callee = pattern(site, "callee");
            List<String> matches = roots.getOrDefault(siteOf(site), List.of()).stream()
                    .flatMap(row -> pattern(row, "root").stream())
                    .toList();
            if (callee.isPresent() && !matches.isEmpty()) {
                covered++;
                matches.forEach(root -> calleesByRoot
                        .computeIfAbsent(root, key -> new TreeMap<>())
                        .computeIfAbsent(site.text("compiler"), key -> new TreeSet<>())
                        .add("+" + callee.get()));
            }
        }
        if (covered == 0) {
            throw new JitlakeException("no directives were written: none of the "
                    + refusals.lines().size()
                    + " listed sites is a HotSpot call that a directive can name and force;"
                    + " raise --param top, or try --param 'reason_class=too large'");
        }
        return merged(covered, calleesByRoot);
    }

    /** The options with which a VM reads the file. Its own default directive counts against its limit. */
    public List<String> options(Path file) {
        List<String> options =
                new ArrayList<>(List.of("-XX:+UnlockDiagnosticVMOptions", "-XX:CompilerDirectivesFile=" + file));
        if (count >= DEFAULT_LIMIT) {
            options.add("-XX:CompilerDirectivesLimit=" + (count + 1));
        }
        return options;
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

    private static List<@Nullable Object> siteOf(Line row) {
        return SITE.stream().<@Nullable Object>map(row::get).toList();
    }

    /** As in {@code java/lang/String.indexOf(I)I}; empty for a name that HotSpot's patterns cannot spell. */
    private static Optional<String> pattern(Line row, String method) {
        if (!row.has(method) || !row.has(method + "_signature")) {
            return Optional.empty();
        }
        String name = row.text(method).replace('.', '/').replace("::", ".");
        String signature = row.text(method + "_signature");
        boolean fits = Stream.of(name.split("\\.")).allMatch(part -> bytes(part) <= MAX_NAME_BYTES)
                && bytes(signature) <= MAX_SIGNATURE_BYTES;
        return Optional.of(name + signature)
                .filter(pattern -> fits && SPELLABLE.matcher(pattern).matches());
    }

    private static int bytes(String text) {
        return text.getBytes(StandardCharsets.UTF_8).length;
    }

    /** Roots that force the same callees share a directive, since a VM takes few. */
    private static Directives merged(int sites, Map<String, Map<String, Set<String>>> calleesByRoot) {
        Map<Map<String, Set<String>>, List<String>> rootsByCallees = new LinkedHashMap<>();
        calleesByRoot.forEach((root, callees) -> rootsByCallees
                .computeIfAbsent(callees, key -> new ArrayList<>())
                .add(root));
        List<Map<String, Object>> directives = new ArrayList<>();
        rootsByCallees.forEach((byCompiler, roots) -> {
            Map<String, Object> directive = new LinkedHashMap<>();
            directive.put("match", roots.size() == 1 ? roots.get(0) : roots);
            byCompiler.forEach((compiler, callees) -> directive.put(compiler, Map.of("inline", callees)));
            directives.add(directive);
        });
        String json = new GsonBuilder()
                .setPrettyPrinting()
                .disableHtmlEscaping()
                .create()
                .toJson(directives);
        return new Directives(sites, directives.size(), json + "\n");
    }
}
