package gabarito_adapter;

import java.lang.reflect.InvocationTargetException;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.NoSuchElementException;
import java.util.Set;

/** What an exception means to a session: the names that `raises` may call it by. */
final class Exceptions {
    private static final String SUFFIX = "Exception";

    /** A class of Java's, and then the Python names of it and of its subclasses. */
    private static final String[][] PYTHON_NAMES = {
        {"IllegalArgumentException", "ValueError"},
        {"InputMismatchException", "ValueError"},
        {"DateTimeException", "ValueError"},
        {"IndexOutOfBoundsException", "IndexError", "LookupError"},
        {"EmptyStackException", "IndexError", "LookupError"},
        {"NoSuchElementException", "KeyError", "IndexError", "LookupError", "StopIteration"},
        {"ArithmeticException", "ZeroDivisionError", "OverflowError", "ArithmeticError"},
        {"IllegalStateException", "RuntimeError"},
        {"UnsupportedOperationException", "NotImplementedError", "RuntimeError"},
        {"ClassCastException", "TypeError"},
        {"FileNotFoundException", "FileNotFoundError"},
        {"NoSuchFileException", "FileNotFoundError"},
        {"IOException", "OSError", "IOError"},
        {"UncheckedIOException", "OSError", "IOError"},
    };

    private Exceptions() {}

    /** Wraps an exception that a step itself raises, as one from the student's code is wrapped. */
    static InvocationTargetException raised(RuntimeException error) {
        error.setStackTrace(new StackTraceElement[0]);
        return new InvocationTargetException(error);
    }

    /** Whether the error ends the run, so that no `raises` can take it for an answer. */
    static boolean isFatal(Throwable error) {
        boolean isOfTheMachine = error instanceof VirtualMachineError;
        return isOfTheMachine || error instanceof LinkageError || isEndOfInput(error);
    }

    static boolean isEndOfInput(Throwable error) {
        StackTraceElement[] frames = error.getStackTrace();
        return error.getClass() == NoSuchElementException.class
                && frames.length > 0
                && frames[0].getClassName().equals("java.util.Scanner");
    }

    /** Lists the error's class and its bases, and then their names in Python. */
    static Set<String> namesOf(Throwable error) {
        Set<String> names = new LinkedHashSet<>();
        for (Class<?> type = error.getClass(); type != Object.class; type = type.getSuperclass()) {
            String name = Types.nameOf(type);
            names.add(name);
            // Python's custom calls it `NoFundsError` or `NoFunds`, and Java's `NoFundsException`.
            if (Types.isStudents(type) && name.endsWith(SUFFIX)) {
                String stem = name.substring(0, name.length() - SUFFIX.length());
                Collections.addAll(names, stem, stem + "Error");
            }
        }
        for (String[] row : PYTHON_NAMES) {
            if (names.contains(row[0])) {
                Collections.addAll(names, row);
            }
        }
        // Not its subclasses, or a stray NullPointerException would pass for a RuntimeError.
        if (error.getClass() == RuntimeException.class) {
            names.add("RuntimeError");
        }
        names.add("Exception");
        return names;
    }
}
