package gabarito_suite;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectUniqueId;

import org.junit.platform.engine.DiscoverySelector;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Runs a JUnit 5 class. The arguments are its name, and the test to run or an empty text. */
public final class JUnit5 implements TestExecutionListener {
    private final Results results;

    private JUnit5(Results results) {
        this.results = results;
    }

    public static void main(String[] arguments) throws Exception {
        Results results = new Results(arguments[1]);
        DiscoverySelector selector =
                results.wanted.isEmpty() ? selectClass(arguments[0]) : selectUniqueId(results.wanted);
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request();
        LauncherFactory.create().execute(request.selectors(selector).build(), new JUnit5(results));
        results.finish();
    }

    @Override
    public void executionSkipped(TestIdentifier test, String reason) {
        results.skipped();
    }

    @Override
    public void executionFinished(TestIdentifier test, TestExecutionResult result) {
        if (result.getStatus() == TestExecutionResult.Status.ABORTED) {
            results.skipped();
            return;
        }
        result.getThrowable().ifPresent(results::failed);
        if (test.isTest()) {
            // It is `total()`, or `total(int)[2]` for one of several runs.
            String name = test.getLegacyReportingName().replaceAll("\\(.*\\)", "");
            results.ran(name, test.getUniqueId());
        }
    }
}
