"""Runs as Python starts, before the student's file: sets up one run, or forks one for each.

Only modules that Python has already loaded, or that are built in, may be imported here: any
other would hide a student's file of the same name.
"""

import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from importlib.machinery import ModuleSpec
    from typing import Any

REQUEST, CHANNEL, CONTROL = 3, 4, 5
HERE = os.path.dirname(__file__)
LIBRARY = os.path.dirname(os.__file__)
MASK = (1 << 64) - 1
PLAIN_TYPES = {dict, list, set, tuple, type(len), type(os), type(os.makedirs)}

request: "dict[str, Any]" = {}


class Run:
    """What differs from one run to the next."""

    seed = 0
    slept = 0.0
    # Under a judge the date is made up, so that seeding from it is both varied and repeatable.
    date = 0.0
    package: "str | None" = None
    # The script's globals, in a forked run that has imported nothing new.
    script: "dict[str, Any] | None" = None


def draw() -> int:
    """SplitMix64: stands in for the system's entropy."""
    Run.seed = mixed = (Run.seed + 0x9E3779B97F4A7C15) & MASK
    mixed = ((mixed ^ (mixed >> 30)) * 0xBF58476D1CE4E5B9) & MASK
    mixed = ((mixed ^ (mixed >> 27)) * 0x94D049BB133111EB) & MASK
    return mixed ^ (mixed >> 31)


def load(name: str) -> "Any":
    """Loads one of our own modules without leaving it where a student's import would find it."""
    module = type(sys)(name)
    module.__file__ = path = f"{HERE}/{name}.py"
    with open(path, "rb") as file:
        exec(compile(file.read(), path, "exec"), vars(module))
    return module


