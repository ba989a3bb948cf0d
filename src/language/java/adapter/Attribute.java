package gabarito_adapter;

import java.lang.reflect.Field;
import java.lang.reflect.Member;
import java.lang.reflect.Method;

/** What gives the value of `object.name`, which in Python may be a field or a property. */
final class Attribute {
    private final Member member;

    private Attribute(Member member) {
        this.member = member;
    }

    /**
     * Finds `getName()` or `isName()`, else the field, else `name()`. Or null.
     *
     * <p>A getter comes before the field, which may keep the value in another form.
     */
    static Attribute find(Class<?> type, String name) {
        Member[] choices = {
            getter(type, "get_" + name),
            getter(type, "is_" + name),
            Members.field(type, name),
            getter(type, name),
        };
        for (Member choice : choices) {
            if (choice != null) {
                return new Attribute(choice);
            }
        }
        return null;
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
