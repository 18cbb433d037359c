package judge.rerun;

import java.io.*;
import java.lang.reflect.*;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.jar.JarFile;

/**
 * Runs a Java or Kotlin program many times in one JVM. Each run loads the program's classes anew,
 * which resets their statics, and may use only the parts of the JDK that keep no state.
 *
 * <p>usage: Adapter CLASS_PATH MAIN_CLASS, where a jar has an empty MAIN_CLASS. resident.py
 * documents the messages.
 */
public final class Adapter {
    private static final int GOES_ON = 0, LAST = 1, UNUSUAL = 2;
    private static final File INPUT = new File(".input"), OUTPUT = new File(".output");
    private static final String[] ALLOWED = {
        "java.lang.", "java.util.", "java.io.", "java.math.", "java.text.", "java.time.",
        "java.nio.", "java.awt.Point", "java.awt.geom.", "java.security.SecureRandom",
    };
    private static final String REFUSED =
        "java\\.lang\\.(Runtime|IO|Process.*|ClassLoader)|java\\.util\\.(logging|prefs)\\..*";

    private static final Map<String, byte[]> classFiles = new HashMap<>();
    private static final Map<String, Class<?>> libraryClasses = new HashMap<>();
    private static final boolean SEEDED_CLOCK = Boolean.getBoolean("judge.seededClock");
    private static long seededMillis, clockReadings;
    private static URLClassLoader classPath;
    private static FileOutputStream output;
    private static volatile String objection;
    private static volatile int status;
    private static volatile boolean exited;

