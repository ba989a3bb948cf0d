package gabarito_suite;

import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** What became of the tests that ran, and the one reply that tells the grader. */
final class Results {
    private static final String[] NOT_SHOWN = {
        "org.junit.", "junit.", "org.assertj.", "org.hamcrest.", "org.opentest4j.",
        "java.", "jdk.", "sun.", "gabarito_"
    };
    private static final int MOST_FRAMES = 10;
    private static final int LONGEST_MESSAGE = 4000;

    /** The test to run. If it is empty, all are run and listed. */
    final String wanted;

    private final List<String> ran = new ArrayList<>();
    private boolean wasSkipped;
    private Throwable problem;

    Results(String wanted) {
        this.wanted = wanted;
    }

    /** Notes a test that ran, by the name to show and the text that selects it. */
    void ran(String name, String selector) {
        ran.add(quoted(name.replaceAll("\\s", " ") + "\t" + selector));
    }

    void skipped() {
        wasSkipped = true;
    }

    void failed(Throwable error) {
        if (problem == null) {
            problem = error;
        }
    }

    /** Replies, and ends the process, so that no thread of the student's can go on. */
    void finish() throws IOException {
        try (OutputStream channel = new FileOutputStream("/dev/fd/4", true)) {
            channel.write(reply().getBytes(StandardCharsets.UTF_8));
        }
        Runtime.getRuntime().halt(0);
    }

    /** A test that never ran gets no reply, which the grader does not take for a pass. */
    private String reply() {
        if (wanted.isEmpty() && (problem == null || !ran.isEmpty())) {
            return "('tests', [" + String.join(", ", ran) + "])\n";
        }
        if (problem instanceof AssertionError) {
            return "('failed', " + quoted(trace()) + ")\n";
        }
        if (problem != null) {
            String name = quoted(problem.getClass().getSimpleName());
            return "('errored', " + name + ", " + quoted(trace()) + ")\n";
        }
        if (wasSkipped) {
            return "('skipped',)\n";
        }
        return ran.isEmpty() ? "" : "('passed',)\n";
    }

    private String trace() {
        String message = problem.toString();
        StringBuilder text = new StringBuilder();
        text.append(message, 0, Math.min(message.length(), LONGEST_MESSAGE));
        int shown = 0;
        for (StackTraceElement frame : problem.getStackTrace()) {
            if (isShown(frame) && shown++ < MOST_FRAMES) {
                text.append("\n\tat ").append(frame);
            }
        }
        return text.toString();
    }

    private static boolean isShown(StackTraceElement frame) {
        for (String prefix : NOT_SHOWN) {
            if (frame.getClassName().startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }

    private static String quoted(String text) {
        return "'" + text.replace("\\", "\\\\").replace("'", "\\'").replace("\n", "\\n") + "'";
    }
}
