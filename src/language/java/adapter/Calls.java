package gabarito_adapter;

import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/**
 * Finds what a call means, and makes it. Each call puts the objects that it passed in place of its
 * arguments.
 */
final class Calls {
    private final Program program;
    private final Changes changes;

    Calls(Program program, Changes changes) {
        this.program = program;
        this.changes = changes;
    }

    /** Whether the student has a method that can be called by this name alone. */
    boolean defines(String name) throws ClassNotFoundException {
        for (Class<?> type : program.classes()) {
            for (Method method : functionsOf(type, name)) {
                // An instance method `len()` belongs to its objects, and cannot be `len(x)`.
                if (method.getParameterCount() > 0) {
                    return true;
                }
            }
        }
        return false;
    }

    /** Answers `name(...)`: a constructor, or a method of any of the student's classes. */
    Object function(String name, Object[] arguments) throws ReflectiveOperationException {
        Class<?> namesake = program.find(name);
        if (namesake != null && Character.isUpperCase(name.charAt(0))) {
            // `void Account(int n)` is a constructor gone wrong, but a static one is a function.
            if (onlyStatic(functionsOf(namesake, name)).isEmpty()) {
                return construct(namesake, arguments);
            }
        }
        Class<?> main = program.mainClass();
        Overload own = main == null ? null : Overload.best(functionsOf(main, name), arguments);
        if (own != null) {
            return invokeOn(main, own, arguments);
        }
        List<Method> candidates = new ArrayList<>();
        for (Class<?> type : program.classes()) {
            candidates.addAll(functionsOf(type, name));
        }
        Overload best = Overload.best(onlyStatic(candidates), arguments);
        if (best == null) {
            best = Overload.best(candidates, arguments);
        }
        if (best != null) {
            return invokeOn(makerOf(best), best, arguments);
        }
        if (name.equals("main") && arguments.length == 0 && !candidates.isEmpty()) {
            return function(name, new Object[] {new String[0]});
        }
        // A main class is named after its file, which may be named after the missing function.
        if (candidates.isEmpty() && namesake != null && namesake != main) {
            return construct(namesake, arguments);
        }
        Object built = defines(name) ? null : LibraryValues.build(name, arguments);
        if (built == null) {
            throw noSuchFunction(name);
        }
        return built;
    }

    /** Answers `Class.name(...)`. */
    private Object ofClass(Class<?> type, String name, Object[] arguments)
            throws ReflectiveOperationException {
        Class<?> inner = program.find(Types.nameOf(type) + "." + name);
        if (inner != null) {
            return construct(inner, arguments);
        }
        Overload best = Overload.best(functionsOf(type, name), arguments);
        if (best == null) {
            throw Mismatch.noSuchMethod(type, name);
        }
        return invokeOn(type, best, arguments);
    }

    /** Answers `receiver.name(...)`. */
    Object method(Object value, String name, Object[] arguments)
            throws ReflectiveOperationException {
        if (value instanceof Scope) {
            return ofClass(((Scope) value).type, name, arguments);
        }
        Object receiver = receiver(value, name);
        Overload best = Overload.best(Members.methods(receiver.getClass(), name), arguments);
        if (best == null) {
            throw Mismatch.noSuchMethod(receiver.getClass(), name);
        }
        if (!Types.isStudents(best.target.getDeclaringClass())) {
            for (int i = 0; i < arguments.length; i++) {
                // `counts.get('a')` has to ask for a Character if that is what the keys are.
                if (Types.raw(best.typeAt(i)) == Object.class) {
                    arguments[i] = Scalars.like(arguments[i], Containers.model(receiver, i));
                }
            }
        }
        return invoke(best, receiver, arguments);
    }

    /** Returns the Java object whose `member` is asked for. */
    Object receiver(Object value, String member) throws ReflectiveOperationException {
        Object current = Group.current(value);
        if (current == null) {
            String message = "cannot use \"" + member + "\" of a value that is null";
            throw Exceptions.raised(new NullPointerException(message));
        }
        if (current instanceof Group && Fit.cost(current, Object.class) == Fit.NEVER) {
            String className = ((Group) current).className;
            throw Mismatch.missing(className == null ? member : className, names());
        }
        return Conversion.convert(value, Object.class, program);
    }

    /** Lists the names of the student's classes and methods. */
    List<String> names() throws ClassNotFoundException {
        List<String> names = new ArrayList<>();
        for (Class<?> type : program.classes()) {
            names.addAll(Members.methodNames(type));
            // A main class in lower case is only named after its file.
            String name = Types.nameOf(type);
            if (type != program.mainClass() || Character.isUpperCase(name.charAt(0))) {
                names.add(name);
            }
        }
        return names;
    }

    private Object construct(Class<?> type, Object[] arguments)
            throws ReflectiveOperationException {
        Overload best = Overload.best(Members.constructors(type), arguments);
        if (best == null) {
            throw Mismatch.noSuchConstructor(type);
        }
        return invoke(best, null, arguments);
    }

    private Object invokeOn(Class<?> type, Overload method, Object[] arguments)
            throws ReflectiveOperationException {
        return invoke(method, method.isStatic() ? null : program.instanceOf(type), arguments);
    }

    private Object invoke(Overload overload, Object receiver, Object[] arguments)
            throws ReflectiveOperationException {
        overload.convert(arguments, program);
        List<String> before = changes.snapshot(arguments);
        Object result = overload.invoke(receiver, arguments, program);
        changes.report(before, arguments);
        return result;
    }

    /** Returns a class to call a method on: the one that declares it, or else one that inherits. */
    private Class<?> makerOf(Overload method) throws ClassNotFoundException {
        Class<?> owner = method.target.getDeclaringClass();
        if (method.isStatic() || Program.canMake(owner)) {
            return owner;
        }
        for (Class<?> type : program.classes()) {
            if (functionsOf(type, method.target.getName()).contains(method.target)) {
                return type;
            }
        }
        return owner;
    }

    /** Lists the student's methods of a class that need no object from the session. */
    private static List<Method> functionsOf(Class<?> type, String name) {
        List<Method> functions = new ArrayList<>();
        for (Method method : Members.methods(type, name)) {
            boolean isCallable = Members.isStatic(method) || Program.canMake(type);
            if (isCallable && Types.isStudents(method.getDeclaringClass())) {
                functions.add(method);
            }
        }
        return functions;
    }

    private static List<Method> onlyStatic(List<Method> methods) {
        List<Method> found = new ArrayList<>();
        for (Method method : methods) {
            if (Members.isStatic(method)) {
                found.add(method);
            }
        }
        return found;
    }

    private Mismatch noSuchFunction(String name) throws ClassNotFoundException {
        List<Method> namesakes = new ArrayList<>();
        for (Class<?> type : program.classes()) {
            for (Method method : Members.methods(type, name)) {
                if (Types.isStudents(method.getDeclaringClass())) {
                    namesakes.add(method);
                }
            }
        }
        if (namesakes.isEmpty()) {
            return Mismatch.missing(name, names());
        }
        return Mismatch.unusable(name, Overload.signatures(namesakes));
    }
}
