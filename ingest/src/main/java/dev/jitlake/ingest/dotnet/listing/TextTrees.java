package dev.jitlake.ingest.dotnet.listing;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The indented trees of JitPrintInlinedMethods and JitDump, in all their layouts, and their data form. */
final class TextTrees implements ListingParser {
    /** The JIT stops at a depth of 20, or of 1,000 under stress. */
    static final int MAX_DEPTH = 1024;

    private static final Pattern ROOT =
            Pattern.compile("( *+)Inlines into (?:(\\p{XDigit}{8}) )?(?:\\[via \\w+\\] )?(\\S.*)");
    private static final Pattern DATA_ROOT =
            Pattern.compile("( *+)Inlines \\[([0-9]{1,8})\\] into \"(.*)\" \\[\\w+\\]");
    private static final Pattern NODE = Pattern.compile(
            "(?<indent> ++)"
                    + "(?:\\[(?:(?:INL)?(?<ordinal>[0-9]{1,8}) )?IL=(?<offset>[0-9]{1,8}|\\?+) TR=[0-9]+(?: (?<token>\\p{XDigit}{8}))?\\] "
                    + "|(?=\\[(?:INLINED|FAILED): ))"
                    + "\\[(?<verdict>INLINED: |FAILED: )?(?<target>callee: |caller: |call site: )?(?<reason>[^\\]]++)\\] (?<name>.+)");
    private static final Pattern NODE_START = Pattern.compile(" ++\\[(?:(?:(?:INL)?[0-9]+ )?IL=|INLINED: |FAILED: )");
    private static final Pattern DATA_NODE = Pattern.compile(
            "(?<indent> ++)(?<ordinal>[0-9]{1,8}),\"(?<reason>[^\"]*+)\",\"(?<name>[^\"]*+)\",*+(?<values>.*)");
    private static final List<String> MODIFIERS = List.of(" async", " sync", " unboxed", " devirt", " guarded");

    private final Consumer<Entry> entries;

    /** The last node at each depth. */
    private final List<Node> path = new ArrayList<>();

    private @Nullable Entry open;
    private int rootIndent;

    /** A tree ends at the first line of another shape. It stays open to learn whether that line broke into it. */
    private boolean isInterrupted;

    /** Whether that line shows that the tree is over, so that a cut after it takes nothing away. */
    private boolean hasEnded;

    TextTrees(Consumer<Entry> entries) {
        this.entries = entries;
    }

    /** The kind of tree that a line begins, if any. */
    static @Nullable Listing listingOf(String line) {
        Entry entry = root(line);
        return entry == null ? null : entry.listing;
    }

    private static @Nullable Entry root(String line) {
        if (!line.contains("Inlines ")) {
            return null;
        }
        Matcher root = ROOT.matcher(line.stripTrailing());
        if (root.matches()) {
            Entry entry = new Entry(Listing.TREE);
            MethodRef method = entry.compile.root;
            String name = root.group(3);
            method.setName(name.endsWith(":") ? name.substring(0, name.length() - 1) : name);
            method.token = root.group(2) == null ? null : Integer.parseUnsignedInt(root.group(2), 16);
            // Prose can begin with the same two words.
            return method.name != null || method.token != null || name.equals("callee") ? entry : null;
        }
        Matcher data = DATA_ROOT.matcher(line.stripTrailing());
        if (!data.matches()) {
            return null;
        }
        Entry entry = new Entry(Listing.DATA_TREE);
        entry.compile.root.setName(data.group(3));
        entry.compile.inlineCount = Integer.valueOf(data.group(2));
        return entry;
    }

