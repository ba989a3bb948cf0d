"""The adapter that runs the student's file as the main program, when the case needs more than that.

The file may be a notebook, or have stand-ins or watched functions, which `student` puts in place.
The case may have code to run after it.
It runs in the very module that Python made for adapter.py, so it is a real __main__, and an error
is shown as Python would show it, without our frames.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

MAX_READS = 200
# Our frames under the student's: the adapter's script, and `main` below.
OUR_FRAMES = 2


def main() -> None:
    student = hook.student.Student(vars(sys.modules["__main__"]))
    # Tracebacks and `inspect` may ask the loader for the source, and it still names adapter.py.
    student.names["__loader__"].path = student.path
    hook.student.Frames.lend(OUR_FRAMES)
    if hook.request["dialogue"]:
        record_reads()
    try:
        codes, _ = hook.ahead.students_file(student, lambda: (compile_all(student), None))
        for code in codes:
            student.runnable(code)()
        if hook.request["call_main"] and "main" in student.defined and "main" not in student.called:
            student.defined["main"]()
        if hook.request["code"]:
            exec(compile(hook.request["code"], hook.HERE + "/case", "exec"), student.names)
    except Exception as error:
        hook.values.drop_our_frames(error)
        sys.excepthook(type(error), error, error.__traceback__)
        sys.exit(1)


def compile_all(student: "Any") -> "list[Any]":
    """Compiles the file, or each cell. A syntax error in any of them means that none runs."""
    codes = []
    flags = 0
    for tree in hook.trees.parse(student):
        if isinstance(tree, SyntaxError):
            raise tree
        code = hook.trees.compiled(tree, student.path, flags)
        codes.append(code)
        flags = code.co_flags
    return codes


def record_reads() -> None:
    """Tells the grader how much had been printed each time a line was read.

    A program can notice this, so it is done only in a second run, to draw a failure's dialogue.
    """
    stdout: Any = sys.stdout
    raw_stdout = stdout.buffer.raw
    real_write = raw_stdout.write
    real_readline = sys.stdin.readline
    bytes_printed = 0
    reads = 0

    def counting_write(data: bytes) -> int:
        nonlocal bytes_printed
        written: int = real_write(data)
        bytes_printed += written
        return written

    def reporting_readline(size: int = -1) -> str:
        nonlocal reads
        sys.stdout.flush()
        line = real_readline(size)
        if line.endswith("\n") and reads < MAX_READS:
            reads += 1
            hook.values.send("'read'", str(bytes_printed))
        return line

    raw_stdout.write = counting_write
    vars(sys.stdin)["readline"] = reporting_readline
