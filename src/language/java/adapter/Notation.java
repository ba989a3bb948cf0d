package gabarito_adapter;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;

/** Writes a value for the grader, by its content, so that no toString can pass for an answer. */
final class Notation {
    /** The grader reads 60 levels. The reply takes one, and the innermost value up to two. */
    private static final int MAX_DEPTH = 56;

    /** The fields to show of an object that is not a record. */
    private final Collection<String> wantedFields;

    /** The classes to write as records, besides those that are. */
    private final Collection<Class<?>> records;

    /** The objects that the value being written is inside of, for telling a cycle. */
    private final Map<Object, Object> enclosing = new IdentityHashMap<>();

    /** Whether this is in a list of integers, which a parameter may have made doubles of. */
    private boolean wasIntegers;

    private Notation(Collection<String> wantedFields, Collection<Class<?>> records) {
        this.wantedFields = wantedFields;
        this.records = records;
    }

    static String withFields(Object value, Collection<String> wantedFields)
            throws IllegalAccessException {
        return new Notation(wantedFields, Collections.emptySet()).write(value, 0);
    }

    static String withRecords(Object value, Collection<Class<?>> records)
            throws IllegalAccessException {
        return new Notation(Collections.emptySet(), records).write(value, 0);
    }

    private String write(Object original, int depth) throws IllegalAccessException {
        Object value = unwrapped(Group.current(original));
        String scalar = Text.scalar(value);
        if (scalar != null) {
            if (wasIntegers && Scalars.isFraction(value) && Scalars.isWhole(value)) {
                return either(scalar, String.valueOf(((Number) value).longValue()));
            }
            return scalar;
        }
        if (value instanceof Enum) {
            Enum<?> constant = (Enum<?>) value;
            String name = nameOf(constant.getDeclaringClass()) + "." + constant.name();
            return either(name, Text.quoted(constant.name()));
        }
        if (depth >= MAX_DEPTH || enclosing.containsKey(value)) {
            return byClassAlone(value);
        }
        boolean outerWasIntegers = wasIntegers;
        if (original instanceof Group && original != value) {
            wasIntegers |= ((Group) original).hasInteger();
        }
        enclosing.put(value, value);
        String written = compound(value, depth);
        enclosing.remove(value);
        wasIntegers = outerWasIntegers;
        return written;
    }

    private String compound(Object value, int depth) throws IllegalAccessException {
        Group parts = Group.partsOf(value);
        if (value instanceof char[]) {
            return either(group(parts, depth + 1), Text.quoted(Scalars.text(value)));
        }
        if (parts != null) {
            return group(parts, depth);
        }
        Group record = fieldsOf(value);
        if (isRecord(value.getClass())) {
            return group(record, depth);
        }
        if (record.items.isEmpty()) {
            return byClassAlone(value);
        }
        return either(byClassAlone(value), group(record, depth + 1));
    }

    private String group(Group group, int depth) throws IllegalAccessException {
        List<String> items = new ArrayList<>();
        for (Object item : group.items) {
            items.add(write(item, depth + 1));
        }
        if (group.kind == Group.Kind.SEQUENCE) {
            return "<sequence " + String.join(", ", items) + ">";
        }
        // The order of a HashSet may change from one run to the next.
        if (group.kind == Group.Kind.SET) {
            Collections.sort(items);
        }
        return Text.bracketed(group, items);
    }

    /** Reads all the fields of a record, or the wanted ones of another object. */
    private Group fieldsOf(Object object) throws IllegalAccessException {
        Class<?> type = object.getClass();
        Group record = new Group(Group.Kind.RECORD, new ArrayList<>());
        record.className = nameOf(type);
        record.fields = new ArrayList<>();
        for (Field field : Members.fields(type)) {
            String name = identifier(field.getName());
            boolean isWanted = isRecord(type) || wantedFields.contains(name);
            boolean isHidden = record.fields.contains(name);
            if (isWanted && !isHidden && !Modifier.isStatic(field.getModifiers())) {
                record.fields.add(name);
                record.items.add(field.get(object));
            }
        }
        return record;
    }

    private boolean isRecord(Class<?> type) {
        return Types.isRecord(type) || records.contains(type);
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

    private static String either(String shown, String other) {
        return "<either " + shown + ", " + other + ">";
    }

    private static String byClassAlone(Object value) {
        return "<" + nameOf(value.getClass()) + " object>";
    }

    private static String nameOf(Class<?> type) {
        return type.isArray() ? "array" : identifier(Types.nameOf(type));
    }

    /** Java allows a dollar in a name, and the notation does not. */
    private static String identifier(String name) {
        return name.replace('$', '_');
    }
}
