package gabarito_adapter;

import java.util.Collection;
import java.util.TreeSet;

/** The student's code lacks what a step asks for, or has it in a form that does not fit. */
final class Mismatch extends RuntimeException {
    private static final long serialVersionUID = 1;

    final String name;
    final boolean exists;

    /** The signatures of the name if it exists, and else the names that do. */
    final TreeSet<String> found;

    private Mismatch(String name, boolean exists, Collection<String> found) {
        this.name = name;
        this.exists = exists;
        this.found = new TreeSet<>(found);
    }

    static Mismatch missing(String name, Collection<String> otherNames) {
        return new Mismatch(name, false, otherNames);
    }

    static Mismatch unusable(String name, Collection<String> signatures) {
        return new Mismatch(name, true, signatures);
    }
}
