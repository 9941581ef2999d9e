package dev.jitlake.lab.tune.program;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/** The counters that HotSpot keeps for {@code jstat}, and saves as it exits. One sums the size of all code ever compiled. */
final class PerfData {
    private static final String CODE_BYTES = "sun.ci.nmethodSize";
    private static final String COMMAND = "sun.rt.javaCommand";

    /** Places in the file's header. */
    private static final int BYTE_ORDER = 4;

    private static final int FIRST_ENTRY = 24;
    private static final int ENTRIES = 28;

    /** Places in an entry, which opens with its length. Each holds an offset from there. */
    private static final int NAME = 4;

    private static final int DATA = 16;

    private PerfData() {}

    /** With these, each VM saves its counters in the folder under its process id. */
    static List<String> options(Path folder) {
        return List.of("-XX:+UsePerfData", "-XX:+PerfDataSaveToFile", "-XX:PerfDataSaveFile=" + folder.resolve("%p"));
    }

    static VmCost codeSize(Path file) throws IOException, RunFailure {
        if (!Files.exists(file)) {
            throw new RunFailure("started a VM that ended without saving its counters");
        }
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        try {
            bytes.order(bytes.get(BYTE_ORDER) == 0 ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
            long size = 0;
            String command = "";
            for (int i = 0, entry = bytes.getInt(FIRST_ENTRY); i < bytes.getInt(ENTRIES); i++) {
                String name = text(bytes, entry + bytes.getInt(entry + NAME));
                int data = entry + bytes.getInt(entry + DATA);
                if (name.equals(CODE_BYTES)) {
                    size = bytes.getLong(data);
                } else if (name.equals(COMMAND)) {
                    command = text(bytes, data);
                }
                entry += bytes.getInt(entry);
            }
            return new VmCost(VmCost.isJmhFork(command), size);
        } catch (IndexOutOfBoundsException e) {
            throw new RunFailure("started a VM whose counters are cut short");
        }
    }

    private static String text(ByteBuffer bytes, int start) {
        int end = start;
        while (bytes.get(end) != 0) {
            end++;
        }
        return ISO_8859_1.decode(bytes.slice(start, end - start)).toString();
    }
}
