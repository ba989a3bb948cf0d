package gabarito_adapter;

import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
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

    static Mismatch unusable(Field field) {
        String modifiers = Modifier.toString(field.getModifiers());
        String type = Types.spelling(field.getGenericType());
        String declaration = modifiers + " " + type + " " + field.getName();
        String name = Types.nameOf(field.getDeclaringClass()) + "." + field.getName();
        return unusable(name, Collections.singleton(declaration.trim()));
    }

    static Mismatch noSuchField(Class<?> type, String name) {
        return missing(Types.nameOf(type) + "." + name, Members.fieldNames(type));
    }

    static Mismatch noSuchMethod(Class<?> type, String name) {
        String fullName = Types.nameOf(type) + "." + name;
        List<Method> namesakes = Members.methods(type, name);
        if (namesakes.isEmpty()) {
            return missing(fullName, Members.methodNames(type));
        }
        return unusable(fullName, Overload.signatures(namesakes));
    }

    static Mismatch noSuchConstructor(Class<?> type) {
        String name = Types.nameOf(type);
        List<String> signatures = Overload.signatures(Members.constructors(type));
        if (signatures.isEmpty()) {
            signatures.add((Modifier.toString(type.getModifiers()) + " " + name).trim());
        }
        return unusable(name, signatures);
    }
}
