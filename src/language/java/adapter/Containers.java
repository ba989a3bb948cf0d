package gabarito_adapter;

import java.lang.reflect.Array;
import java.lang.reflect.Type;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Hashtable;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Stack;
import java.util.TreeMap;
import java.util.TreeSet;

/** Which of Java's containers a group becomes for a parameter, and how that is filled. */
final class Containers {
    // Of each kind, the first that the parameter accepts is made.
    private static final Class<?>[] LISTS = {
        ArrayList.class, LinkedList.class, ArrayDeque.class, Stack.class, PriorityQueue.class,
    };
    private static final Class<?>[] SETS = {LinkedHashSet.class, TreeSet.class};
    private static final Class<?>[] MAPS = {LinkedHashMap.class, TreeMap.class, Hashtable.class};

    private Containers() {}

    /** Returns the class to make of a group for a parameter of class `wanted`. Or null. */
    static Class<?> classFor(Group group, Class<?> wanted) {
        if (group.kind == Group.Kind.SET) {
            return firstAccepted(SETS, wanted);
        }
        if (group.kind == Group.Kind.DICT) {
            return firstAccepted(MAPS, wanted);
        }
        if (!group.isOrdered()) {
            return null;
        }
        return wanted.isArray() ? wanted : firstAccepted(LISTS, wanted);
    }

    private static Class<?> firstAccepted(Class<?>[] classes, Class<?> wanted) {
        for (Class<?> candidate : classes) {
            if (wanted.isAssignableFrom(candidate)) {
                return candidate;
            }
        }
        return null;
    }

    /** Returns the type of the item at `index`. Those of a map alternate. */
    static Type itemType(Type container, int index) {
        boolean isMap = Map.class.isAssignableFrom(Types.raw(container));
        return Types.part(container, isMap ? index % 2 : 0);
    }

    /** Makes a container of a class that `classFor` gave, with items of the right types. */
    @SuppressWarnings("unchecked")
    static Object make(Class<?> type, List<Object> items) throws ReflectiveOperationException {
        if (type.isArray()) {
            Object array = Array.newInstance(type.getComponentType(), items.size());
            for (int i = 0; i < items.size(); i++) {
                Array.set(array, i, items.get(i));
            }
            return array;
        }
        Object container = type.getDeclaredConstructor().newInstance();
        if (container instanceof Collection) {
            ((Collection<Object>) container).addAll(items);
            return container;
        }
        for (int i = 0; i < items.size(); i += 2) {
            ((Map<Object, Object>) container).put(items.get(i), items.get(i + 1));
        }
        return container;
    }

    /**
     * Returns an item like those that a container holds, or null. It is the only sign of their type
     * at run time. Of a map, position 0 gives a key and any other a value.
     */
    static Object model(Object container, int position) {
        Collection<?> items = null;
        if (container instanceof Collection) {
            items = (Collection<?>) container;
        } else if (container instanceof Map) {
            Map<?, ?> map = (Map<?, ?>) container;
            items = position == 0 ? map.keySet() : map.values();
        }
        if (items == null || items.isEmpty()) {
            return null;
        }
        Object first = items.iterator().next();
        for (Object item : items) {
            if (item == null || item.getClass() != first.getClass()) {
                return null;
            }
        }
        return first;
    }
}
