"""Keeps a Python waiting just before it would run the script, and forks it once for each run.

The worker writes one byte on the control socket to ask for a run. The child returns from `serve`
into the hook, and Python goes on to the script as if it had just started. The parent waits for the
child, and tells the worker how it ended. No code of the student's ever runs in the parent.
"""

import _weakref
import atexit
import gc
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

STDERR = 2
CONTROL = 5
BuiltInFunction: type = type(len)
# The commonest types in a run, none of which has a __del__.
PLAIN_TYPES = {dict, list, set, tuple, BuiltInFunction, type(os), type(os.makedirs)}


def serve(preload: "list[str]") -> None:
    """Forks once for each run, and returns only in a child. Exits when the socket closes."""
    # The first to be registered is the last to run, and only the last may skip the rest.
    can_leave_early = not atexit._ncallbacks()
    if can_leave_early:
        atexit.register(leave_early)
    warnings = import_all(preload)
    rehearse()
    # A frozen heap is not copied by the collector, nor walked at exit.
    gc.collect()
    gc.freeze()
    while os.read(CONTROL, 1):
        child = os.fork()
        if child == 0:
            os.close(CONTROL)
            if warnings:
                os.write(STDERR, warnings)
            script = renew_main()
            hook.Run.script = script if can_leave_early else None
            return
        _, status, usage = os.wait4(child, 0)
        os.write(CONTROL, b"%d %f %d" % (status, usage.ru_utime + usage.ru_stime, usage.ru_maxrss))
    os._exit(0)


def import_all(names: "list[str]") -> bytes:
    """Imports the modules, and returns what they wrote to stderr, which belongs to every run."""
    real_stderr = os.dup(STDERR)
    reader, writer = os.pipe()
    # Nothing reads the pipe yet. If it fills up, the import fails, and each run starts afresh.
    os.set_blocking(writer, False)
    os.dup2(writer, STDERR)
    os.close(writer)
    for name in names:
        __import__(name)
    os.dup2(real_stderr, STDERR)
    os.close(real_stderr)
    # A module may have kept a copy of the other end.
    os.set_blocking(reader, False)
    with open(reader, "rb", buffering=0) as pipe:
        return pipe.read() or b""


def rehearse() -> None:
    """Does once what Python and the C library set up on first use, so that no child has to."""
    reader, writer = os.pipe()
    os.write(writer, b"{'text': ['a'], 'count': 12345678901234567890, 'seconds': 1.5, 'flag': True}")
    os.close(writer)
    hook.read_request(reader)
    # Python would try the script as a zip and as a folder, and then note just this.
    sys.path_importer_cache[os.path.join(os.getcwd(), sys.argv[0])] = None


def renew_main() -> "dict[str, Any]":
    """Replaces __main__ with a copy, and returns its globals.

    The server's own is frozen. It would never be collected, so a file that the script left open
    would lose its data.
    """
    fresh = type(sys)("__main__")
    names = vars(fresh)
    names.update(vars(sys.modules["__main__"]))
    if "__annotations__" in names:
        fresh.__annotations__ = {}
    sys.modules["__main__"] = fresh
    return names


def leave_early() -> None:
    """Skips Python's teardown, half of a forked run's time, when nothing could tell."""
    # Python takes __file__ away only when the script did not call exit, so the status would be 0.
    has_reached_its_end = hook.Run.script is not None and "__file__" not in hook.Run.script
    # Otherwise our reference would keep the script's objects alive through the teardown.
    hook.Run.script = None
    has_crashed = "last_value" in vars(sys)
    # Frozen objects are not listed, so these are only the ones that this run made.
    if not has_reached_its_end or has_crashed or has_finalisers(gc.get_objects()):
        return
    if (sys.stdout, sys.stderr) != (sys.__stdout__, sys.__stderr__):
        return
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    except (OSError, ValueError):
        return
    os._exit(0)


def has_finalisers(objects: "list[Any]") -> bool:
    """Whether freeing these could run code: a __del__, as a file has, or a weakref callback."""
    kinds = set(map(type, objects))
    if any(hasattr(kind, "__del__") for kind in kinds - PLAIN_TYPES):
        return True
    weak_reference = _weakref.ref
    if weak_reference not in kinds:
        return False
    callbacks: list[Any] = [item.__callback__ for item in objects if type(item) is weak_reference]
    return any(callback and type(callback) is not BuiltInFunction for callback in callbacks)
