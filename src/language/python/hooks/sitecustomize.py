"""The hook that Python runs as it starts, before the student's file. Read from `start`, below.

It makes a run repeatable, by seeding `random` and, if asked, changing the clocks. It also loads the
other files of this folder that the grader names in GABARITO_MODULES:

    values, student, trees   what every adapter needs
    ahead                    compiles once for many runs
    notebook                 what IPython would give a notebook
    program                  the adapter that runs the file as a program
    loading, calls           the adapter that calls the file's functions
    inspection               runs either adapter again, with scene, pitfalls and crashes, to explain a failure

Those find this module as `sys.modules["gabarito"]`, and each other as its attributes. `fork_server`,
`semaphores` and `windows` are loaded only when they are needed.

Only modules that Python has already loaded, or that are built in, may be imported in this folder:
any other would hide a student's file of the same name. That is why annotations are in quotes, and
why `_ast`, `_io` and `_signal` take the place of their usual modules.
"""

import _signal  # type: ignore[import-not-found]
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

# The descriptors that the request comes on, and that our replies go to.
REQUEST = 3
CHANNEL = 4
HERE = os.path.dirname(__file__)
STANDARD_LIBRARY = os.path.dirname(os.__file__)
MAX_64_BITS = (1 << 64) - 1
# A made-up date is in the three years that follow November 2023.
FIRST_MADE_UP_DATE = 1.7e9
MADE_UP_SPAN_SECONDS = 10**8

# What the grader asks of this run. `request.rs` lists the keys.
request: "dict[str, Any]" = {}
# What has `setitimer`, with its timers and their signals.
timers: "Any" = _signal


class Run:
    """What differs from one run to the next."""

    seed = 0
    # The seconds that the program asked to sleep, and did not.
    slept = 0.0
    # Under a judge the date is made up, so that seeding from it is both varied and repeatable.
    date = 0.0
    # What followed the request, for `ahead`.
    attachment = b""
    # The package that the student's file is in, for its relative imports.
    package: "str | None" = None
    # The script's globals, in a forked run that has imported nothing new. They are kept for
    # `fork_server.leave_early`.
    script: "dict[str, Any] | None" = None


def load(name: str) -> "Any":
    """Loads one of our own modules without leaving it where a student's import would find it."""
    path = f"{HERE}/{name}.py"
    module = type(sys)(name)
    module.__file__ = path
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
    return module


def read_request(descriptor: int) -> "Any":
    """Reads the grader's request, which is a Python literal on one line."""
    with open(descriptor, "rb", buffering=0) as file:
        line, _, Run.attachment = file.read().partition(b"\n")
    return eval(line, {"__builtins__": {}})


class AfterImport:
    """An import finder that adjusts a standard module when, and only if, the program imports it."""

    changes: "dict[str, Callable[[Any], None]]" = {}

    @classmethod
    def find_spec(cls, name: str, path: "Any" = None, target: "Any" = None) -> "Any":
        # A new module may have work to do at exit, so a forked run can no longer leave early.
        Run.script = None
        change = cls.changes.pop(name, None)
        if change is None:
            return None
        for finder in sys.meta_path:
            spec = None if finder is cls else finder.find_spec(name, path)
            if spec:
                # A student's own file of that name is left alone.
                if (spec.origin or "").startswith(STANDARD_LIBRARY):
                    change_once_loaded(spec.loader, change)
                return spec
        return None


def change_once_loaded(loader: "Any", change: "Callable[[Any], None]") -> None:
    real_exec_module = loader.exec_module

    def exec_module(module: "Any") -> None:
        real_exec_module(module)
        change(module)

    loader.exec_module = exec_module


def draw() -> int:
    """Draws 64 bits from the run's seed, by SplitMix64, in place of the system's entropy."""
    Run.seed = (Run.seed + 0x9E3779B97F4A7C15) & MAX_64_BITS
    mixed = Run.seed
    mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & MAX_64_BITS
    mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & MAX_64_BITS
    return mixed ^ (mixed >> 31)


