package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.InlineCoverage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a text says about one compile. */
public final class PrintedCompile {
    public CompileStatus status = CompileStatus.UNFINISHED;
    public @Nullable String failure;
    public InlineCoverage coverage = InlineCoverage.NONE;

    /** In the order of the lines. */
    public List<Decision> decisions = new ArrayList<>(0);

    /** Set if it may have lost lines to another compile, or gained some. */
    public boolean isDoubtful;

    /** False if the lines are not in the order of the decisions. */
    public boolean isInOrder = true;

    final CompileHeader header;

    /** Set if the text shows that it came to an end. */
    boolean hasEnded;

    /** Set while its method has code of a lower tier, which the VM would have retired had it installed this. */
    boolean replacesCode;

    /** Set if a line that C1 may have printed came while this was C1's latest compile. */
    boolean wasFollowedByLine;

    PrintedCompile(CompileHeader header) {
        this.header = header;
    }

    public int id() {
        return header.id();
    }

    public PrintedMethod method() {
        return header.method();
    }

    public boolean isC1() {
        return header.isC1();
    }

    /** Null for C2 without tiered compilation. */
    public @Nullable Integer tier() {
        return header.tier();
    }

    public @Nullable Integer osrOffset() {
        return header.osrOffset();
    }

    /** Since the start of the process. */
    public @Nullable Long startedNs() {
        return header.stamp().uptimeNs() == Stamp.ABSENT ? null : header.stamp().uptimeNs();
    }
}
