package gabarito_adapter;

import java.lang.reflect.Array;
import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Objects;

/** Indexes, slices and lengths, by Python's rules. */
final class Items {
    private final Program program;
    private final Calls calls;

    Items(Program program, Calls calls) {
        this.program = program;
        this.calls = calls;
    }

    Object length(Object target) throws ReflectiveOperationException {
        Group parts = partsOf(target);
        if (parts == null) {
            Class<?> type = calls.receiver(target, "size").getClass();
            boolean hasSize = !Members.methods(type, "size").isEmpty();
            boolean hasLength = !Members.methods(type, "length").isEmpty();
            return calls.method(target, hasLength && !hasSize ? "length" : "size", new Object[0]);
        }
        return parts.kind == Group.Kind.DICT ? parts.items.size() / 2 : parts.items.size();
    }

    Object read(Object target, Object index) throws ReflectiveOperationException {
        Group parts = partsOf(target);
        if (parts != null && parts.isOrdered()) {
            return parts.items.get(position(parts, index));
        }
        if (parts == null || parts.kind != Group.Kind.DICT) {
            return calls.method(target, "get", new Object[] {index});
        }
        int position = positionOfKey(parts, index);
        if (position < 0) {
            throw Exceptions.raised(new NoSuchElementException(Text.repr(index)));
        }
        return parts.items.get(position + 1);
    }

    void assign(Object target, Object index, Object value) throws ReflectiveOperationException {
        Object current = Group.current(target);
        Group parts = Group.partsOf(current);
        if (parts == null || !parts.isOrdered() && parts.kind != Group.Kind.DICT) {
            calls.method(target, "set", new Object[] {index, value});
        } else if (current instanceof Map) {
            int position = positionOfKey(parts, index);
            Object key = position < 0 ? index : parts.items.get(position);
            calls.method(target, "put", new Object[] {key, value});
        } else if (parts.kind == Group.Kind.DICT) {
            put(parts, index, value);
        } else if (current instanceof Group) {
            parts.items.set(position(parts, index), value);
        } else if (current.getClass().isArray()) {
            setInArray(current, position(parts, index), value);
        } else {
            calls.method(target, "set", new Object[] {position(parts, index), value});
        }
    }

    Object slice(Object target, Object start, Object end) throws ReflectiveOperationException {
        Group parts = partsOf(target);
        if (parts == null || !parts.isOrdered()) {
            return calls.method(target, "subList", new Object[] {start, end});
        }
        int size = parts.items.size();
        int from = start == null ? 0 : clamped(start, size);
        int to = end == null ? size : clamped(end, size);
        List<Object> items = new ArrayList<>(parts.items.subList(from, Math.max(from, to)));
        if (!isString(target)) {
            return new Group(parts.kind, items);
        }
        StringBuilder text = new StringBuilder();
        for (Object letter : items) {
            text.append(letter);
        }
        return text.toString();
    }

    /** Returns the parts of a container, or the letters of a string. Or null. */
    private static Group partsOf(Object target) {
        if (!isString(target)) {
            return Group.partsOf(target);
        }
        String text = Scalars.text(target);
        List<Object> letters = new ArrayList<>();
        for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
            letters.add(text.substring(at, text.offsetByCodePoints(at, 1)));
        }
        return new Group(Group.Kind.LIST, letters);
    }

    private static boolean isString(Object value) {
        return !(value instanceof char[]) && Scalars.text(value) != null;
    }

    private void setInArray(Object array, int position, Object value)
            throws ReflectiveOperationException {
        Class<?> type = array.getClass().getComponentType();
        if (Fit.cost(value, type) == Fit.NEVER) {
            String message = Text.repr(value) + " in an array of " + Types.spelling(type);
            throw Exceptions.raised(new ArrayStoreException(message));
        }
        Array.set(array, position, Conversion.convert(value, type, program));
    }

    private static void put(Group dict, Object key, Object value) {
        int position = positionOfKey(dict, key);
        if (position < 0) {
            dict.items.add(key);
            dict.items.add(value);
        } else {
            dict.items.set(position + 1, value);
        }
    }

    private static int positionOfKey(Group dict, Object wanted) {
        for (int position = 0; position < dict.items.size(); position += 2) {
            Object key = dict.items.get(position);
            if (Objects.equals(key, Scalars.like(wanted, key))) {
                return position;
            }
        }
        return -1;
    }

    private static int position(Group parts, Object index) throws InvocationTargetException {
        int size = parts.items.size();
        long position = fromTheStart(index, size);
        if (position < 0 || position >= size) {
            String message = "Index " + index + " out of bounds for length " + size;
            throw Exceptions.raised(new IndexOutOfBoundsException(message));
        }
        return (int) position;
    }

    private static int clamped(Object index, int size) throws InvocationTargetException {
        return (int) Math.max(0, Math.min(size, fromTheStart(index, size)));
    }

    private static long fromTheStart(Object index, int size) throws InvocationTargetException {
        if (!Scalars.isInteger(index)) {
            throw Exceptions.raised(new ClassCastException(Text.repr(index) + " is not an index"));
        }
        long position = ((Number) index).longValue();
        return position < 0 ? position + size : position;
    }
}
