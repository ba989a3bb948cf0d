"""The adapter that runs one test of a teacher's pytest or unittest file, by the real framework.

With no test named, it runs them all and lists those that were not skipped. It sends one of these:

    tests     the names of the tests
    passed
    failed    the framework's message
    errored   the class of an exception that is no failed assertion, and its traceback
    skipped
    absent    the framework that is not installed, and how to install it
"""

import builtins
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
        text = without_outside_frames(text.replace(os.getcwd() + os.sep, ""))
        text = text[-hook.values.MAX_TRACEBACK_CHARACTERS :]
        if issubclass(kind, AssertionError) or kind.__name__ == "Failed":
            self.problems.append(["failed", text])
        else:
            self.problems.append(["errored", kind.__name__, text])

    def add_failed_import(self, error: BaseException) -> None:
        # Both frameworks have imported this already.
        import traceback

        self.add_problem(type(error), "".join(traceback.format_exception(type(error), error, error.__traceback__)))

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


class StudentImporter:
    """Loads the student's file for its definitions, as calls do, when the suite's top imports it.

    An import inside a test is left to Python, since that test may be about what the script does.
    """

    def __init__(self) -> None:
        self.program = hook.loading.read(hook.request["source"])
        self.real_input = input
        self.is_active = True

    def find_spec(self, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        is_mocked = input is not self.real_input
        # The file is there under each name that the exercise accepts.
        if not self.is_active or is_mocked or path or hook.loading.read(name + ".py") != self.program:
            return None
        return sys.modules["importlib.util"].spec_from_file_location(name, os.path.abspath(name + ".py"), loader=self)

    def create_module(self, spec: "Any") -> None:
        """Leaves that to Python."""

    def exec_module(self, module: "Any") -> None:
        hook.request["source"] = module.__name__ + ".py"
        names = vars(module)
        names["__builtins__"] = vars(builtins)
        student = hook.student.Student(names)
        loader = hook.loading.Loader(student)
        loader.compile()
        loader.load()
        # In `mean = mean([7, 8])`, the variable has taken the name of what the suite imports.
        for name, function in student.defined.items():
            if not callable(names.get(name, function)):
                names[name] = function

    def install(self) -> None:
        """Call this once the framework is imported, so that no file of the student's can pass for it."""
        __import__("importlib.util")
        sys.path[0] = os.getcwd()
        sys.meta_path.insert(0, self)
        if hook.request["cells"]:
            vars(builtins).update(hook.notebook.built_ins({}))


def main() -> None:
    importer = StudentImporter()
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
    run(file_name, test, results, importer)
    if test:
        results.send_verdict(test)
    else:
        results.send_list()
    # A thread or an exit handler of the student's cannot change the result now.
    os._exit(0)


def run_with_unittest(file_name: str, test: str, results: Results, importer: StudentImporter) -> None:
    import unittest

    importer.install()
    try:
        module = __import__(file_name[: -len(".py")])
    except Exception as error:
        results.add_failed_import(error)
        return
    importer.is_active = False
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


def run_with_pytest(file_name: str, test: str, results: Results, importer: StudentImporter) -> None:
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    try:
        pytest = __import__("pytest")
    except ImportError:
        send("'absent'", "'pytest'", encode("it for the grading Python (python3 -m pip install pytest)"))
        os._exit(0)
    importer.install()
    pytest.main([*PYTEST_OPTIONS, file_name], plugins=[Listener(test, results, importer)])


class Listener:
    """A pytest plugin that keeps only the wanted test, and notes what happens to it."""

    def __init__(self, test: str, results: Results, importer: StudentImporter) -> None:
        self.test = test
        self.results = results
        self.importer = importer

    def pytest_collection_modifyitems(self, items: "list[Any]") -> None:
        self.importer.is_active = False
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
        self.results.add_failed_import(error.__cause__ or error)


def name_of(item: "Any") -> str:
    return str(item.nodeid.partition("::")[2])


def without_outside_frames(text: str) -> str:
    """Drops a traceback's frames in the framework and in libraries, whose paths are still absolute."""
    kept = []
    is_outside = False
    for line in text.splitlines(keepends=True):
        # A frame's source is indented under the line that names its file.
        if not line.startswith("    "):
            is_outside = line.startswith(('  File "/', '  File "<'))
        if not is_outside:
            kept.append(line)
    return "".join(kept)
