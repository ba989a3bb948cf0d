"""The adapter that runs one test of a teacher's pytest or unittest file, by the real framework.

With no test named, it runs them all and lists those that were not skipped. It sends one of these:

    tests     the names of the tests
    passed
    failed    the framework's message
    errored   the class of an exception that is no failed assertion, and its traceback
    skipped
    absent    the framework that is not installed, and how to install it
"""

import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]
send = hook.values.send
encode = hook.values.encode

STDOUT = 1
# No configuration but ours is read, and no installed plugin.
PYTEST_OPTIONS = ["-c", os.devnull, "--rootdir=.", "--confcutdir=.", "-p", "no:cacheprovider"]
PYTEST_OPTIONS += ["--capture=sys", "--tb=short", "--color=no", "-q"]


class Results:
    """What became of the tests that ran."""

    def __init__(self) -> None:
        self.ran: list[str] = []
        self.skipped: set[str] = set()
        # The fields of a reply for each thing that went wrong.
        self.problems: list[list[str]] = []

    def add_problem(self, kind: type, text: str) -> None:
        text = text.replace(os.getcwd() + "/", "")[-hook.values.MAX_TRACEBACK_CHARACTERS :]
        if issubclass(kind, AssertionError) or kind.__name__ == "Failed":
            self.problems.append(["failed", text])
        else:
            self.problems.append(["errored", kind.__name__, text])

    def send_list(self) -> None:
        if self.problems and not self.ran:
            send(*map(encode, self.problems[0]))
        else:
            send("'tests'", encode([name for name in self.ran if name not in self.skipped]))

    def send_verdict(self, test: str) -> None:
        """Sends nothing for a test that never ran, which the grader does not take for a pass."""
        if self.problems:
            send(*map(encode, self.problems[0]))
        elif self.skipped:
            send("'skipped'")
        elif test in self.ran:
            send("'passed'")


def main() -> None:
    folder, file_name = os.path.split(os.path.abspath(hook.request["suite"]))
    test = hook.request["test"]
    os.chdir(folder)
    # What the tests and the framework print is no part of the result.
    os.dup2(os.open(os.devnull, os.O_WRONLY), STDOUT)
    with open(file_name, encoding="utf-8") as file:
        text = file.read()
    is_plain_unittest = "TestCase" in text and "pytest" not in text
    run = run_with_unittest if is_plain_unittest else run_with_pytest
    results = Results()
    run(file_name, test, results)
    if test:
        results.send_verdict(test)
    else:
        results.send_list()
    # A thread or an exit handler of the student's cannot change the result now.
    os._exit(0)


def run_with_unittest(file_name: str, test: str, results: Results) -> None:
    import unittest

    # Only now, so that no file of the student's can stand in for the framework.
    sys.path[0] = os.getcwd()
    try:
        module = __import__(file_name[: -len(".py")])
    except Exception as error:
        results.add_problem(type(error), hook.values.describe(error))
        return
    for case in each_test(unittest.defaultTestLoader.loadTestsFromModule(module)):
        name = case.id().partition(".")[2]
        if test in ("", name):
            outcome = unittest.TestResult()
            # Only a suite runs `setUpClass`.
            unittest.TestSuite([case]).run(outcome)
            add_outcome(name, outcome, results)


def each_test(suite: "Any") -> "list[Any]":
    if not hasattr(suite, "__iter__"):
        return [suite]
    return [test for part in suite for test in each_test(part)]


def add_outcome(name: str, outcome: "Any", results: Results) -> None:
    results.ran.append(name)
    if outcome.skipped or outcome.expectedFailures:
        results.skipped.add(name)
    for _, text in outcome.failures:
        results.add_problem(AssertionError, text)
    for _, text in outcome.errors:
        # The framework keeps only the text, whose first line that is not indented names the class.
        lines = [line for line in text.splitlines()[1:] if line[:1].isalpha()]
        class_name = lines[0].partition(":")[0] if lines else "Exception"
        results.add_problem(type(class_name, (), {}), text)


def run_with_pytest(file_name: str, test: str, results: Results) -> None:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        pytest = __import__("pytest")
    except ImportError:
        send("'absent'", "'pytest'", encode("it for the grading Python (python3 -m pip install pytest)"))
        os._exit(0)
    sys.path[0] = os.getcwd()
    pytest.main([*PYTEST_OPTIONS, file_name], plugins=[Listener(test, results)])


class Listener:
    """A pytest plugin that keeps only the wanted test, and notes what happens to it."""

    def __init__(self, test: str, results: Results) -> None:
        self.test = test
        self.results = results

    def pytest_collection_modifyitems(self, items: "list[Any]") -> None:
        items[:] = [item for item in items if self.test in ("", name_of(item))]

    def pytest_runtest_logreport(self, report: "Any") -> None:
        if report.when == "call" and name_of(report) not in self.results.ran:
            self.results.ran.append(name_of(report))
        if report.skipped:
            self.results.skipped.add(name_of(report))
        if report.failed:
            self.results.problems.append(["failed", report.longreprtext])

    def pytest_exception_interact(self, call: "Any", report: "Any") -> None:
        """Comes after the report of a failure, and knows its exception."""
        error = call.excinfo.value
        if report.when != "collect":
            self.results.problems.pop()
            self.results.add_problem(type(error), report.longreprtext)
            return
        error = error.__cause__ or error
        lines = report.longreprtext.splitlines()
        self.results.add_problem(type(error), "\n".join(line for line in lines if is_about_the_program(line)))


def name_of(item: "Any") -> str:
    return str(item.nodeid.partition("::")[2])


def is_about_the_program(line: str) -> bool:
    """Keeps the error of a failed import, and the places in this folder, without pytest's own."""
    return line.startswith("E ") or line.partition(":")[0] in os.listdir()