    @Override
    public boolean accept(String line, boolean isTerminated) throws DamagedLineException {
        Entry next = root(line);
        if (next != null) {
            if (!isTerminated) {
                return false;
            }
            end(false);
            open = next;
            open.compile.isOptimized = true;
            rootIndent = line.indexOf('I');
            isInterrupted = false;
            hasEnded = false;
            path.clear();
            return true;
        }
        boolean isData = open != null && open.listing == Listing.DATA_TREE;
        Matcher node = (isData ? DATA_NODE : NODE).matcher(line.stripTrailing());
        boolean matches = node.matches();
        if (open == null || (!matches && !NODE_START.matcher(line).lookingAt())) {
            hasEnded |= isTerminated && !line.startsWith(" ");
            isInterrupted = true;
            return false;
        }
        try {
            if (!matches || (!isTerminated && !isData && !isWholeName(node.group("name")))) {
                throw new DamagedLineException("a line of an inline tree is incomplete");
            } else if (isInterrupted) {
                throw new DamagedLineException("other output has broken into an inline tree");
            } else if (isData) {
                addDataNode(open, node, isTerminated);
            } else {
                addNode(open, node);
            }
            return true;
        } catch (DamagedLineException e) {
            open.isTreeWhole = false;
            isInterrupted = true;
            throw e;
        }
    }

    private static boolean isWholeName(String name) {
        return JitName.parse(name) != null || name.equals("callee") || name.equals("<unknown>");
    }

    private void addNode(Entry tree, Matcher line) throws DamagedLineException {
        Node node = place(tree, line, !"FAILED: ".equals(line.group("verdict")));
        String offset = line.group("offset");
        String token = line.group("token");
        node.offset = offset == null || offset.startsWith("?") ? null : Integer.valueOf(offset);
        node.callee.token = token == null ? null : Integer.parseUnsignedInt(token, 16);
        node.blamesCallee = "callee: ".equals(line.group("target"));
    }

    private void addDataNode(Entry tree, Matcher line, boolean isTerminated) throws DamagedLineException {
        String values = line.group("values");
        int comma = values.indexOf(',');
        // Every policy that prints values begins with the IL size.
        Integer ilBytes = comma < 0 && !isTerminated
                ? null
                : Header.ilSize("ILSize", comma < 0 ? values : values.substring(0, comma));
        Node node = place(tree, line, true);
        node.callee.ilBytes = ilBytes;
        node.data = isTerminated ? values : null;
    }

    private Node place(Entry tree, Matcher line, boolean isInlined) throws DamagedLineException {
        int indent = line.group("indent").length() - rootIndent;
        int depth = indent / 2;
        if (indent % 2 != 0 || depth < 1 || depth > path.size() + 1 || (depth > 1 && !path.get(depth - 2).isInlined)) {
            throw new DamagedLineException("a line of an inline tree is indented under no inline");
        } else if (depth > MAX_DEPTH) {
            throw new DamagedLineException("an inline tree is deeper than " + MAX_DEPTH + ", the limit");
        }
        path.subList(depth - 1, path.size()).clear();
        Node node = tree.addNode(depth == 1 ? null : path.get(depth - 2), isInlined);
        path.add(node);
        node.printedOrdinal = line.group("ordinal") == null ? 0 : Integer.parseInt(line.group("ordinal"));
        node.reason = withoutModifiers(line.group("reason"));
        node.isGuarded = line.group("reason")
                .substring(node.reason.length())
                .toLowerCase(Locale.ROOT)
                .contains("guarded");
        node.callee.setName(line.group("name"));
        return node;
    }

    private static String withoutModifiers(String text) {
        String reason = text;
        for (int before = -1; before != reason.length(); ) {
            before = reason.length();
            for (String modifier : MODIFIERS) {
                int start = reason.length() - modifier.length();
                if (reason.regionMatches(true, start, modifier, 0, modifier.length())) {
                    reason = reason.substring(0, start);
                }
            }
        }
        return reason;
    }

    @Override
    public void end(boolean isCut) {
        if (open != null) {
            open.isTreeWhole &= !isCut || hasEnded;
            open.closeTree();
            entries.accept(open);
            open = null;
        }
    }
}
