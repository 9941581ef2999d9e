package dev.jitlake.ingest.dotnet.events;

import com.carrotsearch.hppc.LongArrayList;
import dev.jitlake.ingest.dotnet.eventpipe.Payload;
import dev.jitlake.ingest.reader.CorruptTraceException;
import java.util.ArrayList;
import java.util.List;

/**
 * The receiver types in the profiles that the runtime lists as it shuts down. A method's profile is a row of records,
 * each a description and its values, and every number in it is the difference from the last of its sort:
 *
 * <pre>
 * which parts of the description change;  IL offset, kind, number of values, flags;  the values
 * </pre>
 */
public final class TypeHistograms {
    /** A profile of over 40,000 bytes comes in several events, and is passed over. */
    private static final int ONLY_PART = 0x8000_0000;

    private static final int OFFSET = 0;
    private static final int KIND = 1;
    private static final int VALUES = 2;
    private static final int FLAGS = 3;

    private static final int END = 0;
    private static final int RECEIVER_TYPES = 0xC3;

    /** The low bits of a kind say what its values are: none, counts of two widths, types or methods. */
    private static final int SORT = 0xF;

    private static final int INTERFACE_CALL = 0x4000_0000;

    /**
     * The receivers at one IL offset.
     *
     * @param isInterfaceCall if not, it is a virtual call or a cast, which the runtime profiles alike
     * @param types the handles of up to 32 receivers, which the runtime drew at random from all
     */
    public record Histogram(Root method, int offset, boolean isInterfaceCall, long[] types) {}

    public final List<Histogram> all = new ArrayList<>();

    private final Symbols symbols;

    TypeHistograms(Symbols symbols) {
        this.symbols = symbols;
    }

    void read(Payload event) throws CorruptTraceException {
        event.skip(Short.BYTES);
        if (event.i32() != ONLY_PART) {
            return;
        }
        event.skip(Integer.BYTES);
        Root method = symbols.listed(event.i64(), event.i64(), event.i32(), event);
        long[] description = new long[4];
        long type = 0;
        while (true) {
            long changes = number(event);
            for (int part = 0; part < description.length; part++) {
                description[part] += (changes >> part & 1) == 0 ? 0 : number(event);
            }
            int kind = (int) description[KIND];
            if (kind == END) {
                return;
            }
            LongArrayList types = new LongArrayList(0);
            for (int i = 0; (kind & SORT) != 0 && i < (int) description[VALUES]; i++) {
                long difference = number(event);
                type += (kind & SORT) == (RECEIVER_TYPES & SORT) ? difference : 0;
                if (kind == RECEIVER_TYPES && type != 0) {
                    types.add(type);
                }
            }
            if (!types.isEmpty()) {
                boolean isInterfaceCall = (description[FLAGS] & INTERFACE_CALL) != 0;
                all.add(new Histogram(method, (int) description[OFFSET], isInterfaceCall, types.toArray()));
            }
        }
    }

    /** One or two bytes with the sign in the lowest bit, or a mark and then four or eight; the highest byte first. */
    private static long number(Payload event) throws CorruptTraceException {
        int first = event.u8();
        if (first >= 0xC0) {
            return first == 0xC1 ? Long.reverseBytes(event.i64()) : Integer.reverseBytes(event.i32());
        }
        int bits = first < 0x80 ? first : (first & 0x3F) << Byte.SIZE | event.u8();
        int range = first < 0x80 ? 1 << 6 : 1 << 13;
        return (bits >> 1) - (bits & 1) * (long) range;
    }
}
