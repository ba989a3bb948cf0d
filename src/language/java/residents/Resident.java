import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A JVM that stays running, and does one job for each byte that the worker sends it.
 *
 * <p>It may fail or exit for any reason, since the job is then done again by a JVM of its own.
 */
abstract class Resident {
    private static final int REQUEST = 3;
    private static final int CONTROL = 5;
    /** What the worker is told: a wait status, then the CPU time and memory, which are not known. */
    private static final String EXITED_WELL = "0 0 0";
    private static final String ABORTED = "6 0 0";

    /** Does the job that these words ask for, and says whether all went well. */
    abstract boolean succeeds(String[] words) throws Exception;

    /** Takes the name of the subclass whose jobs are to be done. */
    public static void main(String[] arguments) throws Exception {
        Class<?> kind = Class.forName(arguments[0]);
        Resident resident = (Resident) kind.getDeclaredConstructor().newInstance();
        InputStream request = new FileInputStream(descriptor(REQUEST));
        InputStream orders = new FileInputStream(descriptor(CONTROL));
        OutputStream notices = new FileOutputStream(descriptor(CONTROL));
        while (orders.read() >= 0) {
            boolean hasSucceeded = resident.succeeds(wordsOf(request.readAllBytes()));
            String notice = hasSucceeded ? EXITED_WELL : ABORTED;
            notices.write(notice.getBytes(StandardCharsets.UTF_8));
        }
    }

    /** Each word ends in a NUL. */
    private static String[] wordsOf(byte[] request) {
        String[] pieces = new String(request, StandardCharsets.UTF_8).split("\0", -1);
        return Arrays.copyOf(pieces, pieces.length - 1);
    }

    /** A socket cannot be opened by its name in /dev/fd. */
    private static FileDescriptor descriptor(int number) throws ReflectiveOperationException {
        Constructor<FileDescriptor> constructor = FileDescriptor.class.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        return constructor.newInstance(number);
    }
}
