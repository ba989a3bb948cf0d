package gabarito_adapter;

import java.lang.reflect.Field;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/** Gives a value the type of a parameter or a field. Fit has to have found that it can have it. */
final class Conversion {
    private Conversion() {}

    static Object convert(Object original, Type type, Program program)
            throws ReflectiveOperationException {
        Object value = Group.current(original);
        if (Fit.isAlready(value, type)) {
            return value;
        }
        Object made = Scalars.convert(value, Types.boxed(Types.raw(type)));
        if (made == null) {
            made = make(Group.partsOf(value), type, program);
        }
        // A tuple cannot change, so it stays a tuple whatever was made of it.
        if (original instanceof Group && ((Group) original).kind != Group.Kind.TUPLE) {
            ((Group) original).made = made;
        }
        return made;
    }

    static void store(Object value, Field field, Object object, Program program)
            throws ReflectiveOperationException {
        field.set(object, convert(value, field.getGenericType(), program));
    }

    private static Object make(Group group, Type type, Program program)
            throws ReflectiveOperationException {
        Class<?> raw = Types.raw(type);
        if (Types.isStudents(raw)) {
            return Records.build(group, raw, program);
        }
        List<Object> items = new ArrayList<>();
        for (int i = 0; i < group.items.size(); i++) {
            items.add(convert(group.items.get(i), Containers.itemType(type, i), program));
        }
        return Containers.make(Containers.classFor(group, raw), items);
    }
}
