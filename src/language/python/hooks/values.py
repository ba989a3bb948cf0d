"""What the adapter tells the grader: values in Python notation, and errors without our own frames."""

import _io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

MAX_DEPTH = 48
# The text of a failure is made by Python's own hook, even if the student has replaced it.
show_exception = sys.__excepthook__


def send(*fields: str) -> None:
    data = f"({', '.join(fields)},)\n".encode("utf-8", "replace")
    while data:
        data = data[os.write(hook.CHANNEL, data) :]


def digits(number: int) -> str:
    """Python refuses to print very long integers in one piece."""
    if number.bit_length() < 4000:
        return int.__repr__(number)
    if number < 0:
        return "-" + digits(-number)
    half = number.bit_length() * 3 // 20
    high, low = divmod(number, 10**half)
    return digits(high) + digits(low).zfill(half)


def encode(value: "Any", path: "tuple[int, ...]" = ()) -> str:
    """Goes by the real type, so that no __repr__ or __eq__ can pass for an answer."""
    kind = type(value)
    if kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return encode(value.item())
    if value is None or kind is bool:
        return repr(value)
    if issubclass(kind, int):
        return digits(value)
    for plain in (float, str):
        if issubclass(kind, plain):
            return plain.__repr__(value)
    if id(value) not in path and len(path) < MAX_DEPTH:
        path += (id(value),)
        if issubclass(kind, dict):
            pairs = (f"{encode(key, path)}: {encode(item, path)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        if issubclass(kind, (list, tuple, set, frozenset)):
            items = [encode(item, path) for item in value]
            if issubclass(kind, list):
                return f"[{', '.join(items)}]"
            if issubclass(kind, tuple):
                return f"({''.join(item + ', ' for item in items)})"
            return "{" + ", ".join(sorted(items)) + "}" if items else "set()"
    return f"<{kind.__name__ if kind.__name__.isidentifier() else 'unnamed'} object>"


def without_our_frames(error: BaseException) -> BaseException:
    frames = []
    trace = error.__traceback__
    while trace:
        if not trace.tb_frame.f_code.co_filename.startswith(hook.HERE):
            frames.append(trace)
        trace = trace.tb_next
    trace = None
    for frame in reversed(frames):
        frame.tb_next, trace = trace, frame
    return error.with_traceback(trace)


def describe(error: BaseException) -> str:
    real, sys.stderr = sys.stderr, _io.StringIO()
    try:
        show_exception(type(error), without_our_frames(error), error.__traceback__)
        return sys.stderr.getvalue().replace(sys.path[0] + "/", "")[-8000:]
    finally:
        sys.stderr = real