def seed_random(random: "Any") -> None:
    """Makes `random` take a draw where it would ask the system. A student's seed is kept."""
    real_seed = random.Random.seed

    def seed(self: "Any", a: "Any" = None, version: int = 2) -> None:
        real_seed(self, draw() if a is None else a, version)

    def urandom(size: int) -> bytes:
        return b"".join(draw().to_bytes(8, "little") for _ in range(size // 8 + 1))[:size]

    random.Random.seed = seed
    random._urandom = urandom
    # The module's own function is a method that was bound before the change.
    random.seed = random._inst.seed
    random.seed()


def make_sleep_free() -> None:
    """Makes `time.sleep` return at once, and the clocks jump ahead as if it had waited."""
    real_sleep = time.sleep

    def sleep(seconds: float) -> None:
        # The standard library sleeps to wait for real events, and a bad argument gets Python's own
        # error.
        if sys._getframe(1).f_code.co_filename.startswith(STANDARD_LIBRARY) or not seconds >= 0:
            return real_sleep(seconds)
        Run.slept += seconds
        return real_sleep(0)

    vars(time)["sleep"] = sleep
    replace_clock("monotonic", time.monotonic)
    replace_clock("perf_counter", time.perf_counter)
    replace_clock("time", time.time)


def replace_clock(name: str, source: "Callable[[], float]") -> None:
    """Makes a clock of `time`, and its `_ns` twin, show `source()` plus the time slept."""
    setattr(time, name, lambda: source() + Run.slept)
    setattr(time, name + "_ns", lambda: int((source() + Run.slept) * 1e9))


def make_up_the_date() -> None:
    real_gmtime = time.gmtime

    def calendar_time(seconds: "float | None" = None) -> "time.struct_time":
        return real_gmtime(next_made_up_date() if seconds is None else seconds)

    replace_clock("time", next_made_up_date)
    # A run's time zone is UTC, so the two are the same.
    vars(time).update(localtime=calendar_time, gmtime=calendar_time)
    AfterImport.changes["datetime"] = make_datetime_follow_time


def next_made_up_date() -> float:
    """Moves the made-up date on by one to two seconds, and returns it."""
    Run.date += 1.0 + draw() / MAX_64_BITS
    return Run.date


def make_datetime_follow_time(module: "Any") -> None:
    """Makes `datetime.now` ask `time.time`, by a subclass: the real class cannot be changed."""

    def now(cls: "Any", tz: "Any" = None) -> "Any":
        return cls.fromtimestamp(time.time(), tz)

    # `pickle` looks a class up again by its module's name.
    members = {"now": classmethod(now), "__module__": "datetime"}
    module.datetime = type("datetime", (module.datetime,), members)


def mend_multiprocessing(module: "Any") -> None:
    load("semaphores").install(module)


def adapt_to_the_system() -> None:
    global timers
    if os.name == "nt":
        windows = load("windows")
        windows.write_line_feeds()
        windows.hide_the_users_locale()
        AfterImport.changes["getpass"] = windows.read_passwords_from_stdin
        timers = windows.Timers()
    else:
        AfterImport.changes["multiprocessing"] = mend_multiprocessing


def run_machines_sitecustomize() -> None:
    """Takes our folder off the path, and runs the machine's own sitecustomize, if it has one."""
    sys.path.remove(HERE)
    sys.path_importer_cache.pop(HERE, None)
    ours = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError:
        sys.modules["sitecustomize"] = ours


def make_repeatable(options: str) -> None:
    if "free-sleep" in options:
        make_sleep_free()
    if "made-up-date" in options:
        make_up_the_date()
    if "random" in sys.modules:
        seed_random(sys.modules["random"])
    else:
        AfterImport.changes["random"] = seed_random


def begin_run(import_folders: "list[str]") -> None:
    """Sets up all that depends on the case. A forked run does only this."""
    request.update(read_request(REQUEST))
    sys.argv[1:] = request["args"]
    sys.modules["__main__"].__package__ = Run.package
    for folder in import_folders:
        sys.path.append(os.path.abspath(folder))
    Run.seed = request["seed"]
    Run.date = FIRST_MADE_UP_DATE + request["seed"] % MADE_UP_SPAN_SECONDS
    if "random" in sys.modules:
        sys.modules["random"].seed()
    if "numpy.random" in sys.modules:
        # It seeded itself in the fork server. This takes the draws that importing it now would.
        numpy_random = sys.modules["numpy.random"]
        numpy_random.set_state(numpy_random.RandomState().get_state())


def start() -> None:
    sys.modules["gabarito"] = sys.modules[__name__]
    run_machines_sitecustomize()
    sys.meta_path.insert(0, AfterImport)
    adapt_to_the_system()
    # Our variables are taken away, so that a Python that the student starts stops here.
    options = os.environ.pop("GABARITO_PYTHON", None)
    if options is None:
        return
    make_repeatable(options)
    for name in os.environ.pop("GABARITO_MODULES", "").split():
        # The last one stays as `adapter`, whose `main` is what adapter.py calls.
        globals()[name] = globals()["adapter"] = load(name)
    import_folders = os.environ.pop("GABARITO_SEARCH", "").splitlines()
    Run.package = os.environ.pop("GABARITO_PACKAGE", None)
    preload = os.environ.pop("GABARITO_PRELOAD", None)
    if preload is not None:
        # This returns once for each run, each time in a new process.
        load("fork_server").serve(preload.split())
    begin_run(import_folders)


try:
    start()
except Exception as error:
    # Python would shrug and run the script anyway, and our failure would pass for the student's.
    message = f"the Python hook failed: {error!r}"
    os.write(CHANNEL, f"('fault', {message!a})\n".encode())
    os._exit(1)
