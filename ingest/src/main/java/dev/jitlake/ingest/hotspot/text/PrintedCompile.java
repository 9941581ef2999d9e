package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.schemas.CompileStatus;
import dev.jitlake.schemas.InlineCoverage;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a text says about one compile. */
final class PrintedCompile {
    CompileStatus status = CompileStatus.UNFINISHED;

    @Nullable
    String failure;

    /** Null without PrintCompilation2, or if its line is torn. */
    @Nullable
    CompileEnd end;

    InlineCoverage coverage = InlineCoverage.NONE;

    /** In the order of the lines. */
    List<Decision> decisions = new ArrayList<>(0);

    /** Set if it may have lost lines to another compile, or gained some. */
    boolean isDoubtful;

    /** False if the lines are not in the order of the decisions. */
    boolean isInOrder = true;

    final CompileHeader header;
    final InlinePath path;

    /** Set once the second pass has come to the line that starts it. */
    boolean hasBegun;

    /** Set while the line that shows its installation is yet to come. */
    boolean awaitsInstall;

    /** Set if it is one of several under way, so that a lack of lines proves nothing. */
    boolean needsConfirmation;

    /** Set if the text shows that it came to an end. */
    boolean hasEnded;

    /** Set while its method has code of a lower tier, which the VM would have retired had it installed this. */
    boolean replacesCode;

    /** Set if a line that C1 may have printed came while this was C1's latest compile. */
    boolean wasFollowedByLine;

    PrintedCompile(CompileHeader header) {
        this.header = header;
        this.path = new InlinePath(header.method());
    }

    boolean isEmpty() {
        return decisions.isEmpty();
    }

    int id() {
        return header.id();
    }

    PrintedMethod method() {
        return header.method();
    }

    boolean isC1() {
        return header.isC1();
    }
}
