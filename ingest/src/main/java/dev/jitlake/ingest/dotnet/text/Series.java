package dev.jitlake.ingest.dotnet.text;

import dev.jitlake.ingest.reader.Probe;
import dev.jitlake.ingest.reader.Source;
import java.util.Map;
import java.util.regex.Pattern;

/** What labels and folder names say about which runs are of one limit sweep. */
final class Series {
    /** A folder that stands for one run of a limit sweep, or for one shard of that. */
    private static final Pattern STEP_OF_SWEEP =
            Pattern.compile("(?i)/(\\w*limit[-_=]?\\p{XDigit}+|k[-_=]?[0-9]+|repeat=[^/]*)(?=/)");

    private Series() {}

    /** The limit sweep that a file is of. */
    static String of(Source source, Map<String, String> labels) {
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
