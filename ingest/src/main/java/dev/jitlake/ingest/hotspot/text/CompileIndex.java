package dev.jitlake.ingest.hotspot.text;

import dev.jitlake.ingest.hotspot.life.Code;
import dev.jitlake.ingest.hotspot.life.CodeLife;
import dev.jitlake.ingest.jvm.Compilers;
import dev.jitlake.ingest.jvm.RecorderRegime;
import dev.jitlake.ingest.jvm.flags.StartupOutput;
import dev.jitlake.schemas.CompileStatus;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A first pass over the text of a process: its compiles and how each ended, and whether two of one compiler were ever
 * under way at once. That decides how far any of its trees can be trusted.
 */
final class CompileIndex implements LineListener {
    /** A compiler has hardly more threads, so a compile that so many others followed is taken to have ended. */
    private static final int MAX_UNDER_WAY = 8;

    /** Without C1's code to retire, C2 shows an overlap only by lines that do not fit, and that takes many compiles. */
    private static final int TELLING_COMPILES = 200;

    /** A failed or intrinsic root prints none of its calls either, but hardly one in so many does. */
    private static final int MAX_SILENT_PERCENT = 5;

    /** What the text shows of one compiler. */
    static final class CompilerState {
        final List<PrintedCompile> compiles = new ArrayList<>();
        boolean overlaps;

        /** Set while the latest compile may be one whose line was lost. */
        private boolean mayLackHeader = true;

        private long lines;
        private long trees;
        private long startsAtLatestTree;

        /** False if few or none of the compiles print a decision. Of real compiles, over half have one. */
        boolean printsTrees() {
            return trees * 5 > compiles.size();
        }

        private @Nullable PrintedCompile latest() {
            return compiles.isEmpty() ? null : compiles.get(compiles.size() - 1);
        }

        private void saw(Wording wording) {
            lines++;
            if (!wording.isIntrinsic()) {
                trees += startsAtLatestTree == compiles.size() ? 0 : 1;
                startsAtLatestTree = compiles.size();
            }
        }
    }

    /** What code of a higher tier takes the place of. */
    private record Entry(PrintedMethod method, @Nullable Integer osrOffset) {
        static Entry of(CompileHeader header) {
            return new Entry(header.method(), header.osrOffset());
        }
    }

    final Map<Integer, PrintedCompile> compiles = new LinkedHashMap<>();
    final CompilerState c1 = new CompilerState();
    final CompilerState c2 = new CompilerState();

    /** The C2 compiles by the id of the code that they replaced. */
    final Map<Integer, PrintedCompile> replacing = new HashMap<>();

    final StartupOutput echo = new StartupOutput();

    final RecorderRegime recorder = new RecorderRegime();
    final CodeLife life = new CodeLife(recorder);

    long madeNotEntrant;
    boolean warnsOfFullCodeCache;
    boolean hasStart;
    boolean hasGap;

    /** Set if the VM says which boxing calls it parsed, so that the others were removed. */
    boolean marksParsedBoxes;

    /** Set if the VM printed the trees of some methods only, as a CompileCommand or a directive can ask. */
    boolean isSelective;

    private final Map<Long, PrintedCompile> byThread = new HashMap<>();
    private final Set<Long> threads = new HashSet<>();
    private final Map<Entry, Set<Integer>> liveC1Code = new HashMap<>();
    private final Map<Entry, PrintedCompile> awaitingInstall = new HashMap<>();
    private final Set<Integer> c1RootOffsets = new HashSet<>();
    private final Set<PrintedMethod> inlinedCallers = new HashSet<>();
    private long silentSuccesses;
    private long spokenSuccesses;

    /** Null while it is unknown which lines are the latest C1 compile's. */
    private @Nullable InlinePath c1Path;

    /** A line that another thread began can also lend its indentation to the next, so this alone proves no overlap. */
    private boolean hasMisplacedLine;

    private boolean hasTornLine;

    /** A lone number that never changes is the pid. */
    boolean namesThreads() {
        return threads.size() > 1;
    }

