import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Runs a program many times in one virtual machine; see `run/resident.rs`.
 *
 * Each run has a class loader of its own, so it finds the program's static fields as new. What the
 * platform keeps is either out of its reach, or checked afterwards. Only a run that ends well and
 * leaves nothing is answered. At anything else this process ends, and the run is made plainly.
 */
public final class Resident {
    private static final List<String> PACKAGES = Arrays.asList(
        "java.awt.geom", "java.io", "java.lang", "java.lang.invoke", "java.lang.runtime",
        "java.math", "java.nio", "java.nio.charset", "java.text", "java.util",
        "java.util.concurrent", "java.util.concurrent.atomic", "java.util.function",
        "java.util.random", "java.util.regex", "java.util.stream");

    /** The classes of those packages that reach the process, or change it for good. */
    private static final List<String> BARRED = Arrays.asList(
        "ClassLoader", "Console", "FileDescriptor", "Module", "ProcessBuilder", "ProcessHandle",
        "ResourceBundle", "Runtime", "SecurityManager", "ServiceLoader", "ThreadGroup", "TimeZone");

    private static final int GREETING = 0x6d617a65;
    private static final int MOST_OUTPUT = 1 << 20;
    private static final long MOST_NANOSECONDS = 20_000_000_000L;

    private static void require(boolean holds) {
        if (!holds) Runtime.getRuntime().halt(1);
    }

    /** The platform's classes, as far as a run may use them. */
    private static final class Platform extends ClassLoader {
        Platform() {
            super(ClassLoader.getSystemClassLoader().getParent());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            Class<?> found = super.loadClass(name, resolve);
            int dot = name.lastIndexOf('.');
            require(name.equals("java.awt.Point")
                || PACKAGES.contains(name.substring(0, dot)) && !BARRED.contains(name.substring(dot + 1)));
            return found;
        }
    }

    /** Takes the place of standard output or standard error. */
    private static final class Sink extends ByteArrayOutputStream {
        final PrintStream stream = new PrintStream(new BufferedOutputStream(this), true);

        @Override
        public synchronized void write(byte[] bytes, int start, int length) {
            require(count + length <= MOST_OUTPUT);
            super.write(bytes, start, length);
        }

        /** What a process does not flush may be lost, which only a process can show. */
        void send(DataOutputStream replies) throws IOException {
            int flushed = size();
            stream.flush();
            require(size() == flushed);
            replies.writeInt(flushed);
            writeTo(replies);
        }
    }

    private static final ThreadGroup THREADS = new ThreadGroup("main") {
        @Override
        public void uncaughtException(Thread thread, Throwable error) {
            require(false);
        }
    };

    /** The arguments are the class path and the main class. */
    public static void main(String[] program) throws Exception {
        DataInputStream requests =
            new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        DataOutputStream replies =
            new DataOutputStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)));
        URL[] path = {new File(program[0]).toURI().toURL()};
        ClassLoader platform = new Platform();
        Locale locale = Locale.getDefault();
        Locale formats = Locale.getDefault(Locale.Category.FORMAT);
        Object properties = System.getProperties().clone();
        replies.writeInt(GREETING);
        while (true) {
            replies.flush();
            byte[] input = read(requests);
            String[] arguments = new String[requests.readInt()];
            for (int index = 0; index < arguments.length; index++) {
                arguments[index] = new String(read(requests), "UTF-8");
            }
            ByteArrayInputStream unread = new ByteArrayInputStream(input);
            Sink output = new Sink(), errors = new Sink();
            System.setIn(new BufferedInputStream(unread));
            System.setOut(output.stream);
            System.setErr(errors.stream);
            try (URLClassLoader loader = new URLClassLoader(path, platform)) {
                run(loader, program[1], arguments);
            }
            // It may have looked for its input in another place.
            require(input.length == 0 || unread.available() < input.length);
            require(properties.equals(System.getProperties()));
            require(Thread.getDefaultUncaughtExceptionHandler() == null);
            Locale.setDefault(locale);
            Locale.setDefault(Locale.Category.FORMAT, formats);
            replies.writeInt(GREETING);
            output.send(replies);
            errors.send(replies);
        }
    }

    private static byte[] read(DataInputStream requests) throws IOException {
        byte[] bytes = new byte[requests.readInt()];
        requests.readFully(bytes);
        return bytes;
    }

    /** Calls `main`, and waits for every thread that it starts. */
    private static void run(ClassLoader loader, String name, String[] arguments) throws Exception {
        Method main = loader.loadClass(name).getMethod("main", String[].class);
        main.setAccessible(true);
        Thread first = new Thread(THREADS, () -> {
            try {
                main.invoke(null, (Object) arguments);
            } catch (ReflectiveOperationException error) {
                require(false);
            }
        }, "main");
        first.setContextClassLoader(loader);
        first.start();
        // This process must end by itself, should whoever started it be gone.
        long started = System.nanoTime();
        for (Thread[] some = {first}; some[0] != null; THREADS.enumerate(some)) {
            require(!some[0].isDaemon() && System.nanoTime() - started < MOST_NANOSECONDS);
            some[0].join(1000);
            some[0] = null;
        }
    }
}
