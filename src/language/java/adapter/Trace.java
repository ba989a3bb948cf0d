package gabarito_adapter;

/** Writes an exception as Java does, but with the student's frames only. */
final class Trace {
    private static final int MAX_FRAMES = 12;
    private static final int MAX_CAUSES = 4;
    private static final int MAX_HEADING_LENGTH = 2000;

    private Trace() {}

    static String of(Throwable error) {
        StringBuilder trace = new StringBuilder();
        append(error, trace);
        Throwable cause = error.getCause();
        for (int count = 0; cause != null && count < MAX_CAUSES; count++) {
            trace.append("Caused by: ");
            append(cause, trace);
            cause = cause.getCause();
        }
        return trace.toString();
    }

    static boolean passesThroughStudent(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            if (isStudents(frame)) {
                return true;
            }
        }
        return false;
    }

    private static void append(Throwable error, StringBuilder trace) {
        String heading = String.valueOf(error.toString());
        trace.append(heading, 0, Math.min(heading.length(), MAX_HEADING_LENGTH)).append('\n');
        StackTraceElement[] frames = error.getStackTrace();
        // The grader knows the end of input by the Scanner's frame.
        if (Exceptions.isEndOfInput(error)) {
            trace.append("\tat ").append(frames[0]).append('\n');
        }
        int count = 0;
        for (StackTraceElement frame : frames) {
            if (isStudents(frame) && count < MAX_FRAMES) {
                trace.append("\tat ").append(frame).append('\n');
                count++;
            }
        }
    }

    private static boolean isStudents(StackTraceElement frame) {
        // The lines of a case's code are not lines of the file that it was compiled in.
        boolean isSnippet = frame.getMethodName().contains(Snippet.METHOD);
        return !isSnippet && Types.isStudents(frame.getClassName());
    }
}
