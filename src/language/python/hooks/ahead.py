"""Compiles the student's file and the teacher's code once, for all the runs that need the same.

Compiling is a third of a short run. So the grader may ask for a run that only compiles, and that
writes the results to a file. It then attaches that file to the requests of this program's real
runs. Each result is kept under all that it was made from, so a wrong one is never taken.
"""

import _imp
import marshal
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # The code objects, and any facts that the adapter needs beside them.
    Compiled = tuple[list[Any], Any]

hook: "Any" = sys.modules["gabarito"]

# `ahead.rs` has the same two.
ONLY_COMPILE = b"?"
RESULTS_FILE = ".compiled"
CodeType = type((lambda: None).__code__)

results: "dict[Any, Compiled]" = {}


def support(source: str) -> "Any":
    """Returns the code of one of the teacher's files."""
    # Under this file name, its frames are left out of tracebacks as ours are.
    path = hook.HERE + "/support"
    codes, _ = found_or_made(source, path, lambda: ([compile(source, path, "exec")], None))
    return codes[0]


def students_file(student: "Any", make: "Callable[[], Compiled]") -> "Compiled":
    """Returns what `make` would. This is the last thing to be compiled, and may end the run."""
    key = (student.source, hook.adapter.__name__, hook.trees.binds_every_function(), *sorted(student.names_to_bind))
    compiled = found_or_made(key, student.path, make)
    if hook.Run.attachment == ONLY_COMPILE:
        write_results()
        os._exit(0)
    return compiled


def found_or_made(key: "Any", path: str, make: "Callable[[], Compiled]") -> "Compiled":
    if not results and hook.Run.attachment not in (b"", ONLY_COMPILE):
        results.update(marshal.loads(hook.Run.attachment))
    if key not in results:
        results[key] = make()
    codes, facts = results[key]
    for code in codes:
        # It may have been compiled in the folder of another worker.
        _imp._fix_co_filename(code, path)  # type: ignore[attr-defined]
    return codes, facts


def write_results() -> None:
    # A set that has been stored may give its items in another order.
    if not any(has_a_set(code) for codes, _ in results.values() for code in codes):
        with open(RESULTS_FILE, "wb") as file:
            marshal.dump(results, file)


def has_a_set(constant: "Any") -> bool:
    if isinstance(constant, CodeType):
        return has_a_set(constant.co_consts)
    if isinstance(constant, tuple):
        return any(map(has_a_set, constant))
    return isinstance(constant, frozenset)
