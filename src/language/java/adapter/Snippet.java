package gabarito_adapter;

import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;

/** Runs a case's code, which was compiled as a method of the program's first class. */
public final class Snippet {
    /** The name that snippet.rs gives to that method. */
    static final String METHOD = "gabarito$code";

    private Snippet() {}

    public static void main(String[] arguments) {
        Ending.prepare();
        try {
            Program program = Program.load();
            Class<?> holder = program.mainClass();
            Method code = holder.getDeclaredMethod(METHOD);
            code.setAccessible(true);
            code.invoke(Members.isStatic(code) ? null : program.instanceOf(holder));
        } catch (InvocationTargetException wrapper) {
            Ending.crash(wrapper.getCause());
        } catch (Throwable error) {
            Ending.crash(error);
        }
        Ending.finish();
    }
}
