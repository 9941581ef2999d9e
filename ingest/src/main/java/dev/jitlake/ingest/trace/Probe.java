package dev.jitlake.ingest.trace;

import java.io.Serializable;
import java.time.Duration;
import java.time.Instant;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a first look at a file tells.
 *
 * @param format the value for {@code files.format}
 * @param affinity files are assembled together only if this is equal, and their starts lie within {@link #SAME_START}
 * @param startedAt the start of the process, if the file says
 * @param identity equal for all copies of this file, also for those cut shorter or saved with other line ends
 * @param slice the part of the file that this describes, if not the whole
 * @param detail anything that the family wants back when it assembles; unless it is {@link Serializable}, a cluster probes the file twice
 * @param remark what else the file holds, for its message
 */
public record Probe(
        String format,
        String affinity,
        @Nullable Instant startedAt,
        String identity,
        @Nullable Slice slice,
        @Nullable Object detail,
        @Nullable String remark)
        implements Serializable {
    /** How far the start times in two files of one process can lie apart. */
    public static final Duration SAME_START = Duration.ofSeconds(2);

    /** Begins the identity of a file that is too short to show its lasting one. */
    public static final String TENTATIVE = "?";

    /**
     * Begins an affinity that has a name, a space and then a sketch of the file's content. Among files of one such name
     * {@link Family#relate} decides, not their folders or start times.
     */
    public static final String SKETCHED = "~";

    private static final String BESIDE = "/beside:";

    public Probe(
            String format,
            String affinity,
            @Nullable Instant startedAt,
            String identity,
            @Nullable Slice slice,
            @Nullable Object detail) {
        this(format, affinity, startedAt, identity, slice, detail, null);
    }

    /** With a further remark. */
    public Probe withRemark(String text) {
        return new Probe(
                format, affinity, startedAt, identity, slice, detail, remark == null ? text : remark + "; " + text);
    }

    /** One process's share of a file, and its name for {@code files.member}. It does not travel in a cluster. */
    public record Slice(String name, Source.Opener content) {
        private static final Pattern NAME = Pattern.compile("!/process [0-9]+$");

        /** Processes are numbered from 1. */
        public static Slice ofProcess(int number, Source.Opener content) {
            return new Slice("process " + number, content);
        }

        /** A share that is a range of the uncompressed content. */
        public static Slice ofProcess(int number, Source whole, long offset, long length) {
            return ofProcess(number, () -> {
                Content content = whole.open();
                content.skipNBytes(offset);
                return BoundedInputStream.builder()
                        .setInputStream(content)
                        .setMaxCount(length)
                        .get();
            });
        }

        /** The name of the file that a slice is of; any other name as it is. */
        public static String wholeOf(String name) {
            return NAME.matcher(name).replaceFirst("");
        }
    }

    /** What the affinities of files that may belong together have in common. */
    public static String kinOf(String affinity) {
        return affinity.startsWith(SKETCHED) ? affinity.substring(0, affinity.indexOf(' ') + 1) : affinity;
    }

    /**
     * The affinity of a file that does not name its process. It is assembled with the files in its folder whose
     * affinity begins with the same family and a slash.
     */
    public static String beside(String family, Source file) {
        return family + BESIDE + file.stem();
    }

    public static boolean isBeside(String affinity) {
        return affinity.startsWith(BESIDE, affinity.indexOf('/'));
    }

    public static boolean sameStart(Instant a, Instant b) {
        return Duration.between(a, b).abs().compareTo(SAME_START) <= 0;
    }
}
