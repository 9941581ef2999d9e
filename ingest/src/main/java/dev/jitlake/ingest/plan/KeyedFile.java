package dev.jitlake.ingest.plan;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A file as the planner sees it: its key and its name, and what the lake knows of it. */
public final class KeyedFile {
    /** Begins the identity of a file that has no lasting one, so that it changes as the file grows. */
    public static final String TENTATIVE = "?";

    private static final Pattern SHARE = Pattern.compile("!/(?:output of [^/]+(?:!/process [0-9]+)?|process [0-9]+)$");
    private static final Pattern LABEL = Pattern.compile("/([^/=]++)=([^/]*+)");

    /** What tells the files of one process apart; OpenJ9 appends a date, a time and a pid. */
    private static final String EXTENSION = "gz|zst|nettrace|jfr|json|csv|tsv|md|txt|v?log|xlog|print|xml|console|stats"
            + "|(?:std)?(?:out|err)|jittime|summary|inlines?|trees?|data|[0-9]{8}\\.[0-9]{6}\\.[0-9]+";

    private static final Pattern EXTENSIONS =
            Pattern.compile("\\.(?:" + EXTENSION + ")(?:\\.(?:" + EXTENSION + "|[0-9]{1,4})){0,8}$");
    private static final Pattern ROTATION = Pattern.compile("(?:\\.[0-9]{1,4})?(?:\\.gz|\\.zst){0,4}$");

    public final String name;
    public final MatchKey key;
    public final String identity;
    public final @Nullable String storedRun;

    /** For a file that is gone or dropped, when it was last written or else dropped; null for one that can be read. */
    final @Nullable Instant absentSince;

    final String folder;

    /** The last part of the name without its extensions, and the share if several processes wrote to the file. */
    final String stem;

    /** What stays of the name as the file grows, is rotated or compressed, or gains the output of another process. */
    public final String lastingName;

    private final Map<String, String> labels = new HashMap<>(0);

    public KeyedFile(
            String name, MatchKey key, String identity, @Nullable String storedRun, @Nullable Instant absentSince) {
        this.name = name;
        this.key = key;
        this.identity = identity;
        this.storedRun = storedRun;
        this.absentSince = absentSince;
        Matcher share = SHARE.matcher(name);
        String whole = share.find() ? name.substring(0, share.start()) : name;
        String process = name.equals(whole + "!/process 1") ? "" : name.substring(whole.length());
        folder = whole.substring(0, whole.lastIndexOf('/') + 1);
        String fileName = whole.substring(folder.length());
        stem = EXTENSIONS.matcher(fileName).replaceFirst("") + process;
        lastingName = folder + ROTATION.matcher(fileName).replaceFirst("") + process;
        for (Matcher label = LABEL.matcher(folder); label.find(); ) {
            labels.put(label.group(1), label.group(2));
        }
    }

    public boolean isAbsent() {
        return absentSince != null;
    }

    /** Whether this is the other's file at an earlier time, if its content is the start of the other's. */
    public boolean mayHaveGrownInto(KeyedFile other) {
        return identity.startsWith(TENTATIVE) && lastingName.equals(other.lastingName);
    }

    Nearness nearness(KeyedFile other) {
        if (folder.equals(other.folder)) {
            return stem.equals(other.stem)
                    ? Nearness.NAME
                    : firstWord().equals(other.firstWord()) ? Nearness.FIRST_WORD : Nearness.FOLDER;
        } else if (labels.entrySet().stream()
                .anyMatch(own -> !own.getValue().equals(other.labels.getOrDefault(own.getKey(), own.getValue())))) {
            return Nearness.APART;
        }
        return stem.equals(other.stem) ? Nearness.NAMESAKE : Nearness.NONE;
    }

    private String firstWord() {
        return stem.split("[.!]", 2)[0];
    }
}
