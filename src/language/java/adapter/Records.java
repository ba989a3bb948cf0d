package gabarito_adapter;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.List;

/**
 * Builds an object of the student's class from a record, `Point(x=1, y=2)`, or from a tuple.
 *
 * <p>A tuple is the arguments of a constructor. A record's values go to the constructor's
 * parameters of the same names, and any that are left are put straight into the fields.
 */
final class Records {
    private final Group record;
    private final Type generic;
    private final Class<?> type;
    private final Overload constructor;

    /** The position in the record of the value for each parameter. */
    private final List<Integer> passed = new ArrayList<>();

    /** The record's fields that no parameter is named after. */
    private final List<String> unnamed;

    private Records(Group record, Type generic, Constructor<?> constructor) {
        this.record = record;
        this.generic = generic;
        this.constructor = new Overload(constructor, generic, false);
        type = Types.raw(generic);
        unnamed = new ArrayList<>(record.fields);
    }

    static boolean canBuild(Group group, Type type) {
        if (group.kind == Group.Kind.TUPLE) {
            return constructorFor(group, type) != null;
        }
        return group.kind == Group.Kind.RECORD && bestPlan(group, type) != null;
    }

    static Object build(Group group, Type type, Program program)
            throws ReflectiveOperationException {
        program.builtFromData.add(Types.raw(type));
        if (group.kind == Group.Kind.RECORD) {
            return bestPlan(group, type).carryOut(program);
        }
        Object[] arguments = group.items.toArray();
        Overload constructor = constructorFor(group, type);
        constructor.convert(arguments, program);
        return constructor.invoke(null, arguments, program);
    }

    /** Says why a record cannot be built as the class of its name. */
    static Mismatch mismatch(Group record, Class<?> type) {
        for (String name : record.fields) {
            if (Members.field(type, name) == null) {
                return Mismatch.missing(record.className + "." + name, Members.fieldNames(type));
            }
        }
        return Mismatch.unusable(record.className, Overload.signatures(Members.constructors(type)));
    }

    private static Overload constructorFor(Group tuple, Type type) {
        return Overload.best(Members.constructors(Types.raw(type)), type, tuple.items.toArray());
    }

    private static Records bestPlan(Group record, Type type) {
        Records best = null;
        for (Constructor<?> constructor : Members.constructors(Types.raw(type))) {
            Records plan = new Records(record, type, constructor);
            boolean works = plan.feedsParameters() && plan.feedsFields();
            if (works && (best == null || plan.beats(best))) {
                best = plan;
            }
        }
        return best;
    }

    private boolean beats(Records other) {
        if (unnamed.size() != other.unnamed.size()) {
            return unnamed.size() < other.unnamed.size();
        }
        if (passed.size() != other.passed.size()) {
            return passed.size() > other.passed.size();
        }
        return constructor.target.toString().compareTo(other.constructor.target.toString()) < 0;
    }

    /** Finds a value for each parameter, and tells whether there is one for all of them. */
    private boolean feedsParameters() {
        for (int i = 0; i < constructor.parameterCount(); i++) {
            unnamed.remove(constructor.nameAt(i));
        }
        for (int i = 0; i < constructor.parameterCount(); i++) {
            int position = record.fields.indexOf(constructor.nameAt(i));
            if (position < 0) {
                position = spareOfClass(Types.raw(constructor.typeAt(i)));
            }
            if (position < 0) {
                return false;
            }
            if (Fit.cost(record.items.get(position), constructor.typeAt(i)) == Fit.NEVER) {
                return false;
            }
            passed.add(position);
        }
        return true;
    }

    /**
     * Finds a value for a parameter that is named unlike any field, as in `Point(int a, int b)`. If
     * it is the wrong one, that is put right when the fields are set.
     */
    private int spareOfClass(Class<?> wanted) {
        for (Field field : Members.fields(type)) {
            int position = record.fields.indexOf(field.getName());
            boolean isSpare = unnamed.contains(field.getName()) && !passed.contains(position);
            if (isSpare && Types.raw(typeOf(field)) == wanted) {
                return position;
            }
        }
        return -1;
    }

    private boolean feedsFields() {
        for (String name : unnamed) {
            Field field = Members.field(type, name);
            if (field == null || Types.isRecord(type) || Modifier.isStatic(field.getModifiers())) {
                return false;
            }
            if (Fit.cost(valueOf(name), typeOf(field)) == Fit.NEVER) {
                return false;
            }
        }
        return true;
    }

    private Object carryOut(Program program) throws ReflectiveOperationException {
        Object[] arguments = new Object[passed.size()];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = record.items.get(passed.get(i));
        }
        constructor.convert(arguments, program);
        Object object = constructor.invoke(null, arguments, program);
        for (String name : unnamed) {
            Field field = Members.field(type, name);
            field.set(object, Conversion.convert(valueOf(name), typeOf(field), program));
        }
        return object;
    }

    private Type typeOf(Field field) {
        return Types.within(generic, field.getGenericType());
    }

    private Object valueOf(String field) {
        return record.items.get(record.fields.indexOf(field));
    }
}
