package dev.jitlake.ingest.dotnet.text;

import dev.jitlake.ingest.trace.Probe;
import dev.jitlake.ingest.trace.Source;
import java.util.Map;
import java.util.regex.Pattern;

/** What file and folder names say about which files belong together. */
public final class FileStems {
    private static final Pattern SUFFIXES = Pattern.compile(
            "(\\.(gz|zst|nettrace|csv|tsv|txt|log|xml|(std)?(out|err)|jittime|summary|inlines?|trees?|data)){1,8}$");

    /** A folder that stands for one run of a limit sweep, or for one shard of that. */
    private static final Pattern STEP_OF_SWEEP =
            Pattern.compile("(?i)/(\\w*limit[-_=]?\\p{XDigit}+|k[-_=]?[0-9]+|repeat=[^/]*)(?=/)");

    private FileStems() {}

    /** Files may be of one process if they lie in one folder and their names agree up to the first dot. */
    public static String affinity(Source file) {
        String name = file.fileName();
        int dot = name.indexOf('.');
        return "dotnet/" + file.folder() + (dot < 0 ? name : name.substring(0, dot));
    }

    /** The file's name without the suffixes that tell the outputs of one process apart. */
    static String stem(Source source) {
        String name = Probe.Slice.wholeOf(source.name());
        return SUFFIXES.matcher(name.substring(name.lastIndexOf('/') + 1)).replaceFirst("");
    }

    /** The limit sweep that a file is of. */
    static String series(Source source, Map<String, String> labels) {
        String labelled = labels.getOrDefault("series", labels.get("target"));
        if (labelled != null) {
            return labelled;
        }
        String folder = STEP_OF_SWEEP
                .matcher(Source.folderOf(Probe.Slice.wholeOf(source.name())))
                .replaceAll("");
        return folder.length() > 1 ? folder.substring(0, folder.length() - 1) : folder;
    }
}
