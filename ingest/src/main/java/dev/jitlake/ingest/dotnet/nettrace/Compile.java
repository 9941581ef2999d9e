package dev.jitlake.ingest.dotnet.nettrace;

import java.util.ArrayList;
import java.util.List;

/** What the events say about one compilation. */
final class Compile {
    static final int UNKNOWN = -1;

    /** Counts the compilations in file order. */
    final int number;

    final Root root;
    final List<Decision> decisions = new ArrayList<>();

    boolean hasStart;
    long startTicks;

    /** The time of its last event. */
    long lastTicks;

    /** Without the compilations that ran within it. */
    long selfTicks = UNKNOWN;

    int ilBytes = UNKNOWN;

    /** {@link #UNKNOWN} if the trace lacks the end. */
    int codeBytes = UNKNOWN;

    int allocatedBytes = UNKNOWN;
    int tier;
    boolean hasTree;
    boolean isInBackground;

    Compile(int number, Root root) {
        this.number = number;
        this.root = root;
    }

    boolean isFinished() {
        return codeBytes != UNKNOWN;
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
        journal.putInt(tier);
        journal.putInt(hasTree ? 1 : 0);
        journal.putInt(hasStart ? 1 : 0);
        journal.putInt(isInBackground ? 1 : 0);
        journal.putInt(decisions.size());
        for (Decision decision : decisions) {
            decision.write(journal);
        }
    }

    static Compile read(Journal journal, List<Root> roots) {
        Compile compile = new Compile(journal.getInt(), roots.get(journal.getInt()));
        compile.startTicks = journal.getLong();
        compile.lastTicks = journal.getLong();
        compile.selfTicks = journal.getLong();
        compile.ilBytes = journal.getInt();
        compile.codeBytes = journal.getInt();
        compile.allocatedBytes = journal.getInt();
        compile.tier = journal.getInt();
        compile.hasTree = journal.getInt() != 0;
        compile.hasStart = journal.getInt() != 0;
        compile.isInBackground = journal.getInt() != 0;
        for (int left = journal.getInt(); left > 0; left--) {
            compile.decisions.add(Decision.read(journal));
        }
        return compile;
    }
}