def seed_random(random: "Any") -> None:
    real = random.Random.seed

    def seed(self: "Any", a: "Any" = None, version: int = 2) -> None:
        real(self, draw() if a is None else a, version)

    def urandom(size: int) -> bytes:
        return b"".join(draw().to_bytes(8, "little") for _ in range(size // 8 + 1))[:size]

    random.Random.seed = seed
    random._urandom = urandom
    random.seed = random._inst.seed
    random.seed()


def shift_datetime(module: "Any") -> None:
    def now(cls: "Any", tz: "Any" = None) -> "Any":
        return cls.fromtimestamp(time.time(), tz)

    module.datetime = type("datetime", (module.datetime,), {"now": classmethod(now)})


class AfterImport:
    """Adjusts a standard module when, and only if, the program imports it."""

    changes: "dict[str, Callable[[Any], None]]" = {}  # noqa: RUF012

    @classmethod
    def find_spec(cls, name: str, path: "Any" = None, target: "Any" = None) -> "ModuleSpec | None":
        Run.script = None
        change = cls.changes.pop(name, None)
        if change is None:
            return None
        specs = (finder.find_spec(name, path) for finder in sys.meta_path if finder is not cls)
        spec: Any = next(filter(None, specs), None)
        if spec and (spec.origin or "").startswith(LIBRARY):
            run = spec.loader.exec_module

            def exec_module(module: "Any") -> None:
                run(module)
                change(module)

            spec.loader.exec_module = exec_module
        return spec  # type: ignore[no-any-return]


def bend_time(free_sleep: bool, made_up_date: bool) -> None:
    real_sleep, calendar = time.sleep, time.gmtime

    def sleep(seconds: float) -> None:
        # The standard library sleeps to wait for real events.
        if sys._getframe(1).f_code.co_filename.startswith(LIBRARY) or not seconds >= 0:
            return real_sleep(seconds)
        Run.slept += seconds
        return real_sleep(0)

    def date() -> float:
        Run.date += 1.0 + draw() / MASK
        return Run.date

    def bend(name: str, real: "Callable[[], float]") -> None:
        setattr(time, name, lambda: real() + Run.slept)
        setattr(time, name + "_ns", lambda: int((real() + Run.slept) * 1e9))

    if free_sleep:
        vars(time)["sleep"] = sleep
        bend("monotonic", time.monotonic)
        bend("perf_counter", time.perf_counter)
    if free_sleep or made_up_date:
        bend("time", date if made_up_date else time.time)
    if made_up_date:
        vars(time)["localtime"] = vars(time)["gmtime"] = lambda at=None: calendar(date() if at is None else at)
        AfterImport.changes["datetime"] = shift_datetime


def chain() -> None:
    """Runs the sitecustomize that this one hides."""
    sys.path.remove(HERE)
    sys.path_importer_cache.pop(HERE, None)
    ours = sys.modules.pop("sitecustomize")
    try:
        __import__("sitecustomize")
    except ImportError:
        sys.modules["sitecustomize"] = ours


def has_finalisers(made: "list[Any]") -> bool:
    kinds = set(map(type, made))
    if any(hasattr(kind, "__del__") for kind in kinds - PLAIN_TYPES):
        return True
    reference = sys.modules["_weakref"].ref
    callbacks = [item.__callback__ for item in made if type(item) is reference] if reference in kinds else []
    return any(callback and type(callback) is not type(len) for callback in callbacks)


def leave_early() -> None:
    """Skips Python's teardown, which takes half of a forked run, when nothing could show that it did."""
    # Python takes __file__ away only when the script did not call exit.
    has_ended = Run.script is not None and "__file__" not in Run.script
    Run.script = None
    if not has_ended or "last_value" in vars(sys) or has_finalisers(sys.modules["gc"].get_objects()):
        return
    streams: Any = (sys.stdout, sys.stderr)
    if streams == (sys.__stdout__, sys.__stderr__):
        try:
            for stream in streams:
                stream.flush()
        except (OSError, ValueError):
            return
        os._exit(0)


def read_request(descriptor: int) -> "dict[str, Any]":
    with open(descriptor, "rb", buffering=0) as file:
        return eval(file.read(), {"__builtins__": {}})  # type: ignore[no-any-return]


def rehearse() -> None:
    """What Python and the C library set up on first use is then set up once, not in every child."""
    reader, writer = os.pipe()
    os.write(writer, b"{'text': ['a'], 'count': 12345678901234567890, 'seconds': 1.5, 'flag': True}")
    os.close(writer)
    read_request(reader)
    # Python would try the script as a zip and as a folder, and then note just this.
    sys.path_importer_cache[os.path.join(os.getcwd(), sys.argv[0])] = None


def serve(preload: "list[str]") -> None:
    """Returns in each child, where Python then runs the script as if it had just started."""
    import _weakref  # noqa: F401
    import atexit
    import gc

    # The first to be registered is the last to run.
    can_leave = not atexit._ncallbacks()
    if can_leave:
        atexit.register(leave_early)
    for name in preload:
        __import__(name)
    rehearse()
    # A frozen heap is not copied by the collector, nor walked at exit.
    gc.collect()
    gc.freeze()
    while os.read(CONTROL, 1):
        child = os.fork()
        if child == 0:
            os.close(CONTROL)
            # A frozen __main__ would never be collected, and unclosed files would lose their data.
            fresh = type(sys)("__main__")
            vars(fresh).update(vars(sys.modules["__main__"]))
            if "__annotations__" in vars(fresh):
                fresh.__annotations__ = {}
            sys.modules["__main__"] = fresh
            Run.script = vars(fresh) if can_leave else None
            return
        _, status, usage = os.wait4(child, 0)
        os.write(CONTROL, b"%d %f %d" % (status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    os._exit(0)


def start() -> None:
    sys.modules["gabarito"] = sys.modules[__name__]
    chain()
    sys.meta_path.insert(0, AfterImport)
    AfterImport.changes["multiprocessing"] = lambda module: load("semaphores").install(module)
    # The variable is taken away, so that a Python that the student starts is left as it is.
    options = os.environ.pop("GABARITO_PYTHON", None)
    if options is None:
        return
    AfterImport.changes["random"] = seed_random
    bend_time("free-sleep" in options, "made-up-date" in options)
    if "random" in sys.modules:
        AfterImport.changes.pop("random")(sys.modules["random"])
    for name in os.environ.pop("GABARITO_MODULES", "").split():
        # The last is the one that the adapter's script starts.
        globals()[name] = globals()["adapter"] = load(name)
    search = os.environ.pop("GABARITO_SEARCH", "").splitlines()
    Run.package = os.environ.pop("GABARITO_PACKAGE", None)
    preload = os.environ.pop("GABARITO_PRELOAD", None)
    if preload is not None:
        serve(preload.split())
    request.update(read_request(REQUEST))
    sys.argv[1:] = request["args"]
    sys.modules["__main__"].__package__ = Run.package
    for folder in search:
        sys.path.append(os.path.abspath(folder))
    Run.seed = request["seed"]
    Run.date = 1.7e9 + request["seed"] % 10**8
    if "random" in sys.modules:
        sys.modules["random"].seed()


try:
    start()
except Exception as error:
    # Python would shrug and run the script anyway, and our failure would pass for the student's.
    os.write(CHANNEL, f"('fault', {ascii(f'the Python hook failed: {error!r}')})\n".encode())
    os._exit(1)
