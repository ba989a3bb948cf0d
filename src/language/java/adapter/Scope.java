package gabarito_adapter;

/** A class that a session names before a dot, as in `Maths.PI`. It is no object of class Class. */
final class Scope {
    final Class<?> type;

    Scope(Class<?> type) {
        this.type = type;
    }
}