    private static final ThreadGroup threads = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            if (error instanceof NoSuchMethodError) objection = "it calls " + error.getMessage();
            if (!exited) super.uncaughtException(thread, error);
        }
    };

    public static void main(String[] args) throws Exception {
        DataInputStream requests = new DataInputStream(System.in);
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        classPath = new URLClassLoader(new URL[] {new File(args[0]).toURI().toURL()}, null);
        String main = args[1].isEmpty() ? mainOfJar(args[0]) : args[1];
        RandomAccessFile inputFile = new RandomAccessFile(INPUT, "rw");
        RandomAccessFile outputFile = new RandomAccessFile(OUTPUT, "rw");
        reply(replies, GOES_ON, 0, new byte[0], new byte[0]);
        while (true) {
            byte[] words = new byte[Integer.reverseBytes(requests.readInt())];
            byte[] input = new byte[Integer.reverseBytes(requests.readInt())];
            requests.readFully(words);
            requests.readFully(input);
            startClock(words);
            inputFile.seek(0);
            inputFile.write(input);
            inputFile.setLength(input.length);
            ByteArrayOutputStream errors = new ByteArrayOutputStream();
            long began = System.nanoTime();
            String[] parts = new String(words, StandardCharsets.UTF_8).split("\0", -1);
            boolean ended = run(main, Arrays.copyOf(parts, parts.length - 1), errors);
            int micros = (int) ((System.nanoTime() - began) / 1000);
            if (new File(".").list().length != 2) objection = "it writes a file";
            if (objection != null) {
                reply(replies, UNUSUAL, 0, new byte[0], objection.getBytes(StandardCharsets.UTF_8));
                break;
            }
            byte[] printed = new byte[(int) outputFile.length()];
            outputFile.seek(0);
            outputFile.readFully(printed);
            outputFile.setLength(0);
            reply(replies, ended ? GOES_ON : LAST, micros, printed, errors.toByteArray());
            if (!ended) break;
        }
        Runtime.getRuntime().halt(0);
    }

    /** A generator's clock, as in process/clock.h. */
    private static void startClock(byte[] words) {
        long hash = 0xcbf29ce484222325L;
        for (byte one : words) hash = (hash ^ (one & 255)) * 1099511628211L;
        seededMillis = 1000000000000L + (hash >>> 1) % 700000000000L;
        clockReadings = 0;
    }

    private static String mainOfJar(String path) throws IOException {
        try (JarFile jar = new JarFile(path)) {
            return jar.getManifest().getMainAttributes().getValue("Main-Class");
        }
    }

    /** The JVM's peak memory says nothing of one run, so none is sent. */
    private static void reply(OutputStream to, int ending, int micros, byte[] printed, byte[] errors)
            throws IOException {
        ByteArrayOutputStream message = new ByteArrayOutputStream();
        DataOutputStream data = new DataOutputStream(message);
        for (int field : new int[] {ending, status & 255, micros, 0, printed.length, errors.length})
            data.writeInt(Integer.reverseBytes(field));
        data.write(printed);
        data.write(errors);
        message.writeTo(to);
    }

    /** Whether all its threads have ended. */
    private static boolean run(String main, String[] args, OutputStream errors) throws Exception {
        Locale locale = Locale.getDefault();
        status = 0;
        exited = false;
        try (FileInputStream input = new FileInputStream(INPUT);
                FileOutputStream out = output = new FileOutputStream(OUTPUT, true)) {
            OwnDescriptors.in = input.getFD();
            OwnDescriptors.out = out.getFD();
            OwnSystem.setIn(new BufferedInputStream(input));
            OwnSystem.setOut(new PrintStream(new BufferedOutputStream(out), true));
            OwnSystem.setErr(new PrintStream(errors, true));
            new Thread(threads, () -> callMain(main, args), "main").start();
            awaitThreads();
        }
        Locale.setDefault(locale);
        TimeZone.setDefault(null);
        Thread.setDefaultUncaughtExceptionHandler(null);
        return threads.activeCount() == 0;
    }

    private static void callMain(String name, String[] args) {
        try {
            Class<?> type = new FreshLoader().loadClass(name);
            Method main;
            try {
                main = type.getDeclaredMethod("main", String[].class);
            } catch (NoSuchMethodException absent) {
                main = type.getDeclaredMethod("main"); // since Java 25, which also takes an instance's
            }
            Object instance = null;
            if (!Modifier.isStatic(main.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                instance = constructor.newInstance();
            }
            main.setAccessible(true);
            main.invoke(instance, Arrays.copyOf(new Object[] {args}, main.getParameterCount()));
        } catch (Throwable error) {
            if (!exited) status = 1;
            boolean wrapped = error instanceof InvocationTargetException;
            threads.uncaughtException(Thread.currentThread(), wrapped ? error.getCause() : error);
        }
    }

    private static void awaitThreads() throws InterruptedException {
        while (true) {
            Thread[] all = new Thread[threads.activeCount() + 8];
            Thread next = null;
            for (int i = threads.enumerate(all); i-- > 0; ) if (!all[i].isDaemon()) next = all[i];
            if (next == null) return;
            boolean leaving = exited;
            next.join(100);
            if (leaving && next.isAlive()) return;
        }
    }

    private static final class FreshLoader extends ClassLoader {
        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            synchronized (classFiles) {
                Class<?> known = libraryClasses.get(name);
                if (known == null) known = findLoadedClass(name);
                if (known != null) return known;
                byte[] file = classFiles.computeIfAbsent(name, Adapter::classFile);
                if (file != null) return defineClass(name, file, 0, file.length);
                known = Adapter.class.getClassLoader().loadClass(name);
                boolean allowed = Arrays.stream(ALLOWED).anyMatch(name::startsWith);
                if (name.startsWith("judge.rerun.") || allowed && !name.matches(REFUSED)) {
                    libraryClasses.put(name, known);
                    return known;
                }
                objection = "it uses " + name;
                throw new ClassNotFoundException(name);
            }
        }
    }

    /** One of the program's, with System and FileDescriptor replaced in its constant pool. */
    private static byte[] classFile(String name) {
        URL url = classPath.findResource(name.replace('.', '/') + ".class");
        if (url == null) return null;
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        try (DataInputStream in = new DataInputStream(new BufferedInputStream(url.openStream()))) {
            DataOutputStream out = new DataOutputStream(file);
            out.writeLong(in.readLong());
            int count = in.readUnsignedShort();
            out.writeShort(count);
            int[] sizeByTag = {0, 0, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4, 2, 2};
            for (int entry = 1; entry < count; entry++) {
                int tag = in.readUnsignedByte();
                out.write(tag);
                if (tag == 1) out.writeUTF(replaced(in.readUTF()));
                for (int i = 0; i < sizeByTag[tag]; i++) out.write(in.read());
                if (sizeByTag[tag] == 8) entry++; // a long or a double counts as two
            }
            for (int next; (next = in.read()) >= 0; ) out.write(next);
        } catch (IOException | RuntimeException error) {
            objection = "its class " + name + " is not understood";
        }
        return file.toByteArray();
    }

    private static String replaced(String text) {
        if (text.equals("java/lang/System")) return "judge/rerun/Adapter$OwnSystem";
        if (text.equals("java/io/FileDescriptor")) return "judge/rerun/Adapter$OwnDescriptors";
        if (text.equals("/dev/stdin")) return INPUT.getPath();
        if (text.matches("/dev/(std|fd).*|/proc/self/.*")) objection = "it opens " + text;
        return text;
    }

    public static final class OwnDescriptors {
        public static FileDescriptor in, out, err = FileDescriptor.err;
    }

    /** A call of any other method of System is a NoSuchMethodError. */
    public static final class OwnSystem {
        public static InputStream in;
        public static PrintStream out, err;

        public static void exit(int code) throws IOException {
            if (!exited) status = code;
            exited = true;
            output.close(); // what it prints while its stack unwinds would never have been printed
            throw new Error("exit");
        }

        public static void setIn(InputStream stream) { System.setIn(in = stream); }
        public static void setOut(PrintStream stream) { System.setOut(out = stream); }
        public static void setErr(PrintStream stream) { System.setErr(err = stream); }
        public static long nanoTime() { return System.nanoTime(); }
        public static String lineSeparator() { return System.lineSeparator(); }
        public static String getenv(String name) { return System.getenv(name); }
        public static String getProperty(String name) { return System.getProperty(name); }
        public static String getProperty(String name, String other) { return System.getProperty(name, other); }
        public static Properties getProperties() { return (Properties) System.getProperties().clone(); }
        public static int identityHashCode(Object value) { return System.identityHashCode(value); }
        public static void gc() {}

        public static long currentTimeMillis() {
            if (!SEEDED_CLOCK) return System.currentTimeMillis();
            return seededMillis + ++clockReadings / 1000;
        }

        public static void arraycopy(Object from, int start, Object to, int at, int length) {
            System.arraycopy(from, start, to, at, length);
        }
    }
}
