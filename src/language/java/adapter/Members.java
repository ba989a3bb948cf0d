package gabarito_adapter;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;

/** The members that a session can reach: all of the student's, and Java's public ones. */
final class Members {
    private Members() {}

    /** Whether a session's name means a declared one: `is_even` is `isEven` too. */
    static boolean means(String wanted, String declared) {
        boolean isSnakeCase = wanted.indexOf('_') > 0;
        return wanted.equals(declared)
                || isSnakeCase && wanted.replace("_", "").equalsIgnoreCase(declared);
    }

    /** Lists the methods of this name, inherited ones too. The exact spelling hides any other. */
    static List<Method> methods(Class<?> type, String name) {
        List<Method> exact = new ArrayList<>();
        List<Method> respelt = new ArrayList<>();
        for (Class<?> owner : lineage(type)) {
            for (Method method : owner.getDeclaredMethods()) {
                List<Method> found = method.getName().equals(name) ? exact : respelt;
                boolean isWanted = means(name, method.getName()) && isReachable(method);
                if (isWanted && !isOverridden(method, found)) {
                    found.add(opened(method));
                }
            }
        }
        return exact.isEmpty() ? respelt : exact;
    }

    /** Lists the names of the methods, but for those that every object has. */
    static List<String> methodNames(Class<?> type) {
        List<String> names = new ArrayList<>();
        for (Class<?> owner : lineage(type)) {
            if (Types.isStudents(owner) != Types.isStudents(type) || owner == Object.class) {
                continue;
            }
            for (Method method : owner.getDeclaredMethods()) {
                if (isReachable(method)) {
                    names.add(method.getName());
                }
            }
        }
        return names;
    }

    /** Lists the constructors that can be called. */
    static List<Constructor<?>> constructors(Class<?> type) {
        List<Constructor<?>> constructors = new ArrayList<>();
        boolean lacksOuter = Types.isInner(type) && !Program.canMake(type.getEnclosingClass());
        if (lacksOuter || type.isEnum() || Modifier.isAbstract(type.getModifiers())) {
            return constructors;
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (!constructor.isSynthetic()) {
                constructors.add(opened(constructor));
            }
        }
        return constructors;
    }

    /** Lists the student's fields, the class's own before those that it inherits. */
    static List<Field> fields(Class<?> type) {
        List<Field> fields = new ArrayList<>();
        for (Class<?> owner : lineage(type)) {
            if (!Types.isStudents(owner)) {
                continue;
            }
            for (Field field : owner.getDeclaredFields()) {
                if (!field.isSynthetic()) {
                    fields.add(opened(field));
                }
            }
        }
        return fields;
    }

    /** Finds a field, or gives null. */
    static Field field(Class<?> type, String name) {
        Field respelt = null;
        for (Field field : fields(type)) {
            if (field.getName().equals(name)) {
                return field;
            }
            if (respelt == null && means(name, field.getName())) {
                respelt = field;
            }
        }
        return respelt;
    }

    static boolean isStatic(Member member) {
        return Modifier.isStatic(member.getModifiers());
    }

    static List<String> fieldNames(Class<?> type) {
        List<String> names = new ArrayList<>();
        for (Field field : fields(type)) {
            names.add(field.getName());
        }
        return names;
    }

    /** Lists a class, then its bases, then its interfaces. */
    private static List<Class<?>> lineage(Class<?> type) {
        List<Class<?>> lineage = new ArrayList<>();
        for (Class<?> base = type; base != null; base = base.getSuperclass()) {
            lineage.add(base);
        }
        for (int i = 0; i < lineage.size(); i++) {
            Collections.addAll(lineage, lineage.get(i).getInterfaces());
        }
        return lineage;
    }

    /** Lets the adapter use a member of the student's, though it be private. */
    private static <T extends AccessibleObject & Member> T opened(T member) {
        if (Types.isStudents(member.getDeclaringClass())) {
            member.setAccessible(true);
        }
        return member;
    }

    private static boolean isReachable(Method method) {
        Class<?> owner = method.getDeclaringClass();
        if (Types.isStudents(owner)) {
            return !method.isSynthetic();
        }
        // The class of `List.of()` is hidden, so its methods are reached through its interfaces.
        return owner.getName().startsWith("java")
                && Modifier.isPublic(owner.getModifiers())
                && Modifier.isPublic(method.getModifiers());
    }

    private static boolean isOverridden(Method method, List<Method> earlier) {
        for (Method other : earlier) {
            if (Arrays.equals(other.getParameterTypes(), method.getParameterTypes())) {
                return true;
            }
        }
        return false;
    }
}