    /** Without the column of tiers, only the reasons tell which compiler the VM has. */
    boolean isInC1sWords() {
        return c1.lines > c2.lines;
    }

    /** Whether any reason is one that only one of the compilers gives. */
    boolean showsCompiler() {
        return c1.lines + c2.lines > 0;
    }

    boolean isOfJdk8() {
        return silentSuccesses > spokenSuccesses;
    }

    @Override
    public void header(CompileHeader header) {
        threads.add(header.stamp().thread());
        PrintedCompile compile = compiles.get(header.id());
        if (header.event() == CompileHeader.Event.STARTED) {
            if (compile == null) {
                started(new PrintedCompile(header));
            }
            return;
        }
        if (compile != null) {
            compile.hasEnded = true;
            compile.replacesCode = false;
            awaitingInstall.remove(Entry.of(compile.header), compile);
            liveC1Code.getOrDefault(Entry.of(compile.header), new HashSet<>()).remove(header.id());
        }
        if (header.event() == CompileHeader.Event.FAILED && compile != null) {
            compile.status = CompileStatus.FAILED;
            compile.failure = header.cause();
            CompilerState compiler = compile.isC1() ? c1 : c2;
            compiler.overlaps |= !compile.equals(compiler.latest());
        } else if (header.event() == CompileHeader.Event.NOT_ENTRANT) {
            madeNotEntrant++;
            long uptime = header.stamp().uptimeNs();
            life.madeNotEntrant(
                    header.id(), header.cause(), RecorderRegime.ANY_THREAD, uptime == Stamp.ABSENT ? null : uptime);
            retired(header);
        }
    }

    @Override
    public void ended(CompileEnd end) {
        PrintedCompile compile = compiles.get(end.id());
        if (compile != null && !compile.header.isWrapper() && end.mayFollow(compile.header.stamp())) {
            compile.end = end;
            compile.status = end.totalBytes() == null ? CompileStatus.FAILED : CompileStatus.OK;
            CompilerState compiler = compile.isC1() ? c1 : c2;
            compiler.overlaps |= !compile.equals(compiler.latest());
        }
    }

    private void started(PrintedCompile compile) {
        CompileHeader header = compile.header;
        compiles.put(header.id(), compile);
        hasStart |= header.id() <= TextRun.FIRST_IDS;
        if (header.isWrapper()) {
            compile.status = CompileStatus.WRAPPER;
            return;
        }
        byThread.put(header.stamp().thread(), compile);
        int start = Objects.requireNonNullElse(header.osrOffset(), Code.METHOD_START);
        int tier = Objects.requireNonNullElse(header.tier(), Compilers.TOP_TIER);
        life.requested(header.id(), false);
        life.installed(new Code(header.id(), header.method(), start, null, tier, null), RecorderRegime.ANY_THREAD);
        Entry entry = Entry.of(header);
        if (header.isC1()) {
            c1.compiles.add(compile);
            c1Path = new InlinePath(header.method());
            c1RootOffsets.clear();
            c1.mayLackHeader = false;
            liveC1Code.computeIfAbsent(entry, unused -> new HashSet<>()).add(header.id());
            if (Integer.valueOf(1).equals(header.tier())) {
                // That is where a method goes when C2 has given up on it.
                awaitingInstall.remove(entry);
            }
        } else {
            c2.compiles.add(compile);
            c2.mayLackHeader = false;
            compile.replacesCode = header.osrOffset() == null
                    && !liveC1Code.getOrDefault(entry, Set.of()).isEmpty();
            awaitingInstall.put(entry, compile);
        }
    }

    private void retired(CompileHeader code) {
        PrintedCompile installed = code.isC1() ? awaitingInstall.remove(Entry.of(code)) : null;
        if (installed != null) {
            installed.hasEnded = true;
            installed.replacesCode = false;
            installed.awaitsInstall = true;
            replacing.put(code.id(), installed);
            c2.overlaps |= !installed.equals(c2.latest());
        }
    }

