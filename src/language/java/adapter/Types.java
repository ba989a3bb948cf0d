package gabarito_adapter;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;

/** Questions about classes and generic types. */
final class Types {
    private static final String[] OTHERS_PACKAGES = {
        "java.", "javax.", "jdk.", "sun.", "com.sun.", "gabarito_adapter.",
    };

    private Types() {}

    static boolean isStudents(Class<?> type) {
        return !type.isArray() && !type.isPrimitive() && isStudents(type.getName());
    }

    static boolean isStudents(String className) {
        for (String prefix : OTHERS_PACKAGES) {
            if (className.startsWith(prefix)) {
                return false;
            }
        }
        return true;
    }

    /** Tells a record by the name of its base, which Java 8 does not have. */
    static boolean isRecord(Class<?> type) {
        Class<?> base = type.getSuperclass();
        return base != null && base.getName().equals("java.lang.Record");
    }

    /** Whether the class's constructors take an object of the enclosing class first. */
    static boolean isInner(Class<?> type) {
        return type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
    }

    /** Returns a class's simple name. An anonymous class goes by the name of its base. */
    static String nameOf(Class<?> type) {
        if (type.isAnonymousClass() || type.isSynthetic()) {
            Class<?>[] interfaces = type.getInterfaces();
            return nameOf(interfaces.length > 0 ? interfaces[0] : type.getSuperclass());
        }
        return type.getSimpleName();
    }

    /** Returns a type as its source would spell it, without packages. */
    static String spelling(Type type) {
        String full = type.getTypeName();
        StringBuilder spelling = new StringBuilder();
        int wordStart = 0;
        for (char letter : full.toCharArray()) {
            if (letter == '.' || letter == '$') {
                spelling.setLength(wordStart);
                continue;
            }
            spelling.append(letter);
            if (!Character.isJavaIdentifierPart(letter)) {
                wordStart = spelling.length();
            }
        }
        return spelling.toString();
    }

    /** Returns the class that a value of this type has to be an instance of. */
    static Class<?> raw(Type type) {
        Type known = bound(type);
        if (known instanceof Class) {
            return (Class<?>) known;
        }
        if (known instanceof ParameterizedType) {
            return (Class<?>) ((ParameterizedType) known).getRawType();
        }
        return Array.newInstance(raw(part(known, 0)), 0).getClass();
    }

    /** Returns an array's element type, or a type argument. It is Object where none is given. */
    static Type part(Type type, int index) {
        Type known = bound(type);
        if (known instanceof Class) {
            Class<?> element = ((Class<?>) known).getComponentType();
            return element == null ? Object.class : element;
        }
        if (known instanceof GenericArrayType) {
            return ((GenericArrayType) known).getGenericComponentType();
        }
        Type[] arguments = ((ParameterizedType) known).getActualTypeArguments();
        return index < arguments.length ? arguments[index] : Object.class;
    }

    /** Puts its bound in place of a type variable or a wildcard. */
    private static Type bound(Type type) {
        if (type instanceof TypeVariable) {
            return bound(((TypeVariable<?>) type).getBounds()[0]);
        }
        if (type instanceof WildcardType) {
            Type[] lower = ((WildcardType) type).getLowerBounds();
            return bound(lower.length > 0 ? lower[0] : ((WildcardType) type).getUpperBounds()[0]);
        }
        return type;
    }

    static Class<?> boxed(Class<?> type) {
        if (!type.isPrimitive()) {
            return type;
        }
        return Array.get(Array.newInstance(type, 1), 0).getClass();
    }
}
