package dev.jitlake.ingest.dotnet.metadata;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The PE container of an assembly (ECMA-335 II.25). Damage shows as an unchecked exception. */
final class PeImage {
    private static final int DEBUG_DIRECTORY = 6;
    private static final int CLI_DIRECTORY = 14;
    private static final int DEBUG_ENTRY_BYTES = 28;
    private static final int SECTION_BYTES = 40;
    private static final int CODE_VIEW = 2;

    final ByteBuffer bytes;
    private final int directories;
    private final int sections;
    private final int sectionCount;

    PeImage(ByteBuffer file) {
        bytes = file.order(ByteOrder.LITTLE_ENDIAN);
        int header = bytes.getInt(0x3C);
        if (bytes.getChar(0) != 0x5A4D || bytes.getInt(header) != 0x4550) {
            throw new IllegalArgumentException("not a PE file");
        }
        int optionalHeader = header + 24;
        sectionCount = bytes.getChar(header + 6);
        sections = optionalHeader + bytes.getChar(header + 20);
        directories = optionalHeader + (bytes.getChar(optionalHeader) == 0x20B ? 112 : 96);
    }

    /** The position in the file of a relative virtual address. */
    int offset(int address) {
        for (int i = 0; i < sectionCount; i++) {
            int section = sections + i * SECTION_BYTES;
            int within = address - bytes.getInt(section + 12);
            if (within >= 0 && within < bytes.getInt(section + 16)) {
                return bytes.getInt(section + 20) + within;
            }
        }
        throw new IllegalArgumentException("an address lies in no section");
    }

    int metadataOffset() {
        return offset(bytes.getInt(offset(bytes.getInt(directories + 8 * CLI_DIRECTORY)) + 8));
    }

    /** The size of the IL in a method body, from its tiny or its fat header. */
    int ilBytes(int address) {
        int body = offset(address);
        int first = bytes.get(body) & 0xFF;
        int size = (first & 3) == 2 ? first >> 2 : bytes.getInt(body + 4);
        if (size < 0) {
            throw new IllegalArgumentException("a method of an impossible size");
        }
        return size;
    }

    @Nullable
    Flow flow(int address) {
        int body = offset(address);
        int headerBytes = (bytes.get(body) & 3) == 2 ? 1 : (bytes.getChar(body) >> 12) * Integer.BYTES;
        return Flow.of(bytes, body + headerBytes, ilBytes(address));
    }

    /** The GUIDs of the symbol files; precompiled code has one besides that of its IL. */
    List<String> symbolIds() {
        List<String> ids = new ArrayList<>();
        int directory = directories + 8 * DEBUG_DIRECTORY;
        for (int i = 0; i < bytes.getInt(directory + 4) / DEBUG_ENTRY_BYTES; i++) {
            int entry = offset(bytes.getInt(directory)) + i * DEBUG_ENTRY_BYTES;
            if (bytes.getInt(entry + 12) == CODE_VIEW) {
                byte[] guid = new byte[16];
                bytes.get(bytes.getInt(entry + 24) + 4, guid);
                ids.add(HexFormat.of().formatHex(guid));
            }
        }
        return ids;
    }
}
