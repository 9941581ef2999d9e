package dev.jitlake.ingest.dotnet.text;

import static java.util.Objects.requireNonNullElse;

import dev.jitlake.ingest.dotnet.clr.ClrMethod;
import dev.jitlake.ingest.dotnet.listing.JitName;
import dev.jitlake.ingest.dotnet.listing.MethodRef;
import dev.jitlake.ingest.reader.RowSink;
import dev.jitlake.schemas.Identity;
import dev.jitlake.schemas.MethodRow;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of a run that has only text. The JIT's spelling of a signature is not a trace's, so none is exact. */
final class TextMethods {
    /** Beyond so many methods of one name, a further mention is taken for a further method. */
    private static final int MAX_NAMESAKES = 32;

    private final Map<String, List<MethodRow>> byName = new HashMap<>();
    private final Map<String, MethodRow> byHash = new HashMap<>();
    private final List<MethodRow> rows = new ArrayList<>();

    long root(MethodRef root) {
        boolean isNameless = root.name == null && root.bareName == null;
        // Generics, stubs and other assemblies repeat a token, and dynamic methods a name.
        return find(
                        root,
                        "root",
                        isNameless || (root.name != null && root.name.method().isDynamic()))
                .methodId;
    }

    @Nullable
    Long callee(MethodRef callee) {
        return callee.name == null && callee.bareName == null && !callee.hasRealToken()
                ? null
                : find(callee, "callee", false).methodId;
    }

    private MethodRow find(MethodRef mention, String role, boolean isAlwaysNew) {
        String hashKey = mention.hash != null && mention.hasRealToken() ? mention.token + "/" + mention.hash : null;
        MethodRow row = hashKey == null ? null : byHash.get(hashKey);
        if (row == null) {
            String key = keyOf(mention, hashKey == null ? role : hashKey);
            List<MethodRow> namesakes = byName.computeIfAbsent(key, unused -> new ArrayList<>());
            List<MethodRow> fitting = isAlwaysNew || namesakes.size() > MAX_NAMESAKES
                    ? List.of()
                    : namesakes.stream().filter(other -> fits(mention, other)).toList();
            row = fitting.isEmpty() ? add(mention, key, namesakes) : fitting.get(0);
        }
        if (hashKey != null) {
            byHash.put(hashKey, row);
        }
        row.token = row.token != null ? row.token : mention.token;
        // A token alone may stand for methods of several modules.
        if (mention.name != null || hashKey != null || isAlwaysNew) {
            row.bytecodeBytes = row.bytecodeBytes != null ? row.bytecodeBytes : mention.ilBytes;
            row.isForceInline = row.isForceInline != null ? row.isForceInline : mention.isForceInline;
        }
        return row;
    }

    private static String keyOf(MethodRef mention, String distinction) {
        JitName name = mention.name;
        return name != null
                ? name.type() + ':' + name.name() + '[' + name.typeArguments() + ']' + name.parameters()
                : mention.bareName + "/" + mention.token + "/" + distinction;
    }

    private static boolean fits(MethodRef mention, MethodRow row) {
        JitName name = mention.name;
        String signature = requireNonNullElse(row.signature, "");
        return agree(mention.token, row.token)
                && agree(mention.ilBytes, row.bytecodeBytes)
                && (name == null
                        || name.result().isEmpty()
                        || signature.endsWith(")")
                        || signature.endsWith(")" + name.result()));
    }

    private static boolean agree(@Nullable Integer one, @Nullable Integer other) {
        return one == null || other == null || one.equals(other);
    }

    private MethodRow add(MethodRef mention, String key, List<MethodRow> namesakes) {
        JitName name = mention.name;
        String text = name != null
                ? name.text()
                : requireNonNullElse(
                        mention.bareName, mention.token == null ? "<unknown>" : MethodRef.tokenText(mention.token));
        ClrMethod method = name != null ? name.method() : new ClrMethod("", text, null);
        boolean isAmbiguous = !namesakes.isEmpty() || method.isDynamic() || (name == null && mention.hash == null);
        MethodRow row = method.toRow(
                method.id(key + '#' + namesakes.size()), isAmbiguous ? Identity.AMBIGUOUS : Identity.NAME_ONLY, text);
        if (name != null && !name.typeArguments().isEmpty()) {
            row.instantiation = (row.instantiation == null ? "" : row.instantiation + ";") + name.typeArguments();
        }
        namesakes.add(row);
        rows.add(row);
        return row;
    }

    void emit(RowSink sink) {
        rows.forEach(sink::add);
    }
}
