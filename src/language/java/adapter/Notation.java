package gabarito_adapter;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** Writes a value for the grader, by its content, so that no toString can pass for an answer. */
final class Notation {
    /** The grader reads 60 levels. The reply takes one, and the innermost value up to three. */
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
            throws ReflectiveOperationException {
        return new Notation(wantedFields, Collections.emptySet()).write(value, 0);
    }

    static String withRecords(Object value, Collection<Class<?>> records)
            throws ReflectiveOperationException {
        return new Notation(Collections.emptySet(), records).write(value, 0);
    }

    private String write(Object original, int depth) throws ReflectiveOperationException {
        Object value = Group.current(original);
        List<String> readings = plainReadings(value);
        if (!readings.isEmpty()) {
            return readings.size() == 1 ? readings.get(0) : either(readings.toArray(new String[0]));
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

    /** Lists what a value with no parts passes for. A BigDecimal is a Decimal, and a float too. */
    private List<String> plainReadings(Object value) {
        List<String> readings = new ArrayList<>();
        Collections.addAll(readings, LibraryValues.written(value), Text.scalar(value));
        readings.removeAll(Collections.singleton(null));
        if (wasIntegers && Scalars.isFraction(value) && Scalars.isWhole(value)) {
            readings.add(String.valueOf(((Number) value).longValue()));
        }
        return readings;
    }

    private String compound(Object value, int depth) throws ReflectiveOperationException {
        Group parts = Group.partsOf(value);
        if (value instanceof char[]) {
            return either(group(parts, depth + 1), Text.quoted(Scalars.text(value)));
        }
        if (parts != null) {
            parts.requireClass();
            return group(parts, depth);
        }
        if (Types.isRecord(value.getClass()) || records.contains(value.getClass())) {
            return "<namedtuple " + group(allFieldsOf(value), depth + 1) + ">";
        }
        Group record = wantedFieldsOf(value);
        if (record.items.isEmpty()) {
            return byClassAlone(value);
        }
        return either(byClassAlone(value), group(record, depth + 1));
    }

    private String group(Group group, int depth) throws ReflectiveOperationException {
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

    private Group allFieldsOf(Object object) throws ReflectiveOperationException {
        Group record = Group.record(nameOf(object.getClass()));
        for (Field field : Members.fields(object.getClass())) {
            String name = spelling(field.getName());
            // A subclass's field may hide one of its base.
            if (!Members.isStatic(field) && !record.fields.contains(name)) {
                record.add(name, Attribute.ofComponent(field).of(object));
            }
        }
        return record;
    }

    private Group wantedFieldsOf(Object object) throws ReflectiveOperationException {
        Group record = Group.record(nameOf(object.getClass()));
        for (String name : wantedFields) {
            Attribute attribute = Attribute.find(object.getClass(), name);
            if (attribute != null) {
                record.add(name, attribute.of(object));
            }
        }
        return record;
    }

    /** Spells a field's name as the session does. */
    private String spelling(String declared) {
        for (String wanted : wantedFields) {
            if (Members.means(wanted, declared)) {
                return wanted;
            }
        }
        return identifier(declared);
    }

    private static String either(String... readings) {
        return "<either " + String.join(", ", readings) + ">";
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
