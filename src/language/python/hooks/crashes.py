"""Finds the student's line behind an exception, and what the exception's own text leaves out."""

import _ast
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

# An instruction takes two bytes.
INSTRUCTION_BYTES = 2


def sightings_of(error: BaseException) -> "list[Any]":
    """Returns a sighting at the innermost of the student's frames, or none if there is no such frame."""
    innermost = None
    entry = error.__traceback__
    while entry:
        if hook.scene.is_the_students(entry.tb_frame):
            innermost = entry
        entry = entry.tb_next
    if innermost is None:
        return []
    evidence = evidence_of(error, innermost) or f"traced {type(error).__name__}: {text_of(error)}"
    return [hook.scene.sighting(evidence, innermost.tb_frame, innermost.tb_lineno)]


def text_of(error: BaseException) -> str:
    # An exception of the student's own may have any `__str__`.
    return str(error) if type(error).__module__ == "builtins" else ""


def evidence_of(error: BaseException, entry: "Any") -> str:
    frame = entry.tb_frame
    nodes = hook.scene.nodes_at(frame, entry.tb_lineno)
    if isinstance(error, RecursionError):
        return f"seen: recursing {frame.f_code.co_name}"
    if entry.tb_next is None and any(isinstance(node, _ast.Raise) for node in nodes):
        return f"seen: raising {type(error).__name__}"
    if isinstance(error, IndexError) and entry.tb_next is None:
        return bad_index(failed_item(nodes, entry), frame)
    if type(error) is NameError:
        return undefined_name(str(error).split("'")[1:2], frame)
    if type(error) is UnboundLocalError:
        return shadowed_global(str(error).split("'")[1:2], frame)
    return ""


def failed_item(nodes: "list[Any]", entry: "Any") -> "Any":
    """Finds the `items[index]` that failed. Before Python 3.11 it has to be the line's only one."""
    items = [node for node in nodes if isinstance(node, _ast.Subscript)]
    code = entry.tb_frame.f_code
    if hasattr(code, "co_positions"):
        _, _, start, end = list(code.co_positions())[entry.tb_lasti // INSTRUCTION_BYTES]
        items = [node for node in items if (node.col_offset, node.end_col_offset) == (start, end)]
    return items[0] if len(items) == 1 else None


def bad_index(item: "Any", frame: "Any") -> str:
    if item is None:
        return ""
    items = hook.scene.value_of(item.value, frame)
    index = hook.scene.value_of(item.slice, frame)
    if type(items) not in (str, list, tuple):
        return ""
    name = hook.scene.text_of(item.value, frame)
    if not items:
        return f"seen: empty {name}"
    if type(index) is not int or -len(items) <= index < len(items):
        return ""
    return f"seen: index {index} of {len(items)} to {len(items) - 1} in {name}"


def undefined_name(quoted: "list[str]", frame: "Any") -> str:
    """Looks for a name that the student has defined, and that is one keystroke from this one."""
    for name in quoted:
        for other in (*frame.f_locals, *frame.f_globals):
            if is_a_slip_for(name, other):
                return f"seen: {name} for {other}"
    return ""


def shadowed_global(quoted: "list[str]", frame: "Any") -> str:
    for name in quoted:
        if name in frame.f_globals:
            return f"seen: global {name}"
    return ""


def is_a_slip_for(name: str, other: str) -> bool:
    # Any short name is one keystroke from many others.
    if len(other) < 3 or len(name) < 2 or name == other:
        return False
    return bool(shortenings(name.lower()) & shortenings(other.lower()))


def shortenings(name: str) -> "set[str]":
    return {name[:index] + name[index + 1 :] for index in range(len(name) + 1)}
