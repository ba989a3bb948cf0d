package gabarito_adapter;

/** A class or a package that a session names before a dot, as in `Maths.PI` or `shop.Item(2)`. */
final class Scope {
    final String name;

    /** The class; null for a package. */
    final Class<?> type;

    private Scope(String name, Class<?> type) {
        this.name = name;
        this.type = type;
    }

    /** Finds one of the student's classes or packages, or gives null. */
    static Scope find(String name, Program program) throws ClassNotFoundException {
        Class<?> type = program.find(name);
        return type != null || program.hasPackage(name) ? new Scope(name, type) : null;
    }
}
