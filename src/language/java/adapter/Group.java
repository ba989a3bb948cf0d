package gabarito_adapter;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A value with parts, which has no Java type yet: a list, tuple, set, dict or record of a session.
 *
 * <p>It gets its type from the first parameter that it is given for. From then on it stands for the
 * object that was made for that parameter, and so shows what any call does to that object.
 */
final class Group {
    enum Kind {
        LIST,
        TUPLE,
        /** The parts of a Java array or list, which passes for a list and for a tuple. */
        SEQUENCE,
        SET,
        /** Keys and values alternate. */
        DICT,
        RECORD,
    }

    /** What a tuple becomes where any Object will do, so that it comes back as a tuple. */
    static final class Tuple extends ArrayList<Object> {
        private static final long serialVersionUID = 1;
    }

    final Kind kind;
    final List<Object> items;

    /** For a record, its class and the name of each item. */
    String className;
    List<String> fields;

    /** The Java object that this stands for, or null. */
    Object made;

    Group(Kind kind, List<Object> items) {
        this.kind = kind;
        this.items = items;
    }

    /** Returns the Java object that a value stands for, if any, and else the value. */
    static Object current(Object value) {
        boolean isMade = value instanceof Group && ((Group) value).made != null;
        return isMade ? ((Group) value).made : value;
    }

    /** Returns the parts that a group, array, collection, map or entry has now. Or null. */
    static Group partsOf(Object original) {
        Object value = current(original);
        if (value == null || value instanceof Group) {
            return (Group) value;
        }
        List<Object> items = new ArrayList<>();
        if (value.getClass().isArray()) {
            for (int i = 0; i < Array.getLength(value); i++) {
                items.add(Array.get(value, i));
            }
            return new Group(Kind.SEQUENCE, items);
        }
        if (value instanceof Collection) {
            for (Object item : (Collection<?>) value) {
                items.add(item);
            }
            if (value instanceof Set) {
                return new Group(Kind.SET, items);
            }
            return new Group(value instanceof Tuple ? Kind.TUPLE : Kind.SEQUENCE, items);
        }
        if (value instanceof Map) {
            for (Map.Entry<?, ?> entry : ((Map<?, ?>) value).entrySet()) {
                items.add(entry.getKey());
                items.add(entry.getValue());
            }
            return new Group(Kind.DICT, items);
        }
        if (value instanceof Map.Entry) {
            items.add(((Map.Entry<?, ?>) value).getKey());
            items.add(((Map.Entry<?, ?>) value).getValue());
            return new Group(Kind.SEQUENCE, items);
        }
        return null;
    }

    boolean isOrdered() {
        return kind == Kind.LIST || kind == Kind.TUPLE || kind == Kind.SEQUENCE;
    }

    /** Whether the session wrote an integer anywhere in it. */
    boolean hasInteger() {
        for (Object item : items) {
            if (Scalars.isInteger(item) || item instanceof Group && ((Group) item).hasInteger()) {
                return true;
            }
        }
        return false;
    }
}
