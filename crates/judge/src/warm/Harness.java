package twincheck;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Runs a program once for each request on stdin, and answers on stdout. See server.rs for both.
 * Whenever a case may have gone differently in a JVM of its own, this one halts without an answer.
 *
 * <p>Arguments: the file of classes, the main class, and the files that stand for the program's
 * stdin, stdout and stderr. Written for Java 8, and in need of no SecurityManager.
 */
public final class Harness {
    /** The program's uses of FileDescriptor.in, out and err are redirected to these. */
    public static volatile FileDescriptor in, out, err;

    private static final long UNWIND_MILLIS = 500;
    private static final Map<String, byte[]> CLASSES = new ConcurrentHashMap<>();
    private static final ThreadGroup THREADS = new ProgramThreads();
    private static volatile CaseRun current;

    public static void main(String[] args) throws Exception {
        try (DataInputStream bundle = new DataInputStream(new FileInputStream(args[0]))) {
            while (bundle.available() > 0) {
                CLASSES.put(new String(readField(bundle), "UTF-8"), readField(bundle));
            }
        }
        DataInputStream requests =
                new DataInputStream(new BufferedInputStream(new FileInputStream(FileDescriptor.in)));
        OutputStream replies = new FileOutputStream(FileDescriptor.out);
        replies.write("ready".getBytes("UTF-8"));
        try {
            while (true) {
                String[] words = new String(readField(requests), "UTF-8").split("\0", -1);
                current = new CaseRun(args[2], args[3], args[4]);
                int status = current.run(args[1], Arrays.copyOfRange(words, 1, words.length));
                current = null;
                replies.write("exit ".concat(Integer.toString(status & 255)).getBytes("UTF-8"));
            }
        } finally {
            giveUp();
        }
    }

    /** The program's calls of System.exit are redirected here. */
    public static void exit(int status) {
        current.end(status);
        throw new Exit();
    }

    private static byte[] readField(DataInputStream source) throws IOException {
        byte[] field = new byte[source.readInt()];
        source.readFully(field);
        return field;
    }

