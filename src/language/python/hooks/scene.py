"""Reads the student's frames for an inspection: the code at a line, and what its variables hold.

Nothing here calls the student's code or changes a value, so the run goes as the graded one did.
"""

import _ast
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

# The working directory, as it is before the student's code can leave it.
ROOT = os.getcwd() + os.sep
MAX_VARIABLES = 6
# More items than this never fit in the line that shows a value.
MAX_ITEMS = 70
# What `value_of` gives for an expression that it cannot work out.
UNKNOWN = object()
PLAIN = (type(None), bool, int, float, str, list, tuple, set, dict, range)
ARITHMETIC: "dict[type, Any]" = {_ast.Add: int.__add__, _ast.Sub: int.__sub__, _ast.Mult: int.__mul__}

# For each file, the nodes that start on each of its lines. Each node is given its `parent`.
files: "dict[str, dict[int, list[Any]]]" = {}


def is_the_students(frame: "Any") -> bool:
    path: str = frame.f_code.co_filename
    return path.startswith(ROOT)


def nodes_at(frame: "Any", line: "int | None" = None) -> "list[Any]":
    path = frame.f_code.co_filename
    if path not in files:
        files[path] = index_of(path)
    return files[path].get(line or frame.f_lineno, [])


def index_of(path: str) -> "dict[int, list[Any]]":
    try:
        with open(path, "rb") as file:
            tree = compile(file.read(), path, "exec", _ast.PyCF_ONLY_AST)
    except (OSError, SyntaxError):
        return {}
    lines: dict[int, list[Any]] = {}
    for node in walk(tree):
        lines.setdefault(getattr(node, "lineno", 0), []).append(node)
        for child in children(node):
            child.parent = node
    return lines


def children(node: "Any") -> "list[Any]":
    found = []
    for field in node._fields:
        value = getattr(node, field, None)
        found += [item for item in (value if isinstance(value, list) else [value]) if isinstance(item, _ast.AST)]
    return found


def walk(node: "Any") -> "list[Any]":
    """Lists a node and all those inside it, the outer ones first."""
    nodes = [node]
    for each in nodes:
        nodes += children(each)
    return nodes


def value_of(node: "Any", frame: "Any") -> "Any":
    """Works out names, constants, fields, items, `len` and whole-number arithmetic."""
    if isinstance(node, _ast.Constant):
        return node.value
    if isinstance(node, _ast.Name):
        outer = {} if node.id in frame.f_code.co_varnames else frame.f_globals
        return frame.f_locals.get(node.id, outer.get(node.id, UNKNOWN))
    if isinstance(node, _ast.Attribute):
        return getattr(value_of(node.value, frame), "__dict__", {}).get(node.attr, UNKNOWN)
    if isinstance(node, _ast.Subscript):
        return item_of(value_of(node.value, frame), value_of(node.slice, frame))
    if isinstance(node, _ast.Call) and getattr(node.func, "id", "") == "len" and len(node.args) == 1:
        items = value_of(node.args[0], frame)
        return len(items) if type(items) in (str, list, tuple, set, dict) else UNKNOWN
    if isinstance(node, _ast.UnaryOp) and isinstance(node.op, _ast.USub):
        number = value_of(node.operand, frame)
        return -number if type(number) is int else UNKNOWN
    if isinstance(node, _ast.BinOp) and type(node.op) in ARITHMETIC:
        left = value_of(node.left, frame)
        right = value_of(node.right, frame)
        return ARITHMETIC[type(node.op)](left, right) if type(left) is type(right) is int else UNKNOWN
    return UNKNOWN


def item_of(items: "Any", index: "Any") -> "Any":
    if type(items) not in PLAIN or type(index) not in PLAIN:
        return UNKNOWN
    try:
        return items[index]
    except (LookupError, TypeError):
        return UNKNOWN


def text_of(node: "Any", frame: "Any") -> str:
    """Returns a node as the student wrote it, up to the end of its first line."""
    with open(frame.f_code.co_filename, "rb") as file:
        line: bytes = file.read().split(b"\n")[node.lineno - 1]
    end = node.end_col_offset if node.end_lineno == node.lineno else None
    return line[node.col_offset : end].decode("utf-8", "replace")


def sighting(evidence: str, frame: "Any", line: int) -> "list[str]":
    """Returns the fields of a `seen` reply, each in Python notation."""
    path = frame.f_code.co_filename[len(ROOT) :].replace(os.sep, "/")
    pairs = [f"({name!r}, {written(value)})" for name, value in variables_at(frame, line).items()]
    return [repr(evidence), repr(path), str(line), f"[{', '.join(pairs[:MAX_VARIABLES])}]"]


def variables_at(frame: "Any", line: int) -> "dict[str, Any]":
    """Returns the plain values that a line reads, from left to right."""
    nodes: list[Any] = [node for node in nodes_at(frame, line) if isinstance(node, (_ast.Name, _ast.Attribute))]
    variables = {}
    for node in sorted(nodes, key=lambda node: node.col_offset):
        is_read = isinstance(node.ctx, _ast.Load) or isinstance(node.parent, _ast.AugAssign)
        value = value_of(node, frame)
        if is_read and type(value) in PLAIN:
            variables[text_of(node, frame)] = value
    return variables


def written(value: "Any") -> str:
    if isinstance(value, str):
        # The working directory has a random name, which would make each report differ from the last.
        value = value.replace(ROOT, "")
    return str(hook.values.encode(value[:MAX_ITEMS] if type(value) in (str, list, tuple) else value))


def state_of(frame: "Any") -> str:
    """Writes all the variables of a frame. Gives no text if one of them cannot be seen into."""
    values = [value for name, value in frame.f_locals.items() if not name.startswith("__")]
    values = [value for value in values if not callable(value) and type(value) is not type(sys)]
    state = str(hook.values.encode(values))
    return "" if " object>" in state else state
