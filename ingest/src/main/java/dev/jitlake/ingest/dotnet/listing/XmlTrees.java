package dev.jitlake.ingest.dotnet.listing;

import static java.util.Objects.requireNonNull;

import dev.jitlake.schemas.InlineTrialRow;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * JitInlineDumpXml. It is read tag by tag, because it is seldom a document: other output stands in it, and the closing
 * tags are often missing. The JIT writes no entities: see {@link XmlNames}.
 */
final class XmlTrees implements ListingParser {
    static final String FOREST = "<InlineForest";

    private static final Pattern TAG = Pattern.compile("<(/?)([A-Za-z]\\w*+)([^<>]*+)>");
    private static final Pattern FAILED = Pattern.compile("Success\\s*=\\s*[\"']false[\"']", Pattern.CASE_INSENSITIVE);
    private static final Pattern DECIMAL_TOKEN = Pattern.compile("[0-9]{9}|0");
    private static final long UNKNOWN_OFFSET = 0xFFFF_FFFFL;

    private final Consumer<Entry> entries;
    private final Deque<Node> path = new ArrayDeque<>();
    private final Map<String, String> ofMethod = new HashMap<>();
    private boolean inForest;
    private @Nullable String policy;
    private @Nullable TrialColumns fullColumns;
    private @Nullable TrialColumns policyColumns;
    private @Nullable Entry open;

    XmlTrees(Consumer<Entry> entries) {
        this.entries = entries;
    }

    static boolean beginsForest(String line) {
        int at = line.indexOf(FOREST);
        return at >= 0
                && (line.substring(0, at).isBlank() || line.startsWith("?>", at - 2) || line.endsWith(FOREST + ">"));
    }

    boolean lacksClosingTags() {
        return inForest;
    }

    @Override
    public boolean accept(String line, boolean isTerminated) throws DamagedLineException {
        inForest |= beginsForest(line);
        if (!inForest || !line.stripLeading().startsWith("<")) {
            return false;
        }
        DamagedLineException damage = null;
        Matcher tag = TAG.matcher(line);
        String opened = null;
        int textStart = 0;
        while (tag.find()) {
            String name = tag.group(2);
            try {
                if (tag.group(1).isEmpty()) {
                    opened = tag.group(3).endsWith("/") ? null : name;
                    textStart = tag.end();
                    if (opened != null) {
                        begin(name, tag.group(3));
                    }
                } else if (name.equals(opened) && !isContainer(name)) {
                    value(name, line.substring(textStart, tag.start()).strip());
                } else {
                    close(name);
                }
            } catch (DamagedLineException e) {
                damage = e;
                open = name.equals("Method") && tag.group(1).isEmpty() ? open : null;
            }
        }
        if (damage != null) {
            throw damage;
        }
        return isTerminated || line.stripTrailing().endsWith(">");
    }

    private static boolean isContainer(String name) {
        return name.equals("Method")
                || name.equals("Inline")
                || name.equals("FailedInline")
                || name.equals("InlineForest");
    }

    private void begin(String name, String attributes) throws DamagedLineException {
        if (name.equals("Method")) {
            boolean wasOpen = open != null;
            open = new Entry(Listing.XML);
            path.clear();
            ofMethod.clear();
            if (wasOpen) {
                throw new DamagedLineException("a <Method> begins inside another");
            }
        } else if (open != null && (name.equals("Inline") || name.equals("FailedInline"))) {
            Node parent = path.peek();
            if (parent != null && !parent.isInlined) {
                throw new DamagedLineException("an inline stands inside a refusal");
            } else if (path.size() == TextTrees.MAX_DEPTH) {
                throw new DamagedLineException("an inline tree is deeper than " + TextTrees.MAX_DEPTH + ", the limit");
            }
            path.push(open.addNode(
                    parent, name.equals("Inline") && !FAILED.matcher(attributes).find()));
        }
    }

    private void value(String name, String text) throws DamagedLineException {
        Node node = path.peek();
        if (open == null) {
            if (name.equals("Policy")) {
                policy = text;
            } else if (name.equals("DataSchema")) {
                TrialColumns columns = new TrialColumns(Header.ofCommas(text));
                fullColumns = columns.header.has(TrialColumns.VERSION) ? columns : null;
                policyColumns = columns.ofPolicy();
            }
            return;
        }
        MethodRef method = node == null ? open.compile.root : node.callee;
        switch (name) {
            case "Token" -> method.token = token(text);
            case "Hash" -> method.hash = text.toLowerCase(Locale.ROOT);
            case "Name" -> method.setName(XmlNames.unescape(text));
            case "ILSize" -> method.ilBytes = Header.ilSize(name, text);
            case "InlineCount", "HotSize", "ColdSize", "JitTime", "SizeEstimate", "TimeEstimate" -> {
                if (node == null) {
                    ofMethod.put(name, text);
                }
            }
            default -> {
                if (node != null) {
                    nodeValue(node, name, text);
                }
            }
        }
    }

