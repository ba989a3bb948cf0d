import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.net.URL;
import java.net.URLClassLoader;
import java.util.Arrays;
import java.util.Locale;

/**
 * Runs one student's program again and again, each time with new classes and new streams.
 *
 * <p>It takes the main class, and then the program's arguments. `shareable.rs` has made sure that the
 * program can change nothing else, but for the default locale.
 */
final class Host extends Resident {
    /** Half of the least limit that `resident.rs` allows, so that a fresh JVM would be in time too. */
    private static final long MOST_MILLISECONDS = 500;
    /** A fresh JVM has more. */
    private static final long STACK_BYTES = 4 << 20;

    private final InputStream stdin = unclosableStdin();
    private final OutputStream stdout = unclosable(FileDescriptor.out);
    private final OutputStream stderr = unclosable(FileDescriptor.err);
    private final Locale locale = Locale.getDefault();
    private final Locale formatLocale = Locale.getDefault(Locale.Category.FORMAT);
    private final Locale displayLocale = Locale.getDefault(Locale.Category.DISPLAY);

    @Override
    boolean succeeds(String[] words) throws Exception {
        restoreWhatProgramsCanChange();
        URL[] folders = {new File(System.getProperty("gabarito.program")).toURI().toURL()};
        try (URLClassLoader loader = new URLClassLoader(folders, ClassLoader.getPlatformClassLoader())) {
            Method main = loader.loadClass(words[0]).getMethod("main", String[].class);
            if (main.getReturnType() != void.class) {
                return false;
            }
            return runs(new Call(main, Arrays.copyOfRange(words, 1, words.length)));
        }
    }

    private void restoreWhatProgramsCanChange() throws IOException {
        System.setIn(new BufferedInputStream(stdin));
        System.setOut(new PrintStream(new BufferedOutputStream(stdout), true, "UTF-8"));
        System.setErr(new PrintStream(new BufferedOutputStream(stderr), true, "UTF-8"));
        Locale.setDefault(locale);
        Locale.setDefault(Locale.Category.FORMAT, formatLocale);
        Locale.setDefault(Locale.Category.DISPLAY, displayLocale);
    }

    private static boolean runs(Call call) throws InterruptedException {
        Thread thread = new Thread(null, call, "main", STACK_BYTES);
        thread.start();
        thread.join(MOST_MILLISECONDS);
        // A thread cannot be stopped, and a lack of memory or stack may have left a class half made.
        if (thread.isAlive() || call.thrown instanceof Error) {
            Runtime.getRuntime().halt(1);
        }
        return call.hasReturned;
    }

    private static final class Call implements Runnable {
        private final Method main;
        private final String[] arguments;
        boolean hasReturned;
        Throwable thrown;

        Call(Method main, String[] arguments) {
            this.main = main;
            this.arguments = arguments;
        }

        @Override
        public void run() {
            try {
                main.setAccessible(true);
                main.invoke(null, (Object) arguments);
                hasReturned = true;
            } catch (InvocationTargetException wrapper) {
                thrown = wrapper.getCause();
            } catch (Throwable other) {
                thrown = other;
            }
        }
    }

    private static InputStream unclosableStdin() {
        return new FileInputStream(FileDescriptor.in) {
            @Override
            public void close() {}
        };
    }

    private static OutputStream unclosable(FileDescriptor descriptor) {
        return new FileOutputStream(descriptor) {
            @Override
            public void close() {}
        };
    }
}
