package gabarito_adapter;

import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Gives a value the type of a parameter or a field. Fit has to have found that it can have it. */
final class Conversion {
    private Conversion() {}

    static Object convert(Object original, Type type, Program program)
            throws ReflectiveOperationException {
        Object value = Group.current(original);
        Class<?> raw = Types.raw(type);
        if (raw == Optional.class && !(value instanceof Optional)) {
            return Optional.ofNullable(convert(original, Types.part(type, 0), program));
        }
        if (Fit.isAlready(value, type)) {
            return value;
        }
        if (value instanceof Optional) {
            return convert(((Optional<?>) value).orElse(null), type, program);
        }
        Object made = Scalars.convert(value, Types.boxed(raw));
        if (made == null) {
            made = make(Group.partsOf(value), type, program);
        }
        // A tuple cannot change, so it stays a tuple whatever was made of it.
        if (original instanceof Group && ((Group) original).kind != Group.Kind.TUPLE) {
            ((Group) original).made = made;
        }
        return made;
    }

    private static Object make(Group group, Type type, Program program)
            throws ReflectiveOperationException {
        Class<?> raw = Types.raw(type);
        if (Types.isStudents(raw)) {
            return Records.build(group, type, program);
        }
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < group.items.size(); i++) {
            items.add(convert(group.items.get(i), Containers.itemType(type, i), program));
        }
        if (group.kind != Group.Kind.DICT && Types.raw(Types.part(type, 0)) == Comparable.class) {
            widenIfMixed(items);
        }
        return Containers.make(Containers.classFor(group, raw), items);
    }

    /** Makes doubles of all of `[1, 2.5]`, since an Integer cannot be compared with a Double. */
    private static void widenIfMixed(List<Object> items) {
        Object fraction = null;
        for (Object item : items) {
            if (item instanceof Double) {
                fraction = item;
            }
        }
        for (int i = 0; i < items.size(); i++) {
            items.set(i, Scalars.like(items.get(i), fraction));
        }
    }
}
