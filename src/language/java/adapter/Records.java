package gabarito_adapter;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Builds an object of the student's class from a record, `Point(x=1, y=2)`, or from a tuple.
 *
 * <p>A tuple is the arguments of a constructor. A record's values go to the constructor that takes
 * most of them, and any that are left are put into the fields of their names. What a constructor
 * did with a value is never overwritten, since that may be what is being tested.
 */
final class Records {
    /** How a value finds its parameter. Each way is tried for all before the next is. */
    private enum Match {
        SAME_NAME,
        /** As `w` and `newWidth` are like `width`. */
        LIKE_NAME,
        IN_ORDER,
    }

    private final Group record;
    private final Class<?> type;
    private final Overload constructor;

    /** For each parameter, the name of the value that it takes. */
    private final String[] taken;

    /** The names of the values that no parameter takes. */
    private final List<String> left;

    private Records(Group record, Constructor<?> candidate) {
        this.record = record;
        type = candidate.getDeclaringClass();
        constructor = new Overload(candidate, false);
        taken = new String[constructor.parameterCount()];
        left = new ArrayList<>(record.fields);
        for (Match match : Match.values()) {
            for (int i = 0; i < taken.length; i++) {
                if (taken[i] == null) {
                    taken[i] = take(match, i);
                }
            }
        }
    }

    static boolean canBuild(Group group, Class<?> type) {
        if (group.kind == Group.Kind.TUPLE) {
            return Overload.best(Members.constructors(type), group.items.toArray()) != null;
        }
        return group.kind == Group.Kind.RECORD && bestPlan(group, type) != null;
    }

    static Object build(Group group, Class<?> type, Program program)
            throws ReflectiveOperationException {
        program.builtFromData.add(type);
        if (group.kind == Group.Kind.RECORD) {
            return bestPlan(group, type).carryOut(program);
        }
        Object[] arguments = group.items.toArray();
        Overload constructor = Overload.best(Members.constructors(type), arguments);
        constructor.convert(arguments, program);
        return constructor.invoke(null, arguments, program);
    }

    /** Says why a record cannot be built as the class of its name. */
    static Mismatch mismatch(Group record, Class<?> type) {
        for (String name : record.fields) {
            if (Members.field(type, name) == null) {
                return Mismatch.noSuchField(type, name);
            }
        }
        return Mismatch.noSuchConstructor(type);
    }

    private static Records bestPlan(Group record, Class<?> type) {
        Records best = null;
        for (Constructor<?> constructor : Members.constructors(type)) {
            Records plan = new Records(record, constructor);
            if (plan.works() && (best == null || plan.beats(best))) {
                best = plan;
            }
        }
        return best;
    }

    /** Takes the first value that is left for a parameter, and returns its name. Or null. */
    private String take(Match match, int parameter) {
        for (String name : left) {
            boolean fits = Fit.cost(valueOf(name), constructor.typeAt(parameter)) != Fit.NEVER;
            if (fits && isMatch(match, name, constructor.nameAt(parameter))) {
                left.remove(name);
                return name;
            }
        }
        return null;
    }

    private boolean isMatch(Match match, String name, String parameter) {
        if (match == Match.SAME_NAME) {
            return Members.means(name, parameter);
        }
        // A parameter that is named after another field is meant for that one.
        if (parameter != null && Members.field(type, parameter) != null) {
            return match == Match.IN_ORDER && Members.field(type, name) == null;
        }
        return match == Match.IN_ORDER || parameter != null && areAlike(name, parameter);
    }

    private static boolean areAlike(String name, String parameter) {
        String one = name.replace("_", "").toLowerCase(Locale.ROOT);
        String other = parameter.replace("_", "").toLowerCase(Locale.ROOT);
        return one.startsWith(other) || other.startsWith(one) || other.endsWith(one);
    }

    private boolean works() {
        for (String name : left) {
            Field field = Members.field(type, name);
            if (field == null || Modifier.isFinal(field.getModifiers())) {
                return false;
            }
            if (Fit.cost(valueOf(name), field.getGenericType()) == Fit.NEVER) {
                return false;
            }
        }
        return taken.length + left.size() == record.items.size();
    }

    private boolean beats(Records other) {
        if (taken.length != other.taken.length) {
            return taken.length > other.taken.length;
        }
        int cost = constructor.cost(arguments());
        int otherCost = other.constructor.cost(other.arguments());
        return cost == otherCost ? constructor.beats(other.constructor) : cost < otherCost;
    }

    private Object carryOut(Program program) throws ReflectiveOperationException {
        Object[] arguments = arguments();
        constructor.convert(arguments, program);
        Object object = constructor.invoke(null, arguments, program);
        for (String name : left) {
            Field field = Members.field(type, name);
            field.set(object, Conversion.convert(valueOf(name), field.getGenericType(), program));
        }
        return object;
    }

    private Object[] arguments() {
        Object[] arguments = new Object[taken.length];
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = valueOf(taken[i]);
        }
        return arguments;
    }

    private Object valueOf(String name) {
        return record.items.get(record.fields.indexOf(name));
    }
}
