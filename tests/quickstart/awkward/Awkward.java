// Its input is the name of a habit and a number.
import java.io.*;
import java.util.*;
import java.util.stream.*;

public class Awkward {
    static int counter = 7;
    static final Scanner in = new Scanner(System.in);

    static class Inner { static List<Integer> seen = new ArrayList<>(); }

    static int depth(int n) { return n == 0 ? 0 : depth(n - 1) + 1; }

    public static void main(String[] args) throws Exception {
        String habit = in.next();
        int n = in.nextInt();
        switch (habit) {
            case "globals":
                Inner.seen.add(n);
                System.out.print(++counter + " " + Inner.seen + Boolean.getBoolean("ONLINE_JUDGE"));
                break;
            case "streams":
                System.out.println(IntStream.range(0, n).mapToObj(i -> "x" + i).collect(Collectors.joining()));
                System.setOut(new PrintStream(new ByteArrayOutputStream()));
                break;
            case "buffered":
                PrintWriter out = new PrintWriter(new FileOutputStream(FileDescriptor.out));
                out.print(n);
                if (n % 2 == 0) out.flush();
                break;
            case "exit":
                try {
                    System.out.print(n);
                    System.exit(n);
                } finally {
                    System.out.println("never");
                }
            case "closes":
                System.out.print(n);
                System.out.close();
                in.close();
                break;
            case "recursion":
                new Thread(null, () -> System.out.print(depth(50000 * n)), "deep", 1 << 28).start();
                break;
            case "environment":
                System.out.printf("%.1f", 0.5);
                Locale.setDefault(Locale.GERMANY);
                break;
            case "arguments":
                System.out.print(Arrays.toString(args));
                break;
            case "throws":
                System.out.print(new int[] {1, 2}[n]);
                break;

            case "file":
                new PrintWriter("note").close();
                break;
            case "process":
                Runtime.getRuntime().addShutdownHook(new Thread());
                break;
            case "property":
                System.setProperty("x", "1");
                break;

            case "spins":
                for (long end = System.nanoTime() + n * 5_000_000_000L; System.nanoTime() < end; ) {}
        }
    }
}
