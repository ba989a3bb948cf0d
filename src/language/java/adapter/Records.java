package gabarito_adapter;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Builds an object of the student's class from a record, `Point(x=1, y=2)`, or from a tuple.
 *
 * <p>A tuple is the arguments of a constructor. A record's values go to the constructor that takes
 * most of them, and any that are left go to setters or into fields. What a constructor did with a
 * value is never overwritten, since that may be what is being tested.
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
        left = inOrderOfFields(record.fields, type);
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
        return Overload.best(Members.constructors(type), arguments).call(null, arguments, program);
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

    /** Orders names as the class declares them, if all are its fields. */
    private static List<String> inOrderOfFields(List<String> names, Class<?> type) {
        List<String> ordered = new ArrayList<>();
        for (Field field : Members.fields(type)) {
            for (String name : names) {
                if (field.equals(Members.field(type, name))) {
                    ordered.add(name);
                }
            }
        }
        return ordered.size() == names.size() ? ordered : new ArrayList<>(names);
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
        if (parameter == null) {
            return match == Match.IN_ORDER;
        }
        if (Members.means(name, parameter)) {
            return true;
        }
        boolean isOfAnotherField =
                Members.field(type, name) != null && Members.field(type, parameter) != null;
        if (match == Match.SAME_NAME || isOfAnotherField) {
            return false;
        }
        return match == Match.IN_ORDER || areAlike(name, parameter);
    }

    private static boolean areAlike(String name, String parameter) {
        String one = name.replace("_", "").toLowerCase(Locale.ROOT);
        String other = parameter.replace("_", "").toLowerCase(Locale.ROOT);
        return one.startsWith(other) || other.startsWith(one) || other.endsWith(one);
    }

    private boolean works() {
        for (String name : left) {
            if (setter(name) == null && !Fit.canHold(Members.field(type, name), valueOf(name))) {
                return false;
            }
        }
        return taken.length + left.size() == record.items.size();
    }

    private Overload setter(String name) {
        return Overload.best(Members.methods(type, "set_" + name), new Object[] {valueOf(name)});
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
        Object object = constructor.call(null, arguments(), program);
        for (String name : left) {
            Overload setter = setter(name);
            if (setter != null) {
                setter.call(object, new Object[] {valueOf(name)}, program);
            } else {
                Conversion.store(valueOf(name), Members.field(type, name), object, program);
            }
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
