package dev.jitlake.ingest.dotnet.listing;

import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** What one listing says about which method it means. Any part may be missing. */
public final class MethodRef {
    /** The token that stubs, dynamic methods and unknown callees get. */
    private static final int NIL_TOKEN = 0x06000000;

    public @Nullable JitName name;

    /** A name without type and signature. */
    public @Nullable String bareName;

    public @Nullable Integer token;

    /** The JIT's hash of the full name, which tells apart the tokens of different modules. */
    public @Nullable String hash;

    public @Nullable Integer ilBytes;

    public @Nullable Boolean isForceInline;

    void setName(String text) {
        name = JitName.parse(text);
        bareName = name != null || text.isEmpty() || text.equals("callee") || text.equals("<unknown>") ? null : text;
    }

    /** What every listing and every trace spells alike. */
    public @Nullable String shortName() {
        return name == null ? null : name.method().shortName();
    }

    public boolean hasRealToken() {
        return token != null && token != NIL_TOKEN && token != 0;
    }

    public void fillFrom(MethodRef other) {
        name = name != null ? name : other.name;
        bareName = bareName != null ? bareName : other.bareName;
        token = token != null ? token : other.token;
        hash = hash != null ? hash : other.hash;
        ilBytes = ilBytes != null ? ilBytes : other.ilBytes;
        isForceInline = isForceInline != null ? isForceInline : other.isForceInline;
    }

    public static String tokenText(int token) {
        return HexFormat.of().withUpperCase().toHexDigits(token);
    }
}
