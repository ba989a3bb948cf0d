package gabarito_adapter;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.List;

/** Reads and assigns attributes: `point.x`, `Maths.PI`, and a constant by its name alone. */
final class Fields {
    private final Program program;
    private final Calls calls;

    Fields(Program program, Calls calls) {
        this.program = program;
        this.calls = calls;
    }

    /** Answers a name that the session has not assigned: a class, a package or a static field. */
    Object global(String name) throws ReflectiveOperationException {
        Scope scope = Scope.find(name, program);
        if (scope != null) {
            return scope;
        }
        List<String> names = calls.names();
        for (Class<?> type : program.classes()) {
            Field field = Members.field(type, name);
            if (field != null && isStatic(field)) {
                return field.get(null);
            }
            // What a compact file declares at its top level is a field of its one object.
            if (field != null && type == program.mainClass() && Program.canMake(type)) {
                return field.get(program.instanceOf(type));
            }
            names.addAll(Members.fieldNames(type));
        }
        throw Mismatch.missing(name, names);
    }

    Object read(Object target, String name) throws ReflectiveOperationException {
        if (target instanceof Scope) {
            Scope inner = Scope.find(((Scope) target).name + "." + name, program);
            return inner != null ? inner : staticField((Scope) target, name).get(null);
        }
        Object current = Group.current(target);
        if (current instanceof Group && ((Group) current).fields != null) {
            Group record = (Group) current;
            if (record.fields.contains(name)) {
                return record.items.get(record.fields.indexOf(name));
            }
        }
        Object object = calls.receiver(target, name);
        if (object.getClass().isArray() && name.equals("length")) {
            return Array.getLength(object);
        }
        Field field = Members.field(object.getClass(), name);
        if (field != null) {
            return field.get(object);
        }
        return calls.method(object, getter(object.getClass(), name), new Object[0]);
    }

    void assign(Object target, String name, Object value) throws ReflectiveOperationException {
        if (target instanceof Scope) {
            set(staticField((Scope) target, name), null, value);
            return;
        }
        Object object = calls.receiver(target, name);
        Field field = Members.field(object.getClass(), name);
        if (field == null) {
            throw noSuchField(object.getClass(), name);
        }
        set(field, object, value);
    }

    private void set(Field field, Object object, Object value) throws ReflectiveOperationException {
        boolean isFinal = Modifier.isFinal(field.getModifiers());
        if (isFinal || Fit.cost(value, field.getGenericType()) == Fit.NEVER) {
            throw unusable(field);
        }
        field.set(object, Conversion.convert(value, field.getGenericType(), program));
    }

    private Field staticField(Scope scope, String name) throws ClassNotFoundException {
        if (scope.type == null) {
            throw Mismatch.missing(scope.name + "." + name, calls.names());
        }
        Field field = Members.field(scope.type, name);
        if (field == null) {
            throw noSuchField(scope.type, name);
        }
        if (!isStatic(field)) {
            throw unusable(field);
        }
        return field;
    }

    /** Names the method that stands for a field which the class lacks, as a property would. */
    private static String getter(Class<?> type, String field) {
        String capitalised = Character.toUpperCase(field.charAt(0)) + field.substring(1);
        for (String name : new String[] {field, "get" + capitalised, "is" + capitalised}) {
            for (Method method : Members.methods(type, name)) {
                if (method.getParameterCount() == 0 && method.getReturnType() != void.class) {
                    return name;
                }
            }
        }
        throw noSuchField(type, field);
    }

    private static boolean isStatic(Field field) {
        return Modifier.isStatic(field.getModifiers());
    }

    private static Mismatch noSuchField(Class<?> type, String name) {
        return Mismatch.missing(Types.nameOf(type) + "." + name, Members.fieldNames(type));
    }

    private static Mismatch unusable(Field field) {
        String modifiers = Modifier.toString(field.getModifiers());
        String type = Types.spelling(field.getGenericType());
        String declaration = modifiers + " " + type + " " + field.getName();
        String name = Types.nameOf(field.getDeclaringClass()) + "." + field.getName();
        return Mismatch.unusable(name, Collections.singleton(declaration.trim()));
    }
}
