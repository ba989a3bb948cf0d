"""What is inside the values of Python's libraries: a Fraction, a date, an array, a DataFrame.

Each is described as the call that would build it, and `values` writes that call. No library is
imported here: if the program has a Fraction, then `fractions` is already loaded.
"""

import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

    # A name, and its arguments: in order in a list, or by keyword in a dict.
    Call = tuple[str, list[Any] | dict[str, Any]]

VIEWS: "dict[Any, str]" = {
    type({}.keys()): "dict_keys",
    type({}.values()): "dict_values",
    type({}.items()): "dict_items",
}


def is_a(value: "Any", module: str, name: str) -> bool:
    """Whether the value is of this class, which is false while its module is not loaded."""
    kind = getattr(sys.modules.get(module), name, None)
    return isinstance(kind, type) and issubclass(type(value), kind)


def call_that_builds(value: "Any") -> "Call | None":
    for view, name in VIEWS.items():
        if isinstance(value, view):
            return name, [list(value)]
    for module, name, describe in LIBRARY_CLASSES:
        if is_a(value, module, name):
            return describe(value)
    return None


def is_absent(value: "Any") -> bool:
    """Whether this is one of pandas's own marks for a missing value."""
    pandas = sys.modules.get("pandas")
    return any(value is getattr(pandas, mark, None) for mark in ("NA", "NaT"))


def of_range(numbers: range) -> "Call":
    step = [] if numbers.step == 1 else [numbers.step]
    return "range", [numbers.start, numbers.stop, *step]


def clock_of(moment: "Any") -> "list[Any]":
    """Lists a time's parts, without the last ones if they are zero, as Python prints them."""
    parts = [moment.hour, moment.minute, moment.second, moment.microsecond]
    while len(parts) > 2 and parts[-1] == 0:
        parts.pop()
    zone = [moment.strftime("%z")] if moment.utcoffset() is not None else []
    return parts + zone


def of_timedelta(span: "Any") -> "Call":
    return "timedelta", {"days": span.days, "seconds": span.seconds, "microseconds": span.microseconds}


def of_series(series: "Any") -> "Call":
    return "Series", {"index": series.index.tolist(), "data": series.tolist()}


def of_data_frame(table: "Any") -> "Call":
    # Taking the table's `values` would turn the integers into floats, if any column has those.
    rows = [list(row) for row in table.itertuples(index=False, name=None)]
    return "DataFrame", {"columns": table.columns.tolist(), "index": table.index.tolist(), "data": rows}


# A subclass stands before its base, as datetime does before date.
LIBRARY_CLASSES: "list[tuple[str, str, Callable[[Any], Call]]]" = [
    ("builtins", "complex", lambda number: ("complex", [number.real, number.imag])),
    ("builtins", "bytearray", lambda data: ("bytearray", [bytes(data)])),
    ("builtins", "range", of_range),
    ("fractions", "Fraction", lambda number: ("Fraction", [number.numerator, number.denominator])),
    ("decimal", "Decimal", lambda number: ("Decimal", [str(number)])),
    ("datetime", "datetime", lambda day: ("datetime", [day.year, day.month, day.day, *clock_of(day)])),
    ("datetime", "date", lambda day: ("date", [day.year, day.month, day.day])),
    ("datetime", "time", lambda moment: ("time", clock_of(moment))),
    ("datetime", "timedelta", of_timedelta),
    ("collections", "deque", lambda items: ("deque", [list(items)])),
    ("array", "array", lambda items: ("array", [items.tolist()])),
    ("numpy", "ndarray", lambda items: ("array", [items.tolist()])),
    ("pandas", "Series", of_series),
    ("pandas", "DataFrame", of_data_frame),
    ("pandas", "Index", lambda labels: ("Index", [labels.tolist()])),
    ("pandas", "Period", lambda period: ("Period", [str(period)])),
    ("pandas", "Interval", lambda span: ("Interval", [span.left, span.right, span.closed])),
]


def field_names(value: "Any") -> "list[str]":
    """Lists the public fields of a named tuple or a dataclass. Any other object has none."""
    kind = type(value)
    if issubclass(kind, tuple):
        return list(getattr(kind, "_fields", ()))
    if not hasattr(kind, "__dataclass_fields__"):
        return []
    fields = sys.modules["dataclasses"].fields(kind)
    return [field.name for field in fields if field.compare and field.name[0] != "_"]


def read_fields(value: "Any", names: "list[str]") -> "dict[str, Any]":
    """Reads those of the fields that the object has."""
    fields = {}
    for name in names:
        try:
            fields[name] = getattr(value, name)
        except AttributeError:
            continue
    return fields


def is_iterator(value: "Any") -> bool:
    # A file is one too, but reading it is no way to look at it.
    return hasattr(type(value), "__next__") and not is_a(value, "_io", "_IOBase")


def first_items(iterator: "Any", count: int) -> "list[Any]":
    items: list[Any] = []
    try:
        while len(items) < count:
            items.append(next(iterator))
    except StopIteration:
        pass
    return items
