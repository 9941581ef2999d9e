package dev.jitlake.ingest.dotnet.events;

import dev.jitlake.ingest.dotnet.clr.Tier;
import dev.jitlake.ingest.reader.Journal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What the events say about one compilation. */
public final class Compile {
    public static final int UNKNOWN = -1;

    /** Counts the compilations in file order. */
    public final int number;

    public final Root root;
    public final List<Decision> decisions = new ArrayList<>();

    public boolean hasStart;
    public long startTicks;

    /** The time of its last event. */
    public long lastTicks;

    /** Without the compilations that ran within it. */
    public long selfTicks = UNKNOWN;

    public int ilBytes = UNKNOWN;

    /** {@link #UNKNOWN} if the trace lacks the end. */
    public int codeBytes = UNKNOWN;

    public int allocatedBytes = UNKNOWN;
    int tierNumber;
    public boolean hasTree;
    public boolean isInBackground;

    Compile(int number, Root root) {
        this.number = number;
        this.root = root;
    }

    public boolean isFinished() {
        return codeBytes != UNKNOWN;
    }

    public @Nullable Tier tier() {
        return Tier.numbered(tierNumber);
    }

    void write(Journal journal) {
        journal.putInt(number);
        journal.putInt(root.index());
        journal.putLong(startTicks);
        journal.putLong(lastTicks);
        journal.putLong(selfTicks);
        journal.putInt(ilBytes);
        journal.putInt(codeBytes);
        journal.putInt(allocatedBytes);
        journal.putInt(tierNumber);
        journal.putInt(hasTree ? 1 : 0);
        journal.putInt(hasStart ? 1 : 0);
        journal.putInt(isInBackground ? 1 : 0);
        journal.putInt(decisions.size());
        for (Decision decision : decisions) {
            decision.write(journal);
        }
    }

    public static Compile read(Journal journal, List<Root> roots) {
        Compile compile = new Compile(journal.getInt(), roots.get(journal.getInt()));
        compile.startTicks = journal.getLong();
        compile.lastTicks = journal.getLong();
        compile.selfTicks = journal.getLong();
        compile.ilBytes = journal.getInt();
        compile.codeBytes = journal.getInt();
        compile.allocatedBytes = journal.getInt();
        compile.tierNumber = journal.getInt();
        compile.hasTree = journal.getInt() != 0;
        compile.hasStart = journal.getInt() != 0;
        compile.isInBackground = journal.getInt() != 0;
        for (int left = journal.getInt(); left > 0; left--) {
            compile.decisions.add(Decision.read(journal));
        }
        return compile;
    }
}
