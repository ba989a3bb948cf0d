package gabarito_suite;

import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.manipulation.Filter;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs a JUnit 4 class. The arguments are its name, and the test to run or an empty text. */
public final class JUnit4 extends RunListener {
    private final Results results;
    private boolean wasSkipped;

    private JUnit4(Results results) {
        this.results = results;
    }

    public static void main(String[] arguments) throws Exception {
        Results results = new Results(arguments[1]);
        Request request = Request.aClass(Class.forName(arguments[0], false, JUnit4.class.getClassLoader()));
        if (!results.wanted.isEmpty()) {
            request = request.filterWith(new Only(results.wanted));
        }
        JUnitCore core = new JUnitCore();
        core.addListener(new JUnit4(results));
        core.run(request);
        results.finish();
    }

    @Override
    public void testStarted(Description test) {
        wasSkipped = false;
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        wasSkipped = true;
        results.skipped();
    }

    @Override
    public void testFailure(Failure failure) {
        results.failed(failure.getException());
    }

    @Override
    public void testFinished(Description test) {
        if (!wasSkipped) {
            results.ran(test.getMethodName(), selectorOf(test));
        }
    }

    private static String selectorOf(Description test) {
        return test.getDisplayName().replaceAll("\\s", " ");
    }

    private static final class Only extends Filter {
        private final String selector;

        Only(String selector) {
            this.selector = selector;
        }

        @Override
        public boolean shouldRun(Description description) {
            return selectorOf(description).equals(selector)
                    || description.getChildren().stream().anyMatch(this::shouldRun);
        }

        @Override
        public String describe() {
            return selector;
        }
    }
}
