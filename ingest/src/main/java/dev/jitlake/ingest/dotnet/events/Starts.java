package dev.jitlake.ingest.dotnet.events;

import dev.jitlake.ingest.reader.Journal;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The stacks on which compilations began. They wait in a journal, since the rundown names their frames last. */
public final class Starts {
    /** Its frames are the root, then the callers from the innermost on; null for one without a name. */
    @SuppressWarnings("ArrayRecordComponent")
    public // never compared
    record Start(
            int number, long ticks, Root root, @Nullable Root[] frames) {}

    final Journal journal = new Journal();

    void add(Compile compile, long[] stack) {
        journal.putInt(compile.number);
        journal.putLong(compile.startTicks);
        journal.putInt(compile.root.index());
        journal.putLongs(stack);
    }

    /** In file order. */
    public void forEach(Symbols symbols, CodeMap code, Consumer<Start> action) {
        for (journal.rewind(); journal.hasMore(); ) {
            int number = journal.getInt();
            long ticks = journal.getLong();
            Root root = symbols.roots.get(journal.getInt());
            long[] stack = journal.getLongs();
            @Nullable Root[] frames = new Root[stack.length + 1];
            frames[0] = root;
            for (int i = 0; i < stack.length; i++) {
                frames[i + 1] = code.returningTo(stack[i]);
            }
            action.accept(new Start(number, ticks, root, frames));
        }
    }
}
