package dev.jitlake.ingest.hotspot.jfr;

import dev.jitlake.ingest.hotspot.jfr.chunk.Chunk;
import dev.jitlake.ingest.jvm.JdkVersions;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.ingest.reader.Trace;
import java.time.Instant;
import java.util.HashSet;
import java.util.Locale;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Which part of a VM's life a recording's chunks cover, and which part was recorded but is gone. */
final class RecordingExtent {
    /** The clocks of neighbouring chunks are read separately, and an event gives a recording's start in milliseconds. */
    private static final long SLACK_NANOS = 2_000_000;

    /** The latest on which {@link Chunk#followsAnother} was checked. */
    private static final int LAST_KNOWN_JDK = 25;

    /** @param recordingStarts of the recordings that ran meanwhile; empty without {@code jdk.ActiveRecording} */
    private record Span(boolean followsAnother, boolean precedesAnother, Set<Long> recordingStarts) {}

    private final NavigableMap<Long, Span> chunks = new TreeMap<>();

    void add(Chunk chunk) {
        chunks.put(chunk.startNanos(), new Span(chunk.followsAnother(), chunk.precedesAnother(), new HashSet<>()));
    }

    /** Notes the start of a recording that an added chunk names. */
    void sawRecording(Chunk chunk, long startNanos) {
        Objects.requireNonNull(chunks.get(chunk.startNanos())).recordingStarts.add(startNanos);
    }

    /** Marks the file as partial if chunks are gone, and remarks on a late start or an early end. */
    void report(Recording recording, @Nullable Instant vmStart, Trace file, RowSink sink) {
        if (chunks.isEmpty()) {
            return;
        }
        String kept = recording.vmCompileCount == null || recording.vmCompileCount <= recording.finishedCompiles
                ? ""
                : "; it has " + recording.finishedCompiles + " of the " + recording.vmCompileCount
                        + " compilations that the VM counted";
        long holes = recording.gaps.stream()
                .mapToLong(gap -> gap.toNanos() - gap.fromNanos())
                .filter(nanos -> nanos > SLACK_NANOS)
                .sum();
        if (holes > 0) {
            file.partial("chunks are missing for " + seconds(holes) + " within the recording" + kept);
        }
        long start = chunks.firstKey();
        long uptime = vmStart == null ? 0 : start - vmStart.toEpochMilli() * 1_000_000;
        boolean followsAnother = chunks.firstEntry().getValue().followsAnother
                && JdkVersions.feature(recording.version) <= LAST_KNOWN_JDK;
        Set<Long> starts = possibleStarts();
        Long ownStart = starts.stream().max(Long::compare).orElse(null);
        boolean lacksStart = ownStart != null ? start - ownStart > SLACK_NANOS : followsAnother;
        if (lacksStart) {
            String gone = ownStart != null
                    ? "the recording's first " + seconds(start - ownStart) + (starts.size() > 1 ? " or more" : "")
                            + " are missing"
                    : "the VM's earlier chunks are missing"
                            + (uptime > 0 ? ", up to " + seconds(uptime) + " after its start" : "");
            file.partial(gone + kept + "; record with maxsize=0 and no maxage, or JFR drops the oldest chunks");
        } else if (uptime > 0 && recording.requests.isEmpty() && (followsAnother || !recording.startsWithVm())) {
            file.remark("the recording was started " + seconds(uptime) + " after the VM" + kept);
        }
        if (chunks.lastEntry().getValue().precedesAnother && recording.requests.isEmpty()) {
            file.remark("the VM ran on after the last chunk: the recording was stopped or dumped, or its end is gone");
        }
        long missing = holes + (!lacksStart ? 0 : ownStart != null ? start - ownStart : uptime);
        sink.count("jfr_missing_ns", missing > 0, missing);
    }

    /** A VM's recordings share their chunks. This one is among those that ran in all that it has. */
    private Set<Long> possibleStarts() {
        Set<Long> starts = new HashSet<>(chunks.firstEntry().getValue().recordingStarts);
        for (Span span : chunks.values()) {
            if (span.recordingStarts.stream().anyMatch(starts::contains)) {
                starts.retainAll(span.recordingStarts);
            }
        }
        return starts;
    }

    private static String seconds(long nanos) {
        return String.format(Locale.ROOT, "%.3f s", nanos / 1e9);
    }
}
