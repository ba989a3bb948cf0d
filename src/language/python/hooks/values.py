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
# How many items of an iterator are compared. It may have no end.
MAX_ITERATED = 1000
SCALARS = {type(None), bool, int, float, str}
# Python can be set to refuse an integer of many digits, and by default it refuses 4,300.
MAX_BITS_IN_ONE_PIECE = 4000
MAX_TRACEBACK_CHARACTERS = 8000
# The text of a failure is made by Python's own hook, even if the student has replaced it.
show_exception = sys.__excepthook__
# The functions to tell of each error that is about to be shown. An inspection adds one.
error_listeners: "list[Any]" = []


def send(*fields: str) -> None:
    """Sends a message. Each field is already in Python notation, so the kind is quoted twice."""
    unsent = f"({', '.join(fields)},)\n".encode("utf-8", "replace")
    while unsent:
        written = os.write(hook.CHANNEL, unsent)
        unsent = unsent[written:]


def encode(value: "Any") -> str:
    """Writes a value that the program may go on using, so it runs none of the program's code."""
    return Encoder([], [], reads_iterators=False).encode(value)


class Encoder:
    """Writes a value by its real type, so that no __repr__ or __eq__ can pass for an answer.

    `fields` are shown of any object that has them. The classes of `unread` are not looked into.
    """

    def __init__(self, fields: "list[str]", unread: "list[str]", reads_iterators: bool) -> None:
        self.fields = fields
        self.unread = unread
        self.reads_iterators = reads_iterators
        # The ids of the values that the current one is inside of.
        self.enclosing: set[int] = set()

    def encode(self, value: "Any", depth: int = 0) -> str:
        """A value that holds itself, or is nested too deeply, is shown by its class alone."""
        kind = type(value)
        if kind in SCALARS:
            return scalar(value)
        if kind.__module__ == "numpy" and getattr(value, "ndim", None) == 0:
            return self.encode(value.item(), depth + 1) if depth < MAX_DEPTH else by_class_alone(kind)
        if hook.contents.is_a(value, "enum", "Enum"):
            return member(value)
        if issubclass(kind, (int, float, str)):
            return scalar(value)
        if id(value) in self.enclosing or depth >= MAX_DEPTH:
            return by_class_alone(kind)
        self.enclosing.add(id(value))
        try:
            return self.compound(value, depth + 1)
        finally:
            self.enclosing.remove(id(value))

    def compound(self, value: "Any", depth: int) -> str:
        kind = type(value)
        if issubclass(kind, dict):
            pairs = (f"{self.encode(key, depth)}: {self.encode(item, depth)}" for key, item in value.items())
            return "{" + ", ".join(pairs) + "}"
        if issubclass(kind, tuple) and hook.contents.field_names(value):
            fields = dict(zip(hook.contents.field_names(value), value))
            return f"<namedtuple {self.call(name_of(kind), fields, depth + 1)}>"
        if issubclass(kind, (list, tuple, set, frozenset)):
            return in_brackets(kind, [self.encode(item, depth) for item in value])
        if kind.__name__ in self.unread:
            return by_class_alone(kind)
        content = self.content(value, depth + 1)
        if content:
            return f"<either {content}, {by_class_alone(kind)}>"
        fields = hook.contents.read_fields(value, hook.contents.field_names(value) + self.fields)
        return self.call(name_of(kind), fields, depth) if fields else by_class_alone(kind)

    def content(self, value: "Any", depth: int) -> str:
        """Writes an iterator, or a value of Python's libraries. Anything else gives no text."""
        if isinstance(value, bytes):
            return bytes.__repr__(value)
        if hook.contents.is_absent(value):
            return "None"
        call = hook.contents.call_that_builds(value)
        if call:
            return self.call(call[0], call[1], depth)
        if self.reads_iterators and hook.contents.is_iterator(value) and not self.is_record(value):
            items = hook.contents.first_items(value, MAX_ITERATED + 1)
            written = [self.encode(item, depth + 1) for item in items[:MAX_ITERATED]]
            more = ["..."] if len(items) > MAX_ITERATED else []
            return f"iter([{', '.join(written + more)}])"
        return ""

    def is_record(self, value: "Any") -> bool:
        return any(hasattr(value, field) for field in self.fields)

    def call(self, name: str, arguments: "list[Any] | dict[str, Any]", depth: int) -> str:
        if isinstance(arguments, dict):
            written = [f"{keyword}={self.encode(item, depth)}" for keyword, item in arguments.items()]
        else:
            written = [self.encode(item, depth) for item in arguments]
        return f"{name}({', '.join(written)})"


def scalar(value: "Any") -> str:
    if value is None or type(value) is bool:
        return repr(value)
    if isinstance(value, int):
        return digits(value)
    if isinstance(value, float):
        return float.__repr__(value)
    return str.__repr__(value)


def member(value: "Any") -> str:
    """Writes a member of an enum. One that is also a number or a string passes for that too."""
    kind = type(value)
    # Flags that are combined have no name of their own.
    has_name = str(value.name).isidentifier()
    written = f"{name_of(kind)}.{value.name}" if has_name else f"{name_of(kind)}({encode(value.value)})"
    other_reading = scalar(value) if issubclass(kind, (int, float, str)) else by_class_alone(kind)
    return f"<either {written}, {other_reading}>"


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
    return f"<{name_of(kind)} object>"


def name_of(kind: type) -> str:
    return kind.__name__ if kind.__name__.isidentifier() else "unnamed"


def describe(error: BaseException) -> str:
    """Returns the end of the error's traceback, with files named from the student's folder."""
    real_stderr = sys.stderr
    sys.stderr = _io.StringIO()
    try:
        drop_our_frames(error)
        show_exception(type(error), error, error.__traceback__)
        text = sys.stderr.getvalue().replace(sys.path[0] + os.sep, "")
        return text[-MAX_TRACEBACK_CHARACTERS:]
    finally:
        sys.stderr = real_stderr


def drop_our_frames(error: BaseException) -> None:
    """Takes our own frames out of the error's traceback, which is a linked list of them."""
    for listener in error_listeners:
        listener(error)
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
