import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/**
 * A planted win. The hot callee {@code step} is just over FreqInlineSize, 325 bytes, so the point that it returns must be
 * allocated. Inlined, it is not. The argument is the number of calls, in millions.
 */
public final class Planted {
    private record Point(long x, long y) {}

    public static void main(String[] args) {
        long sum = 0;
        for (int i = 0; i < 1000 * Integer.parseInt(args[0]); i++) {
            sum += walk(i);
        }
        long bytes = ((ThreadMXBean) ManagementFactory.getThreadMXBean()).getCurrentThreadAllocatedBytes();
        System.out.println("checksum " + sum);
        System.out.println("allocated " + bytes);
    }

    private static long walk(long seed) {
        long sum = 0;
        for (int i = 0; i < 1000; i++) {
            Point point = step(seed, i, 0);
            sum += point.x() ^ point.y();
        }
        return sum;
    }

    /** The cases never run, and only make it large. */
    private static Point step(long x, long y, int kind) {
        switch (kind) {
            case 1 -> x += y * 13 + (x >> 2);
            case 2 -> x += y * 15 + (x >> 3);
            case 3 -> x += y * 17 + (x >> 4);
            case 4 -> x += y * 19 + (x >> 5);
            case 5 -> x += y * 21 + (x >> 1);
            case 6 -> x += y * 23 + (x >> 2);
            case 7 -> x += y * 25 + (x >> 3);
            case 8 -> x += y * 27 + (x >> 4);
            case 9 -> x += y * 29 + (x >> 5);
            case 10 -> x += y * 31 + (x >> 1);
            case 11 -> x += y * 33 + (x >> 2);
            case 12 -> x += y * 35 + (x >> 3);
            case 13 -> x += y * 37 + (x >> 4);
            case 14 -> x += y * 39 + (x >> 5);
            case 15 -> x += y * 41 + (x >> 1);
            case 16 -> x += y * 43 + (x >> 2);
            default -> x += y;
        }
        return new Point(x, y * 31);
    }
}
