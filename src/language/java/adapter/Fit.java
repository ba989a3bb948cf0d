package gabarito_adapter;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;

/**
 * How well a value fits a type, as a cost: the overload that costs least is called.
 *
 * <p>Nothing is made here. Conversion takes the same steps in the same order, and makes the value.
 */
final class Fit {
    /** The cost of a value that does not fit. */
    static final int NEVER = Integer.MAX_VALUE;

    /** What a number or a string would rather become. Each place costs two, and boxing one. */
    private static final Class<?>[] PREFERRED = {
        Integer.class, Long.class, Double.class, Float.class, Character.class, String.class,
    };

    private static final int AS_COLLECTION = 1;
    private static final int AS_BASE = 20;
    private static final int AS_OBJECT = 30;
    private static final int AS_ANOTHER_KIND = 40;

    private Fit() {}

    static int cost(Object original, Type type) {
        Object value = Group.current(original);
        Class<?> raw = Types.raw(type);
        if (value == null) {
            return raw.isPrimitive() ? NEVER : 0;
        }
        Class<?> boxed = Types.boxed(raw);
        int boxing = raw.isPrimitive() ? 0 : 1;
        if (isAlready(value, type)) {
            return boxed == value.getClass() ? boxing : costAsBase(raw);
        }
        if (Scalars.convert(value, boxed) != null) {
            return costOfScalar(value, boxed) + boxing;
        }
        Group parts = Group.partsOf(value);
        if (parts == null) {
            return NEVER;
        }
        int copying = value instanceof Group ? 0 : AS_ANOTHER_KIND;
        return sum(copying, costOfGroup(parts, type));
    }

    /** Whether a value can be passed as it is. A List of Integer is not a List of Long. */
    static boolean isAlready(Object value, Type type) {
        if (value == null) {
            return true;
        }
        Class<?> raw = Types.raw(type);
        if (value instanceof Group || !Types.boxed(raw).isInstance(value)) {
            return false;
        }
        if (type instanceof Class || raw == Object.class || Types.isStudents(value.getClass())) {
            return true;
        }
        Group parts = Group.partsOf(value);
        for (int i = 0; parts != null && i < parts.items.size(); i++) {
            if (!isAlready(parts.items.get(i), Containers.itemType(type, i))) {
                return false;
            }
        }
        return true;
    }

    /** Whether a field, which may be null, can be set to a value. */
    static boolean canHold(Field field, Object value) {
        return field != null
                && !Modifier.isFinal(field.getModifiers())
                && cost(value, field.getGenericType()) != NEVER;
    }

    static int sum(int one, int other) {
        return one == NEVER || other == NEVER ? NEVER : one + other;
    }

    private static int costAsBase(Class<?> base) {
        return base == Object.class ? AS_OBJECT : AS_BASE;
    }

    private static int costOfScalar(Object value, Class<?> type) {
        if (Scalars.isFraction(value) && type != Double.class && type != Float.class) {
            return AS_ANOTHER_KIND;
        }
        for (int place = 0; place < PREFERRED.length; place++) {
            if (PREFERRED[place] == type) {
                return 2 * (place + 1);
            }
        }
        return AS_ANOTHER_KIND;
    }

    private static int costOfGroup(Group group, Type type) {
        Class<?> raw = Types.raw(type);
        if (Types.isStudents(raw)) {
            return Records.canBuild(group, raw) ? AS_ANOTHER_KIND : NEVER;
        }
        if (Containers.classFor(group, raw) == null) {
            return NEVER;
        }
        int worstItem = 0;
        for (int i = 0; i < group.items.size(); i++) {
            worstItem = Math.max(worstItem, cost(group.items.get(i), Containers.itemType(type, i)));
        }
        if (raw == Object.class) {
            return sum(AS_OBJECT, worstItem);
        }
        return sum(raw.isArray() ? 0 : AS_COLLECTION, worstItem);
    }
}