    @Override
    public void decision(long thread, Decision call) {
        Wording wording = call.wording;
        marksParsedBoxes |= call.isParsedBox;
        silentSuccesses += wording.equals(Wording.SILENT) ? 1 : 0;
        spokenSuccesses += "inline".equals(wording.verdict().reason()) ? 1 : 0;
        PrintedCompile latestC1 = c1.latest();
        if (wording.byC1() && latestC1 != null) {
            latestC1.wasFollowedByLine = true;
        }
        if (wording.byC1() && wording.byC2()) {
            c1Path = null;
        } else if (wording.byC1()) {
            c1.saw(wording);
            checkAgainstC1(call);
        } else {
            c2.saw(wording);
            PrintedCompile latest = c2.latest();
            c2.overlaps |= latest != null
                    && !c2.mayLackHeader
                    && call.depth == 1
                    && !latest.method().hasRoomForCallAt(call.offset);
        }
    }

    /** C1 goes through each bytecode once, and prints a body right after its verdict. */
    private void checkAgainstC1(Decision call) {
        PrintedCompile latest = c1.latest();
        if (latest == null || c1.mayLackHeader) {
            return;
        } else if (call.depth == 1) {
            boolean staysAtSite = c1Path == null || c1Path.staysAtSite(call);
            c1.overlaps |=
                    !latest.method().hasRoomForCallAt(call.offset) || (!c1RootOffsets.add(call.offset) && !staysAtSite);
            c1Path = c1Path == null ? new InlinePath(latest.method()) : c1Path;
        } else if (c1Path != null) {
            List<PrintedMethod> callers = c1Path.callersOf(call);
            hasMisplacedLine |= callers.isEmpty();
            inlinedCallers.addAll(callers);
        }
        if (c1Path != null) {
            c1Path.add(call);
        }
    }

    @Override
    public void unreadable(long thread) {
        hasTornLine = true;
        c1.mayLackHeader = true;
        c2.mayLackHeader = true;
    }

    @Override
    public void other(String line) {
        warnsOfFullCodeCache |= line.contains(" is full. Compiler has been disabled.");
        if (compiles.isEmpty()) {
            echo.add(line);
        }
    }

    @Override
    public void gap() {
        hasGap = true;
        c1.mayLackHeader = true;
        c2.mayLackHeader = true;
        awaitingInstall.clear();
    }

    /** Whether C1 printed nothing for methods whose calls it showed where it inlined them. */
    private boolean hasSilentCallers() {
        List<PrintedCompile> callers = c1.compiles.stream()
                .filter(compile -> inlinedCallers.contains(compile.method()))
                .toList();
        long silent =
                callers.stream().filter(compile -> !compile.wasFollowedByLine).count();
        return silent > 1 && silent * 100 > callers.size() * (long) MAX_SILENT_PERCENT;
    }

    /** A compile's line is printed at its start, so its end has to be read from what follows. */
    void finish() {
        c1.overlaps |= hasMisplacedLine && !hasTornLine;
        isSelective = !namesThreads() && !c1.overlaps && hasSilentCallers();
        c2.overlaps |= c1.compiles.isEmpty()
                && c2.compiles.size() < TELLING_COMPILES
                && !c2.compiles.stream().allMatch(compile -> compile.header.isBlocking());
        for (CompilerState compiler : List.of(c1, c2)) {
            int underWay = compiler.overlaps ? MAX_UNDER_WAY : 1;
            for (int i = 0; i < compiler.compiles.size(); i++) {
                PrintedCompile compile = compiler.compiles.get(i);
                boolean wasFollowed = namesThreads()
                        ? !compile.equals(byThread.get(compile.header.stamp().thread()))
                        : i < compiler.compiles.size() - underWay;
                if (compile.status == CompileStatus.UNFINISHED
                        && (compile.hasEnded || (wasFollowed && !compile.replacesCode))) {
                    compile.status = CompileStatus.OK;
                }
            }
        }
    }
}
