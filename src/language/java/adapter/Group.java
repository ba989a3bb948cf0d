package gabarito_adapter;

import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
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

    /** Makes a record that has no fields yet. */
    static Group record(String className) {
        Group record = new Group(Kind.RECORD, new ArrayList<>());
        record.className = className;
        record.fields = new ArrayList<>();
        return record;
    }

    void add(String field, Object value) {
        fields.add(field);
        items.add(value);
    }

    /** Returns the Java object that a value stands for, if any, and else the value itself. */
    static Object current(Object value) {
        boolean isMade = value instanceof Group && ((Group) value).made != null;
        return isMade ? ((Group) value).made : unwrapped(value);
    }

    /** Returns what an Optional holds, or null if it is empty. Any other value stays as it is. */
    private static Object unwrapped(Object value) {
        if (value instanceof Optional) {
            return unwrapped(((Optional<?>) value).orElse(null));
        }
        if (value instanceof OptionalInt) {
            return ((OptionalInt) value).isPresent() ? ((OptionalInt) value).getAsInt() : null;
        }
        if (value instanceof OptionalLong) {
            return ((OptionalLong) value).isPresent() ? ((OptionalLong) value).getAsLong() : null;
        }
        if (value instanceof OptionalDouble) {
            OptionalDouble optional = (OptionalDouble) value;
            return optional.isPresent() ? optional.getAsDouble() : null;
        }
        return value;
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
            return new Group(value instanceof Set ? Kind.SET : Kind.SEQUENCE, items);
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

    /** Fails for a record that no class has taken, so that it cannot pass for its own answer. */
    void requireClass() {
        if (kind == Kind.RECORD) {
            throw Mismatch.missing(className, Collections.emptySet());
        }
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
