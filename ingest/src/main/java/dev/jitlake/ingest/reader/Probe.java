package dev.jitlake.ingest.reader;

import dev.jitlake.ingest.plan.KeyedFile;
import dev.jitlake.ingest.plan.MatchKey;
import java.io.Serializable;
import java.time.Instant;
import java.util.regex.Pattern;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/**
 * What a first look at a file tells.
 *
 * @param format the value for {@code files.format}
 * @param key what the planner finds the other files of its run by
 * @param startedAt the start of the process, if the file says
 * @param identity equal for all copies of this file, also for those cut shorter or saved with other line ends
 * @param slice the part of the file that this describes, if not the whole
 * @param detail anything that the reader wants back when it assembles; unless it is {@link Serializable}, a cluster probes the file twice
 * @param remark what else the file holds, for its message
 */
public record Probe(
        String format,
        MatchKey key,
        @Nullable Instant startedAt,
        String identity,
        @Nullable Slice slice,
        @Nullable Object detail,
        @Nullable String remark)
        implements Serializable {
    /** Begins the identity of a file that is too short to show its lasting one. */
    public static final String TENTATIVE = KeyedFile.TENTATIVE;

    public Probe(
            String format,
            MatchKey key,
            @Nullable Instant startedAt,
            String identity,
            @Nullable Slice slice,
            @Nullable Object detail) {
        this(format, key, startedAt, identity, slice, detail, null);
    }

    /** With a further remark. */
    public Probe withRemark(String text) {
        return new Probe(format, key, startedAt, identity, slice, detail, remark == null ? text : remark + "; " + text);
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
}
