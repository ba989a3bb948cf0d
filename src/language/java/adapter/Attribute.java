package gabarito_adapter;

import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;

/** What gives the value of `object.name`, which in Python may be a field or a property. */
final class Attribute {
    private final Member member;

    private Attribute(Member member) {
        this.member = member;
    }

    /**
     * Finds a public field, else `getName()` or `isName()`, else the field or `name()`. Or null.
     *
     * <p>A getter comes before a field that is not public, which may keep the value in another
     * form. `name()` may be an action, as `next()` is, so it comes only before a private one.
     */
    static Attribute find(Class<?> type, String wanted) {
        String name = LibraryValues.attributeName(type, wanted);
        Field field = Members.field(type, name);
        int access = field == null ? 0 : field.getModifiers();
        Member[] choices = {
            Modifier.isPublic(access) ? field : null,
            getter(type, "get_" + name),
            getter(type, "is_" + name),
            Modifier.isPrivate(access) ? null : field,
            getter(type, name),
            field,
        };
        for (Member choice : choices) {
            if (choice != null) {
                return new Attribute(choice);
            }
        }
        return null;
    }

    /** Reads a Java record's field by its accessor, which the student may have written. */
    static Attribute ofComponent(Field field) {
        Class<?> type = field.getDeclaringClass();
        return new Attribute(Types.isRecord(type) ? getter(type, field.getName()) : field);
    }

    private static Method getter(Class<?> type, String name) {
        for (Method method : Members.methods(type, name)) {
            if (method.getParameterCount() == 0 && method.getReturnType() != void.class) {
                return method;
            }
        }
        return null;
    }

    boolean isStatic() {
        return Members.isStatic(member);
    }

    Object of(Object object) throws ReflectiveOperationException {
        if (member instanceof Field) {
            return ((Field) member).get(object);
        }
        return ((Method) member).invoke(object);
    }
}
