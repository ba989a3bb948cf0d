package gabarito_adapter;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A method or a constructor, as one way to take the arguments of a call. */
final class Overload {
    /** As in Java, any overload that takes the arguments one by one comes before varargs. */
    private static final int COST_OF_VARARGS = 10_000;

    final Executable target;
    private final Type[] parameters;

    /** Whether the last arguments go into an array, for a varargs parameter. */
    private final boolean gathers;

    Overload(Executable target, boolean gathers) {
        this.target = target;
        this.gathers = gathers;
        // The generic types may or may not have the enclosing object, so count from the end.
        Type[] types = target.getGenericParameterTypes();
        int count = target.getParameterCount() - (takesOuter() ? 1 : 0);
        parameters = Arrays.copyOfRange(types, types.length - count, types.length);
    }

    /** Chooses the overload that fits the arguments best. It gives null if none fits. */
    static Overload best(List<? extends Executable> candidates, Object[] arguments) {
        Overload best = null;
        int leastCost = Fit.NEVER;
        for (Executable candidate : candidates) {
            Overload overload = new Overload(candidate, false);
            int cost = overload.cost(arguments);
            if (cost == Fit.NEVER && candidate.isVarArgs()) {
                overload = new Overload(candidate, true);
                cost = overload.cost(arguments);
            }
            if (cost < leastCost || best != null && cost == leastCost && overload.beats(best)) {
                best = overload;
                leastCost = cost;
            }
        }
        return best;
    }

    static List<String> signatures(List<? extends Executable> candidates) {
        List<String> signatures = new ArrayList<>();
        for (Executable candidate : candidates) {
            signatures.add(new Overload(candidate, false).signature());
        }
        return signatures;
    }

    int parameterCount() {
        return parameters.length;
    }

    /** Returns the type that the argument at `index` has to get. */
    Type typeAt(int index) {
        int last = parameters.length - 1;
        return gathers && index >= last ? Types.part(parameters[last], 0) : parameters[index];
    }

    /** Returns a parameter's name, or null if it was compiled without. */
    String nameAt(int index) {
        Parameter parameter = target.getParameters()[takesOuter() ? index + 1 : index];
        return parameter.isNamePresent() ? parameter.getName() : null;
    }

    int cost(Object[] arguments) {
        int extra = arguments.length - parameters.length;
        if (gathers ? extra < -1 : extra != 0) {
            return Fit.NEVER;
        }
        int cost = gathers ? COST_OF_VARARGS : 0;
        for (int i = 0; i < arguments.length; i++) {
            cost = Fit.sum(cost, Fit.cost(arguments[i], typeAt(i)));
        }
        return cost;
    }

    /** Breaks a tie: by the narrower types, or else by text, since reflection keeps no order. */
    boolean beats(Overload other) {
        boolean isNarrower = isAsNarrowAs(other);
        if (isNarrower != other.isAsNarrowAs(this)) {
            return isNarrower;
        }
        return target.toString().compareTo(other.target.toString()) < 0;
    }

    private boolean isAsNarrowAs(Overload other) {
        for (int i = 0; i < Math.min(parameters.length, other.parameters.length); i++) {
            if (!Types.raw(other.parameters[i]).isAssignableFrom(Types.raw(parameters[i]))) {
                return false;
            }
        }
        return true;
    }

    Object call(Object receiver, Object[] arguments, Program program)
            throws ReflectiveOperationException {
        convert(arguments, program);
        return invoke(receiver, arguments, program);
    }

    /** Puts in place of each argument the object that is to be passed for it. */
    void convert(Object[] arguments, Program program) throws ReflectiveOperationException {
        for (int i = 0; i < arguments.length; i++) {
            arguments[i] = Conversion.convert(arguments[i], typeAt(i), program);
        }
    }

    /** Calls with converted arguments. Only an instance method needs a receiver. */
    Object invoke(Object receiver, Object[] arguments, Program program)
            throws ReflectiveOperationException {
        List<Object> passed = gathered(arguments);
        if (target instanceof Method) {
            return ((Method) target).invoke(receiver, passed.toArray());
        }
        if (takesOuter()) {
            passed.add(0, program.instanceOf(target.getDeclaringClass().getEnclosingClass()));
        }
        return ((Constructor<?>) target).newInstance(passed.toArray());
    }

    private List<Object> gathered(Object[] arguments) {
        if (!gathers) {
            return new ArrayList<>(Arrays.asList(arguments));
        }
        int last = parameters.length - 1;
        Object rest = Array.newInstance(Types.raw(typeAt(last)), arguments.length - last);
        for (int i = last; i < arguments.length; i++) {
            Array.set(rest, i - last, arguments[i]);
        }
        List<Object> passed = new ArrayList<>(Arrays.asList(arguments).subList(0, last));
        passed.add(rest);
        return passed;
    }

    private boolean takesOuter() {
        return target instanceof Constructor && Types.isInner(target.getDeclaringClass());
    }

    boolean isStatic() {
        return Members.isStatic(target);
    }

    private String signature() {
        List<String> spelt = new ArrayList<>();
        for (int i = 0; i < parameters.length; i++) {
            String type = Types.spelling(parameters[i]);
            if (target.isVarArgs() && i == parameters.length - 1) {
                type = Types.spelling(Types.part(parameters[i], 0)) + "...";
            }
            spelt.add(nameAt(i) == null ? type : type + " " + nameAt(i));
        }
        String list = "(" + String.join(", ", spelt) + ")";
        if (target instanceof Constructor) {
            return Types.nameOf(target.getDeclaringClass()) + list;
        }
        String result = Types.spelling(((Method) target).getGenericReturnType());
        return (isStatic() ? "static " : "") + result + " " + target.getName() + list;
    }
}
