package gabarito_adapter;

import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;

/** Reads and assigns attributes: `point.x`, `Maths.PI`, and a constant by its name alone. */
final class Fields {
    private final Program program;
    private final Calls calls;

    Fields(Program program, Calls calls) {
        this.program = program;
        this.calls = calls;
    }

    /** Answers a name that the session has not assigned: a class, or a static field. */
    Object global(String name) throws ReflectiveOperationException {
        Class<?> namesake = program.find(name);
        if (namesake != null) {
            return new Scope(namesake);
        }
        List<String> names = calls.names();
        for (Class<?> type : program.classes()) {
            Field field = Members.field(type, name);
            if (field != null && Members.isStatic(field)) {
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
            return readStatic(((Scope) target).type, name);
        }
        Object object = calls.receiver(target, name);
        if (object.getClass().isArray() && name.equals("length")) {
            return Array.getLength(object);
        }
        Attribute attribute = Attribute.find(object.getClass(), name);
        if (attribute == null) {
            throw Mismatch.noSuchField(object.getClass(), name);
        }
        return attribute.of(object);
    }

    private Object readStatic(Class<?> type, String name) throws ReflectiveOperationException {
        Class<?> inner = program.find(Types.nameOf(type) + "." + name);
        if (inner != null) {
            return new Scope(inner);
        }
        Field field = Members.field(type, name);
        if (field != null && Members.isStatic(field)) {
            return field.get(null);
        }
        Attribute attribute = Attribute.find(type, name);
        if (attribute != null && attribute.isStatic()) {
            return attribute.of(null);
        }
        throw field == null ? Mismatch.noSuchField(type, name) : Mismatch.unusable(field);
    }

    /** Calls the setter, which may check the value as a property does, or else sets the field. */
    void assign(Object target, String name, Object value) throws ReflectiveOperationException {
        boolean isOfClass = target instanceof Scope;
        Object object = isOfClass ? null : calls.receiver(target, name);
        Class<?> type = isOfClass ? ((Scope) target).type : object.getClass();
        String setter = "set_" + name;
        if (!Members.methods(type, setter).isEmpty()) {
            calls.method(target, setter, new Object[] {value});
            return;
        }
        Field field = Members.field(type, name);
        if (field == null) {
            throw Mismatch.noSuchField(type, name);
        }
        // The grader takes this for the AttributeError of a property that can only be read.
        if (isReadOnly(field)) {
            String declared = field.getName();
            String capitalised = Character.toUpperCase(declared.charAt(0)) + declared.substring(1);
            throw Mismatch.noSuchMethod(type, "set" + capitalised);
        }
        boolean lacksObject = isOfClass && !Members.isStatic(field);
        if (lacksObject || !Fit.canHold(field, value)) {
            throw Mismatch.unusable(field);
        }
        Conversion.store(value, field, object, program);
    }

    private static boolean isReadOnly(Field field) {
        int modifiers = field.getModifiers();
        return Modifier.isFinal(modifiers) || Modifier.isPrivate(modifiers);
    }
}
