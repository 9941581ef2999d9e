package dev.jitlake.ingest.dotnet.metadata;

import java.nio.ByteBuffer;
import java.util.List;

/** Spells a method's signature blob (ECMA-335 II.23.2) the way the runtime's events do. */
final class SignatureText {
    private static final int MAX_DEPTH = 100;
    private static final int HAS_THIS = 0x20;
    private static final int GENERIC = 0x10;
    private static final List<String> CONVENTIONS = List.of(
            "", "unmanaged cdecl ", "unmanaged stdcall ", "unmanaged thiscall ", "unmanaged fastcall ", "vararg ");
    private static final List<String> PRIMITIVES = List.of(
            "void",
            "bool",
            "wchar",
            "int8",
            "unsigned int8",
            "int16",
            "unsigned int16",
            "int32",
            "unsigned int32",
            "int64",
            "unsigned int64",
            "float32",
            "float64",
            "class System.String");

    private final Tables tables;
    private final ByteBuffer blob;
    private final StringBuilder text = new StringBuilder();

    /** Damage, and a form whose spelling is not known, show as an unchecked exception. */
    SignatureText(Tables tables, ByteBuffer blob) {
        this.tables = tables;
        this.blob = blob;
        int length = number();
        blob.limit(blob.position() + length);
    }

    String spell() {
        int convention = blob.get();
        text.append((convention & HAS_THIS) == 0 ? "" : "instance ");
        if ((convention & GENERIC) != 0) {
            text.append("generic ");
            number();
        }
        text.append(CONVENTIONS.get(convention & 0xF));
        returnAndParameters("  (", 0);
        return text.toString();
    }

    private void returnAndParameters(String opening, int depth) {
        int count = number();
        type(depth);
        list(opening, count, ')', depth);
    }

    private void list(String opening, int count, char closing, int depth) {
        text.append(opening);
        for (int i = 0; i < count; i++) {
            text.append(i == 0 ? "" : ",");
            type(depth);
        }
        text.append(closing);
    }

    private void type(int outerDepth) {
        int depth = outerDepth + 1;
        if (depth > MAX_DEPTH) {
            throw new IllegalArgumentException("types nested too deeply");
        }
        int element = blob.get();
        switch (element) {
            case 0x0F -> suffixed("*", depth);
            case 0x10 -> suffixed("&", depth);
            case 0x11 -> named("value class ");
            case 0x12 -> named("class ");
            case 0x13 -> text.append('!').append(number());
            case 0x14 -> array(depth);
            case 0x15 -> {
                type(depth);
                list("<", number(), '>', depth);
            }
            case 0x16 -> text.append("refany");
            case 0x18 -> text.append("int");
            case 0x19 -> text.append("unsigned int");
            case 0x1B -> {
                text.append("fnptr ");
                blob.get(); // Events leave out a function pointer's convention.
                returnAndParameters("(", depth);
            }
            case 0x1C -> text.append("class System.Object");
            case 0x1D -> suffixed("[]", depth);
            case 0x1E -> text.append("!!").append(number());
            case 0x1F, 0x20 -> {
                named(element == 0x1F ? "required_modifier " : "optional_modifier ");
                text.append(' ');
                type(depth);
            }
            default -> text.append(PRIMITIVES.get(element - 1));
        }
    }

    private void suffixed(String suffix, int depth) {
        type(depth);
        text.append(suffix);
    }

    private void named(String prefix) {
        int index = number();
        int table = List.of(Tables.TYPE_DEF, Tables.TYPE_REF).get(index & 3);
        text.append(prefix).append(tables.typeName(table, index >>> 2));
    }

    private void array(int depth) {
        type(depth);
        int rank = number();
        if (rank > MAX_DEPTH || number() != 0) {
            throw new IllegalArgumentException("an array with fixed sizes");
        }
        for (int bounds = number(); bounds > 0; bounds--) {
            number();
        }
        text.append('[').append(",".repeat(rank - 1)).append(']');
    }

    private int number() {
        int first = blob.get() & 0xFF;
        int value = first < 0x80 ? first : first & (first < 0xC0 ? 0x3F : 0x1F);
        for (int more = first < 0x80 ? 0 : first < 0xC0 ? 1 : 3; more > 0; more--) {
            value = (value << 8) | (blob.get() & 0xFF);
        }
        return value;
    }
}
