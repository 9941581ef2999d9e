package dev.jitlake.lake.parquet;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.carrotsearch.hppc.LongArrayList;
import com.carrotsearch.hppc.LongIntHashMap;
import dev.jitlake.schemas.Column;
import dev.jitlake.schemas.ColumnType;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.io.api.Binary;
import org.jspecify.annotations.Nullable;

/** The distinct values of a column in one row group, numbered in the order in which they came. */
abstract sealed class Dictionary {
    static Dictionary of(ColumnType scalar) {
        return scalar == ColumnType.STRING ? new Texts() : new Numbers(scalar);
    }

    abstract int code(Object value);

    abstract int size();

    abstract void clear();

    /** The values with these codes, or the dictionary's own for null, in Parquet's plain encoding. */
    abstract BytesInput plain(@Nullable DictionaryCodes codes, int count);

    private static int code(@Nullable DictionaryCodes codes, int index) {
        return codes == null ? index : codes.get(index);
    }

    abstract void addTo(Statistics<?> statistics);

    static final class Texts extends Dictionary {
        /** Keyed by the string or enum constant, so that each is turned into bytes once. */
        private final Map<Object, Integer> codes = new HashMap<>();

        private final List<byte[]> values = new ArrayList<>();
        private @Nullable Object last;
        private int lastCode;

        @Override
        @SuppressWarnings("ReferenceEquality") // Only a short cut.
        int code(Object value) {
            if (value != last) {
                Integer code = codes.get(value);
                if (code == null) {
                    code = values.size();
                    codes.put(value, code);
                    values.add((value instanceof Enum<?> constant ? Column.textOf(constant) : (String) value)
                            .getBytes(UTF_8));
                }
                last = value;
                lastCode = code;
            }
            return lastCode;
        }

        @Override
        int size() {
            return values.size();
        }

        @Override
        void clear() {
            codes.clear();
            values.clear();
            last = null;
        }

        @Override
        BytesInput plain(@Nullable DictionaryCodes wanted, int count) {
            long length = 0;
            for (int i = 0; i < count; i++) {
                length += Integer.BYTES + values.get(Dictionary.code(wanted, i)).length;
            }
            ByteBuffer page = ByteBuffer.allocate(Math.toIntExact(length)).order(ByteOrder.LITTLE_ENDIAN);
            for (int i = 0; i < count; i++) {
                page.putInt(values.get(Dictionary.code(wanted, i)).length).put(values.get(Dictionary.code(wanted, i)));
            }
            return BytesInput.from(page.array());
        }

        @Override
        void addTo(Statistics<?> statistics) {
            if (!values.isEmpty()) {
                statistics.updateStats(Binary.fromConstantByteArray(Collections.min(values, Arrays::compareUnsigned)));
                statistics.updateStats(Binary.fromConstantByteArray(Collections.max(values, Arrays::compareUnsigned)));
            }
        }
    }

    static final class Numbers extends Dictionary {
        private static final VarHandle LITTLE_ENDIAN =
                MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
        private static final int TRIAL_VALUES = 1 << 14;

        private final ColumnType type;
        private final LongIntHashMap codes = new LongIntHashMap();
        private final LongArrayList values = new LongArrayList();

        /** One more than the code of each small number; most sizes, offsets and counts are small. */
        private final int[] small = new int[1 << 13];

        private long last;
        private int lastPlusOne;
        private int lookups;

        /** Hashes and times seldom repeat. Each then gets a code of its own, and the column is written plain. */
        private boolean mostlyUnique;

        Numbers(ColumnType type) {
            this.type = type;
        }

        @Override
        int code(Object value) {
            return code(bits(value));
        }

        int code(long bits) {
            int known = bits >= 0 && bits < small.length ? small[(int) bits] : bits == last ? lastPlusOne : 0;
            return known != 0 ? known - 1 : lookUp(bits);
        }

        private int lookUp(long bits) {
            if (bits >= 0 && bits < small.length) {
                values.add(bits);
                small[(int) bits] = values.size();
                return values.size() - 1;
            }
            last = bits;
            lastPlusOne = lookUpLarge(bits) + 1;
            return lastPlusOne - 1;
        }

        private int lookUpLarge(long bits) {
            if (!mostlyUnique) {
                lookups++;
                int slot = codes.indexOf(bits);
                if (slot >= 0) {
                    return codes.indexGet(slot);
                }
                codes.indexInsert(slot, bits, values.size());
                mostlyUnique = codes.size() == TRIAL_VALUES && lookups < 2 * TRIAL_VALUES;
            }
            values.add(bits);
            return values.size() - 1;
        }

        private long[] bounds() {
            long min = Long.MAX_VALUE;
            long max = Long.MIN_VALUE;
            for (int i = 0; i < values.size(); i++) {
                min = Math.min(min, values.buffer[i]);
                max = Math.max(max, values.buffer[i]);
            }
            return new long[] {min, max};
        }

        private static long bits(Object value) {
            if (value instanceof Integer number) {
                return number;
            } else if (value instanceof Long number) {
                return number;
            } else if (value instanceof Boolean flag) {
                return flag ? 1 : 0;
            } else if (value instanceof Double number) {
                return Double.doubleToLongBits(number);
            }
            Instant instant = (Instant) value;
            return instant.getEpochSecond() * 1_000_000 + instant.getNano() / 1000;
        }

        @Override
        int size() {
            return values.size();
        }

        @Override
        void clear() {
            codes.clear();
            values.clear();
            Arrays.fill(small, 0);
            lookups = 0;
            lastPlusOne = 0;
            mostlyUnique = false;
        }

        @Override
        BytesInput plain(@Nullable DictionaryCodes wanted, int count) {
            if (type == ColumnType.BOOLEAN) {
                byte[] page = new byte[(count + 7) / 8];
                for (int i = 0; i < count; i++) {
                    page[i / 8] |= (byte) (values.get(Dictionary.code(wanted, i)) << (i % 8));
                }
                return BytesInput.from(page);
            }
            int width = type == ColumnType.INT ? Integer.BYTES : Long.BYTES;
            byte[] page = new byte[count * width + Long.BYTES];
            for (int i = 0; i < count; i++) {
                LITTLE_ENDIAN.set(
                        page,
                        i * width,
                        values.buffer[Dictionary.code(wanted, i)]); // The next int overwrites the upper half.
            }
            return BytesInput.from(page, 0, count * width);
        }

        @Override
        void addTo(Statistics<?> statistics) {
            for (long bits : type == ColumnType.DOUBLE || values.isEmpty() ? values.toArray() : bounds()) {
                switch (type) {
                    case BOOLEAN -> statistics.updateStats(bits != 0);
                    case INT -> statistics.updateStats((int) bits);
                    case DOUBLE -> statistics.updateStats(Double.longBitsToDouble(bits));
                    default -> statistics.updateStats(bits);
                }
            }
        }
    }
}
