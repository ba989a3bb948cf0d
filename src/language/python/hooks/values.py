"""What an adapter tells the grader: values in Python notation, and errors without our own frames.

Each message is one line on the channel, a tuple that starts with its kind: `('value', [1, 2],)`.
"""

import _io
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

MAX_DEPTH = 48
# Python can be set to refuse an integer of many digits, and by default it refuses 4,300.
MAX_BITS_IN_ONE_PIECE = 4000
MAX_TRACEBACK_CHARACTERS = 8000
# The text of a failure is made by Python's own hook, even if the student has replaced it.
show_exception = sys.__excepthook__


def send(*fields: str) -> None:
    """Sends a message. Each field is already in Python notation, so the kind is quoted twice."""
    unsent = f"({', '.join(fields)},)\n".encode("utf-8", "replace")
    while unsent:
        written = os.write(hook.CHANNEL, unsent)
        unsent = unsent[written:]


def encode(value: "Any", enclosing: "tuple[int, ...]" = ()) -> str:
    """Writes a value by its real type, so that no __repr__ or __eq__ can pass for an answer.

    `enclosing` has the ids of the collections that this value is in. One that holds itself, or is
    nested too deeply, is shown by its class alone, as any other object is.
    """
    kind = type(value)
    if kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
        return encode(value.item())
    if value is None or kind is bool:
        return repr(value)
    if issubclass(kind, int):
        return digits(value)
    if issubclass(kind, float):
        return float.__repr__(value)
    if issubclass(kind, str):
        return str.__repr__(value)
    if id(value) in enclosing or len(enclosing) >= MAX_DEPTH:
        return by_class_alone(kind)
    enclosing += (id(value),)
    if issubclass(kind, dict):
        pairs = (f"{encode(key, enclosing)}: {encode(item, enclosing)}" for key, item in value.items())
        return "{" + ", ".join(pairs) + "}"
    if issubclass(kind, (list, tuple, set, frozenset)):
        return in_brackets(kind, [encode(item, enclosing) for item in value])
    return by_class_alone(kind)


def digits(number: int) -> str:
    """Writes an integer in decimal, in two halves if Python might refuse it as too long."""
    if number.bit_length() < MAX_BITS_IN_ONE_PIECE:
        return int.__repr__(number)
    if number < 0:
        return "-" + digits(-number)
    # A bit is about 3/10 of a digit.
    half = number.bit_length() * 3 // 20
    high, low = divmod(number, 10**half)
    return digits(high) + digits(low).zfill(half)


def in_brackets(kind: type, items: "list[str]") -> str:
    if issubclass(kind, list):
        return "[" + ", ".join(items) + "]"
    if issubclass(kind, tuple):
        # A comma follows every item, since a tuple of one needs it.
        return "(" + "".join(item + ", " for item in items) + ")"
    if not items:
        return "set()"
    return "{" + ", ".join(sorted(items)) + "}"


def by_class_alone(kind: type) -> str:
    name = kind.__name__ if kind.__name__.isidentifier() else "unnamed"
    return f"<{name} object>"


def describe(error: BaseException) -> str:
    """Returns the end of the error's traceback, with files named from the student's folder."""
    real_stderr = sys.stderr
    sys.stderr = _io.StringIO()
    try:
        drop_our_frames(error)
        show_exception(type(error), error, error.__traceback__)
        text = sys.stderr.getvalue().replace(sys.path[0] + "/", "")
        return text[-MAX_TRACEBACK_CHARACTERS:]
    finally:
        sys.stderr = real_stderr


def drop_our_frames(error: BaseException) -> None:
    """Takes our own frames out of the error's traceback, which is a linked list of them."""
    kept = []
    entry = error.__traceback__
    while entry:
        if not entry.tb_frame.f_code.co_filename.startswith(hook.HERE):
            kept.append(entry)
        entry = entry.tb_next
    first = None
    for entry in reversed(kept):
        entry.tb_next = first
        first = entry
    error.with_traceback(first)
