import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.*;

/**
 * Runs a program that Instrumenter has rewritten, and writes its trace to standard error when it
 * ends. engine/feedback.py documents the trace.
 */
public final class JudgeTracer {
    private static final int WATCHED = 200, PAIRS_A_SITE = 24, LONGEST = 200;
    private static final int MOST_SITES = 1000, MOST_PAIRS = 300;
    private static final int FIRST_DISTANCE = 32, FIRST_LETTER = 160;

    private static final int[] counts = new int[MOST_SITES];
    private static final int[][] nearest = new int[MOST_SITES][];
    private static final long[][] pairs = new long[MOST_SITES][];
    private static final int[] pairCounts = new int[MOST_SITES];
    private static final BitSet letters = new BitSet();

    public static void main(String[] args) throws Throwable {
        Method main = Class.forName("the program's class").getDeclaredMethod("main", String[].class);
        main.setAccessible(true);
        try {
            main.invoke(null, (Object) args);
        } catch (InvocationTargetException error) {
            throw error.getCause();
        }
        Thread[] threads = new Thread[8]; // many programs do their work in one with a large stack
        for (int i = Thread.enumerate(threads); i-- > 0; )
            if (threads[i] != Thread.currentThread() && !threads[i].isDaemon()) threads[i].join();
        write();
    }

    public static void exit(int status) {
        write();
        System.exit(status);
    }

    public static void ordered(int a, int b, int site) {
        compare(a, b, site);
    }

    public static void equal(int a, int b, int site) {
        if (a == b && a >= 'A' && a <= 'z') letters.set(site * 96 + a % 96);
        compare(a, b, site);
    }

    public static int compare(long a, long b, int site) {
        if (counts[site]++ < WATCHED || a == b) {
            long gap = a < b ? b - a : a - b;
            int bits = 64 - Long.numberOfLeadingZeros(gap);
            isNearer(site, a > b, gap >= 0 && gap <= 8 ? (int) gap : 5 + bits);
            pair(site, a, b);
        }
        return Long.compare(a, b);
    }

    /** For a call of a String's method that looks for another. */
    public static void texts(Object whole, Object part, int site, boolean anywhere) {
        if (!(whole instanceof String && part instanceof String) || counts[site]++ >= WATCHED) return;
        String a = (String) whole, b = (String) part;
        if (b.length() > LONGEST) return;
        int last = anywhere ? Math.min(a.length() - b.length(), LONGEST) : 0;
        for (int start = 0; start == 0 || start <= last; start++) {
            int shared = Math.min(a.length() - start, b.length());
            int distance = (anywhere ? b.length() : Math.max(a.length(), b.length())) - shared;
            for (int i = 0; i < shared; i++) if (a.charAt(start + i) != b.charAt(i)) distance++;
            if (!isNearer(site, false, distance)) continue;
            pairCounts[site] = 0;
            for (int i = 0; i < shared; i++) pair(site, a.charAt(start + i), b.charAt(i));
            pair(site, a.length(), b.length());
        }
    }

    private static boolean isNearer(int site, boolean above, int distance) {
        if (nearest[site] == null) nearest[site] = new int[] {64, 64};
        int side = above ? 1 : 0, capped = Math.min(distance, 63);
        if (capped >= nearest[site][side]) return false;
        nearest[site][side] = capped;
        return true;
    }

    /** The first few, and then those with a new right side, which is most often what is sought. */
    private static void pair(int site, long a, long b) {
        if (a == b || pairCounts[site] == 2 * PAIRS_A_SITE) return;
        if (pairs[site] == null) pairs[site] = new long[4 * PAIRS_A_SITE];
        long[] own = pairs[site];
        int count = pairCounts[site];
        for (int i = 0; i < count; i++)
            if (own[2 * i + 1] == b && (own[2 * i] == a || count >= PAIRS_A_SITE)) return;
        own[2 * count] = a;
        own[2 * count + 1] = b;
        pairCounts[site]++;
    }

    private static void write() {
        ByteBuffer out = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
        long events = 0;
        int room = (1 << 15) - 24 * MOST_PAIRS - 64, written = 0;
        for (int site = 0; site < MOST_SITES; site++) {
            int count = counts[site], bits = 32 - Integer.numberOfLeadingZeros(count);
            if (count == 0) continue;
            events += count;
            out.putLong((site << 8) + (count < 4 ? count : 1 + bits % 30));
            for (int side = 0; side < 2 && nearest[site] != null; side++)
                if (nearest[site][side] < 64)
                    out.putLong((site << 8) + FIRST_DISTANCE + 64 * side + nearest[site][side]);
        }
        for (int at = -1; (at = letters.nextSetBit(at + 1)) >= 0 && out.position() < room; )
            out.putLong((at / 96 << 8) + FIRST_LETTER + at % 96);
        int features = out.position() / 8;
        for (int site = 0; site < MOST_SITES; site++)
            for (int i = 0; i < pairCounts[site] && written < MOST_PAIRS; i++, written++)
                out.putLong(site).putLong(pairs[site][2 * i]).putLong(pairs[site][2 * i + 1]);
        out.putLong(features).putLong(written).putLong(events).putLong(0x6563617274L); // "trace"
        System.err.write(out.array(), 0, out.position());
        System.err.flush();
    }
}