    private static byte[] libraryClass(String name) {
        String path = name.replace('.', '/').concat(".class");
        try (InputStream file = new BufferedInputStream(ClassLoader.getSystemResourceAsStream(path))) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            for (int next; (next = file.read()) >= 0; ) {
                bytes.write(next);
            }
            return bytes.toByteArray();
        } catch (IOException missing) {
            return null;
        }
    }

    private static void giveUp() {
        Runtime.getRuntime().halt(1);
    }

    /** One run of the program, with streams built as the JVM builds its own. */
    private static final class CaseRun {
        private final FileInputStream stdin;
        private final FileOutputStream stdout, stderr;
        private final Buffer outBuffer, errBuffer;
        private volatile boolean mainThrew, ended;
        private volatile int status;

        CaseRun(String stdinPath, String stdoutPath, String stderrPath) throws IOException {
            stdin = new FileInputStream(stdinPath);
            stdout = new FileOutputStream(stdoutPath, true);
            stderr = new FileOutputStream(stderrPath, true);
            in = stdin.getFD();
            out = stdout.getFD();
            err = stderr.getFD();
            outBuffer = new Buffer(stdout);
            errBuffer = new Buffer(stderr);
            System.setIn(new BufferedInputStream(stdin));
            System.setOut(new PrintStream(outBuffer, true, "UTF-8"));
            System.setErr(new PrintStream(errBuffer, true, "UTF-8"));
        }

        int run(String mainClass, String[] args) throws InterruptedException {
            Loader loader = new Loader();
            Thread main = new Thread(THREADS, () -> callMain(loader, mainClass, args), "main");
            main.setContextClassLoader(loader);
            main.start();
            // A JVM ends at System.exit, or with its last thread that is not a daemon.
            for (Thread alive = main; alive != null && !ended; alive = anyThread()) {
                if (alive.isDaemon()) {
                    giveUp();
                }
                alive.join(UNWIND_MILLIS);
            }
            end(mainThrew ? 1 : 0);
            for (Thread alive = anyThread(); alive != null; alive = anyThread()) {
                alive.join(UNWIND_MILLIS);
                if (alive.isAlive()) {
                    giveUp();
                }
            }
            return status;
        }

        private void callMain(Loader loader, String mainClass, String[] args) {
            Throwable thrown;
            try {
                Method main = Class.forName(mainClass, true, loader).getMethod("main", String[].class);
                main.setAccessible(true);
                main.invoke(null, (Object) args);
                return;
            } catch (InvocationTargetException wrapper) {
                thrown = wrapper.getCause();
            } catch (Throwable inInitializer) {
                thrown = inInitializer;
            }
            mainThrew = true;
            THREADS.uncaughtException(Thread.currentThread(), thrown);
        }

        /** Closes the streams, so that a finally block that runs after an exit prints nothing. */
        synchronized void end(int exitStatus) {
            if (ended) {
                return;
            }
            // How much of an unflushed System.out gets through depends on the JDK.
            if (outBuffer.holdsBytes() || errBuffer.holdsBytes()) {
                giveUp();
            }
            status = exitStatus;
            ended = true;
            try {
                stdout.close();
                stderr.close();
                stdin.close();
            } catch (IOException unexpected) {
                giveUp();
            }
        }
    }

    private static Thread anyThread() {
        Thread[] first = new Thread[1];
        // One look can miss a thread that was just started by another that has just ended.
        if (THREADS.enumerate(first) == 0) {
            THREADS.enumerate(first);
        }
        return first[0];
    }

    /** Reports uncaught exceptions as the JVM does, without the harness's own frames. */
    private static final class ProgramThreads extends ThreadGroup {
        ProgramThreads() {
            super("main");
        }

        @Override
        public void uncaughtException(Thread thread, Throwable thrown) {
            if (current.ended) {
                return;
            }
            try {
                int depth = 0;
                for (Throwable cause = thrown; cause != null; cause = cause.getCause()) {
                    if (cause instanceof VirtualMachineError || ++depth > 100) {
                        giveUp();
                    }
                    cause.setStackTrace(programFrames(cause.getStackTrace()));
                }
                System.err.print("Exception in thread \"" + thread.getName() + "\" ");
                thrown.printStackTrace(System.err);
            } catch (Throwable unexpected) {
                giveUp();
            }
        }

        private static StackTraceElement[] programFrames(StackTraceElement[] frames) {
            int end = frames.length;
            if (Arrays.stream(frames).anyMatch(frame -> frame.getMethodName().equals("callMain"))) {
                while (end > 0 && !CLASSES.containsKey(frames[end - 1].getClassName())) {
                    end--;
                }
            }
            return Arrays.copyOf(frames, end);
        }
    }

    /** Defines the program's classes anew, which resets their statics. */
    private static final class Loader extends ClassLoader {
        Loader() {
            super(Harness.class.getClassLoader());
        }

        @Override
        protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
            // Kotlin's readLine keeps a decoder and its buffers in statics.
            byte[] bytes = name.startsWith("kotlin.io.")
                    ? CLASSES.computeIfAbsent(name, Harness::libraryClass)
                    : CLASSES.get(name);
            if (bytes == null) {
                return super.loadClass(name, resolve);
            }
            synchronized (this) {
                Class<?> loaded = findLoadedClass(name);
                return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
            }
        }
    }

    private static final class Buffer extends BufferedOutputStream {
        Buffer(OutputStream file) {
            super(file, 8192);
        }

        boolean holdsBytes() {
            return count > 0;
        }
    }

    /** Unwinds the thread that called exit. */
    @SuppressWarnings("serial")
    private static final class Exit extends Error {
        Exit() {
            super(null, null, false, false);
        }
    }
}
