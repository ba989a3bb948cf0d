package gabarito_adapter;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The student's classes. None is initialised until a step uses it. */
final class Program {
    /** The build writes this file: a class's name on each line, the main class first. */
    private static final String LIST = "gabarito_adapter/classes.txt";

    /** The classes that have been built from a record or a tuple of the session. */
    final Set<Class<?>> builtFromData = new HashSet<>();

    private final List<String> names = new ArrayList<>();
    private final Map<Class<?>, Object> instances = new HashMap<>();

    private Program() {}

    static Program load() throws IOException {
        Program program = new Program();
        Reader list = new InputStreamReader(new FileInputStream(list()), StandardCharsets.UTF_8);
        try (BufferedReader lines = new BufferedReader(list)) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                program.names.add(line);
            }
        }
        return program;
    }

    /** Searches the class path by hand, since a class loader would first open every module. */
    private static File list() throws FileNotFoundException {
        for (String folder : System.getProperty("java.class.path").split(File.pathSeparator)) {
            File list = new File(folder, LIST);
            if (list.exists()) {
                return list;
            }
        }
        throw new FileNotFoundException(LIST);
    }

    Class<?> mainClass() throws ClassNotFoundException {
        return names.isEmpty() ? null : load(names.get(0));
    }

    List<Class<?>> classes() throws ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        for (String name : names) {
            classes.add(load(name));
        }
        return classes;
    }

    /** Finds a class by the end of its name: `Item` or `Cart.Item`. Or null. */
    Class<?> find(String wanted) throws ClassNotFoundException {
        String nested = null;
        for (String name : names) {
            if (!("." + name.replace('$', '.')).endsWith("." + wanted)) {
                continue;
            }
            // A helper's private `Node` must not hide a `Node` that stands on its own.
            if (name.indexOf('$') < 0) {
                return load(name);
            }
            if (nested == null) {
                nested = name;
            }
        }
        return nested == null ? null : load(nested);
    }

    private static Class<?> load(String name) throws ClassNotFoundException {
        return Class.forName(name, false, Program.class.getClassLoader());
    }

    /** Whether `instanceOf` can make an object of this class. */
    static boolean canMake(Class<?> type) {
        return plainConstructor(type) != null;
    }

    /**
     * Returns the one object on which a class's instance methods are called as functions, and to
     * which the objects of its inner classes belong.
     */
    Object instanceOf(Class<?> type) throws ReflectiveOperationException {
        if (!instances.containsKey(type)) {
            Constructor<?> constructor = plainConstructor(type);
            constructor.setAccessible(true);
            instances.put(type, constructor.newInstance());
        }
        return instances.get(type);
    }

    private static Constructor<?> plainConstructor(Class<?> type) {
        if (Modifier.isAbstract(type.getModifiers())) {
            return null;
        }
        for (Constructor<?> constructor : type.getDeclaredConstructors()) {
            if (constructor.getParameterCount() == 0) {
                return constructor;
            }
        }
        return null;
    }
}
