package gabarito_adapter;

import java.io.PrintStream;

/** Ends the process, whatever threads and shutdown hooks the student has left behind. */
final class Ending {
    private static final int RESERVE_BYTES = 256 * 1024;

    // The student may put other streams in place of these.
    private static final PrintStream OUT = System.out;
    private static final PrintStream ERR = System.err;

    /** Given up at a crash, so that there is room to report a heap that is still full. */
    private static byte[] reserve;

    private Ending() {}

    /** Has to be called before any of the student's code. */
    static void prepare() {
        reserve = new byte[RESERVE_BYTES];
    }

    static void finish() {
        halt(0);
    }

    /** Ends as a whole program does that leaves this error uncaught. */
    static void crash(Throwable error) {
        reserve = null;
        ERR.print("Exception in thread \"main\" " + Trace.of(error));
        halt(1);
    }

    private static void halt(int code) {
        System.out.flush();
        OUT.flush();
        ERR.flush();
        Runtime.getRuntime().halt(code);
    }
}
