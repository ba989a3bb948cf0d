package gabarito_adapter;

import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.InvocationTargetException;

/**
 * Answers the calls of a case, in place of the student's main.
 *
 * <p>This package starts once for every case, so it avoids what the JVM is slow to start: lambdas,
 * streams and regular expressions. It has to compile on Java 8, and without a warning.
 */
public final class Adapter {
    private Adapter() {}

    public static void main(String[] arguments) throws IOException {
        Ending.prepare();
        Replies replies = new Replies(new FileOutputStream("/dev/fd/4", true));
        Node request;
        Program program;
        try (InputStream input = new FileInputStream("/dev/fd/3")) {
            request = Node.read(input);
            program = Program.load();
        } catch (IOException | RuntimeException error) {
            replies.send("fault", Text.quoted("the Java adapter did not start: " + error));
            return;
        }
        replies.send("ready");
        try {
            answer(request, program, replies);
        } catch (Throwable error) {
            Ending.crash(error);
        }
        Ending.finish();
    }

    private static void answer(Node request, Program program, Replies replies) throws Throwable {
        Session session = new Session(request, program, replies);
        for (Node step : request.children) {
            if (step.is("option") || step.is("field")) {
                continue;
            }
            try {
                replies.send("value", session.run(step));
            } catch (Mismatch mismatch) {
                replies.mismatch(mismatch);
            } catch (InvocationTargetException wrapper) {
                report(wrapper.getCause(), replies);
            } catch (RuntimeException error) {
                // Their code also runs without reflection: toString, hashCode, an iterator.
                if (!Trace.passesThroughStudent(error)) {
                    throw error;
                }
                report(error, replies);
            }
        }
    }

    private static void report(Throwable error, Replies replies) throws Throwable {
        if (Exceptions.isFatal(error)) {
            throw error;
        }
        replies.raised(error);
    }
}