    private static void nodeValue(Node node, String name, String text) throws DamagedLineException {
        switch (name) {
            case "Reason" -> node.reason = text;
            case "Guarded" -> node.isGuarded = text.equalsIgnoreCase("true");
            case "Data" -> node.data = text;
            case "Offset" -> {
                Long offset = Header.whole(name, text, -1, UNKNOWN_OFFSET);
                node.offset = offset == null || offset.intValue() < 0 ? null : offset.intValue();
            }
            default -> {}
        }
    }

    /** The first builds wrote tokens in decimal, where they have nine digits. */
    private static int token(String text) throws DamagedLineException {
        Integer token = DECIMAL_TOKEN.matcher(text).matches() ? Integer.valueOf(text) : TrialColumns.token(text);
        if (token == null) {
            throw DamagedLineException.ofValue("Token", text, "8 hexadecimal digits");
        }
        return token;
    }

    private void close(String name) throws DamagedLineException {
        if (name.equals("InlineForest")) {
            inForest = false;
        } else if (open != null && name.equals("Method")) {
            if (!path.isEmpty() || open.compile.root.token == null) {
                throw new DamagedLineException("a <Method> lacks its token or the end of an inline");
            }
            finish(open, open.compile.root.token);
            entries.accept(open);
            open = null;
        } else if (open != null && isContainer(name) && path.poll() == null) {
            throw new DamagedLineException("</" + name + "> closes nothing");
        }
    }

    private void finish(Entry method, int token) throws DamagedLineException {
        InlineTrialRow whole = new InlineTrialRow(new LinkedHashMap<>());
        whole.version = Header.size("InlineCount", ofMethod.getOrDefault("InlineCount", ""));
        whole.hotBytes = Header.size("HotSize", ofMethod.getOrDefault("HotSize", ""));
        whole.coldBytes = Header.size("ColdSize", ofMethod.getOrDefault("ColdSize", ""));
        whole.jitTimeNs = TrialColumns.nanos("JitTime", ofMethod.getOrDefault("JitTime", ""), 0);
        whole.rootIlBytes = method.compile.root.ilBytes;
        for (String name : List.of("SizeEstimate", "TimeEstimate")) {
            Long estimate = Header.whole(name, ofMethod.getOrDefault(name, ""), Integer.MIN_VALUE, UNKNOWN_OFFSET);
            if (estimate != null) {
                whole.features.put(name, estimate.doubleValue());
            }
        }
        method.describeBy(whole);
        Map<Node, InlineTrialRow> described = describeNodes(method);
        method.closeTree();
        described.forEach((node, trial) -> {
            if (trial.version == null && node.version > 0) {
                trial.version = node.version;
            }
            if (trial.hotBytes == null && Objects.equals(trial.version, whole.version)) {
                trial.hotBytes = whole.hotBytes;
                trial.coldBytes = whole.coldBytes;
                trial.jitTimeNs = whole.jitTimeNs;
                trial.features.putAll(whole.features);
            }
            trial.inlineOrdinal = node.ordinal;
            method.trials.add(trial);
        });
        // A method without inlines has no <Data>, but a sweep needs it as the version before the first.
        if (policyColumns != null && Objects.equals(whole.version, 0)) {
            method.trials.add(whole);
        }
        for (InlineTrialRow trial : method.trials) {
            trial.rootToken = MethodRef.tokenText(token);
            trial.policy = policy;
        }
    }

    /** {@code <Data>} is a full row on the last inline, or the policy's columns on every decision. */
    private Map<Node, InlineTrialRow> describeNodes(Entry method) throws DamagedLineException {
        Map<Node, InlineTrialRow> described = new LinkedHashMap<>();
        for (Node node : method.nodes) {
            String data = node.data;
            node.data = null;
            if (data != null && policyColumns != null) {
                boolean isFull = fullColumns != null && data.matches("(\\p{XDigit}{8}|[0-9]{9}),.*");
                InlineTrialRow trial = (isFull ? requireNonNull(fullColumns) : policyColumns).parse(data);
                if (node.callee.ilBytes == null && trial.ilBytes != null) {
                    node.callee.ilBytes = trial.ilBytes;
                    node.callee.isForceInline = trial.isForceInline;
                }
                if (node.isInlined) {
                    described.put(node, trial);
                }
            }
        }
        return described;
    }

    @Override
    public void end(boolean isCut) throws DamagedLineException {
        if (open != null) {
            throw new DamagedLineException("the file ends inside a <Method>");
        }
    }
}
