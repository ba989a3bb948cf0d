"""The slips of beginners that raise no error. Each is looked for on a line that is about to run.

A function here returns its evidence for `diagnoses.toml`, or no text if it sees nothing.
"""

import _ast
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

RESIZING = {"append", "extend", "insert", "remove", "pop", "clear"}
IN_PLACE = {"append", "extend", "insert", "remove", "clear", "sort", "reverse", "add", "update", "discard"}
COPYING = {"sorted", "reversed", "round", "abs", "str", "list", "tuple"}
FUNCTIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef)
# What needs the value of a call inside it.
USING = (_ast.Assign, _ast.AugAssign, _ast.Return, _ast.For, _ast.Attribute, _ast.Subscript, _ast.BinOp, _ast.Call)


def in_node(node: "Any", frame: "Any") -> str:
    if isinstance(node, _ast.Call):
        return result_in_place(node, frame) or order_of_a_set(node) or shared_attribute(node, frame)
    if isinstance(node, _ast.Expr) and not is_shown(node):
        return lost_result(node.value, frame)
    if isinstance(node, _ast.BoolOp):
        return bare_alternative(node, frame)
    if isinstance(node, _ast.Compare):
        return list_against_tuple(node, frame) or identity_test(node, frame)
    if isinstance(node, _ast.Assign):
        return reversed_sign(node, frame) or shared_rows(node.value) or forgotten_self(node, frame)
    if isinstance(node, _ast.Return) and name_called(node.value).endswith(("Error", "Exception")):
        return "seen: exception returned"
    if isinstance(node, _ast.Constant) and isinstance(node.value, str):
        return unfilled_field(node, frame)
    return ""


def is_shown(statement: "Any") -> bool:
    """A notebook shows the value of a cell's last line."""
    return bool(hook.request["cells"]) and isinstance(statement.parent, _ast.Module)


def in_loop(loop: "Any") -> str:
    """Looks at a loop whose body has been entered."""
    return single_round(loop) or lost_parameter(loop)


def result_in_place(call: "Any", frame: "Any") -> str:
    """`items = items.sort()`."""
    is_used = isinstance(call.parent, USING)
    if not is_used or not isinstance(call.func, _ast.Attribute) or call.func.attr not in IN_PLACE:
        return ""
    owner = hook.scene.value_of(call.func.value, frame)
    return f"seen: in place {call.func.attr}" if type(owner) in (list, set, dict) else ""


def order_of_a_set(call: "Any") -> str:
    """`return list(set(items))`."""
    is_returned = isinstance(call.parent, _ast.Return) and name_called(call) in ("list", "tuple")
    return "seen: set order" if is_returned and call.args and name_called(call.args[0]) == "set" else ""


def name_called(node: "Any") -> str:
    return str(getattr(getattr(node, "func", None), "id", ""))


def shared_attribute(call: "Any", frame: "Any") -> str:
    """`self.items.append(x)`, where `items` is the class's list and not the object's."""
    if not isinstance(call.func, _ast.Attribute) or call.func.attr not in IN_PLACE:
        return ""
    owner = call.func.value
    if not isinstance(owner, _ast.Attribute) or getattr(owner.value, "id", "") != "self":
        return ""
    instance = frame.f_locals.get("self")
    is_its_own = owner.attr in getattr(instance, "__dict__", {})
    is_shared = type(vars(type(instance)).get(owner.attr)) in (list, set, dict)
    return f"seen: class has {owner.attr}" if is_shared and not is_its_own else ""


def reversed_sign(assignment: "Any", frame: "Any") -> str:
    """`total =+ 1`."""
    _, _, value = hook.scene.text_of(assignment, frame).partition("=")
    return "seen: reversed sign" if value.startswith("+") else ""


def shared_rows(value: "Any") -> str:
    """`[[0] * columns] * rows`."""
    if not is_a_repeated_list(value) or len(value.left.elts) != 1:
        return ""
    row = value.left.elts[0]
    return "seen: shared rows" if isinstance(row, _ast.List) or is_a_repeated_list(row) else ""


def is_a_repeated_list(node: "Any") -> bool:
    return isinstance(node, _ast.BinOp) and isinstance(node.op, _ast.Mult) and isinstance(node.left, _ast.List)


def forgotten_self(assignment: "Any", frame: "Any") -> str:
    """`level = 0` in a method that never reads `level`, of an object that has one."""
    name = getattr(assignment.targets[0], "id", "")
    if name not in getattr(frame.f_locals.get("self"), "__dict__", {}):
        return ""
    for node in hook.scene.walk(function_of(assignment) or assignment):
        if isinstance(node, _ast.Name) and node.id == name and isinstance(node.ctx, _ast.Load):
            return ""
    return f"seen: no self before {name}"


def unfilled_field(string: "Any", frame: "Any") -> str:
    """`print("{total}")`."""
    if name_called(string.parent) not in ("print", "input") and not isinstance(string.parent, _ast.Return):
        return ""
    for part in string.value.split("{")[1:]:
        name = part.split("}")[0].split(":")[0]
        if "}" in part and name in frame.f_locals:
            return f"seen: field {name}"
    return ""


def identity_test(node: "Any", frame: "Any") -> str:
    """`word is other`, of two strings or numbers that are equal."""
    left = hook.scene.value_of(node.left, frame)
    right = hook.scene.value_of(node.comparators[0], frame)
    is_by_identity = isinstance(node.ops[0], (_ast.Is, _ast.IsNot))
    are_plain = type(left) is type(right) and type(left) in (str, int, float)
    return "seen: identity" if is_by_identity and are_plain and left == right and left is not right else ""


def lost_result(value: "Any", frame: "Any") -> str:
    """`items.sort`, `sorted(items)`, `text.upper()` or `total == 0`, each as a whole statement."""
    if isinstance(value, _ast.Attribute) and type(hook.scene.value_of(value.value, frame)) in (list, str):
        return f"seen: uncalled {value.attr}"
    is_of_a_string = isinstance(value, _ast.Call) and isinstance(value.func, _ast.Attribute)
    is_of_a_string = is_of_a_string and type(hook.scene.value_of(value.func.value, frame)) is str
    is_a_copy = name_called(value) in COPYING and name_called(value) not in frame.f_globals
    is_a_copy = is_a_copy and all(isinstance(argument, _ast.Name) for argument in value.args)
    return "seen: no effect" if is_of_a_string or is_a_copy or isinstance(value, (_ast.Compare, _ast.BinOp)) else ""


def bare_alternative(node: "Any", frame: "Any") -> str:
    """`answer == "a" or "b"`."""
    first, second = node.values[:2]
    is_literal = isinstance(second, (_ast.Constant, _ast.List, _ast.Tuple))
    if isinstance(first, _ast.Compare) and is_literal and isinstance(node.parent, (_ast.If, _ast.While)):
        return f"seen: bare alternative {hook.scene.text_of(second, frame)}"
    return ""


def list_against_tuple(node: "Any", frame: "Any") -> str:
    """`items == []`, where `items` is `()` and no other test of the function allows for that."""
    value = hook.scene.value_of(node.left, frame)
    kind, other_kind = (_ast.Tuple, _ast.List) if type(value) is tuple else (_ast.List, _ast.Tuple)
    if type(value) not in (list, tuple) or value or not compares_with_empty(node, other_kind):
        return ""
    if any(compares_with_empty(other, kind) for other in hook.scene.walk(function_of(node) or node.parent)):
        return ""
    return f"seen: list against tuple {hook.scene.text_of(node.left, frame)}"


def compares_with_empty(node: "Any", kind: type) -> bool:
    if not isinstance(node, _ast.Compare) or not isinstance(node.ops[0], (_ast.Eq, _ast.NotEq)):
        return False
    other = node.comparators[0]
    return isinstance(other, kind) and not getattr(other, "elts", None)


def single_round(loop: "Any") -> str:
    """A loop whose every path ends in `return` or `break`."""
    has_continue = any(isinstance(node, _ast.Continue) for node in hook.scene.walk(loop))
    return "seen: single round" if always_leaves(loop.body) and not has_continue else ""


def always_leaves(block: "list[Any]") -> bool:
    for statement in block:
        if isinstance(statement, (_ast.Return, _ast.Break)):
            return True
        if isinstance(statement, _ast.If) and always_leaves(statement.body) and always_leaves(statement.orelse):
            return True
    return False


def lost_parameter(loop: "Any") -> str:
    """`for x in items`, where `x` is a parameter that has not been used yet."""
    function = function_of(loop)
    if function is None or not isinstance(loop, _ast.For):
        return ""
    targets = {node.id for node in hook.scene.walk(loop.target) if isinstance(node, _ast.Name)}
    names = [node for node in hook.scene.walk(function) if isinstance(node, _ast.Name)]
    used = {name.id for name in names if name.lineno <= loop.lineno and isinstance(name.ctx, _ast.Load)}
    lost = [parameter.arg for parameter in function.args.args if parameter.arg in targets - used]
    return f"seen: lost parameter {lost[0]}" if lost else ""


def resizes(loop: "Any", name: str) -> bool:
    """Whether the loop's own body adds to this list or takes from it."""
    for node in hook.scene.walk(loop):
        is_resizing = isinstance(node, _ast.Attribute) and node.attr in RESIZING
        is_deleting = isinstance(node, _ast.Subscript) and isinstance(node.ctx, _ast.Del)
        if (is_resizing or is_deleting) and getattr(node.value, "id", "") == name:
            return True
    return False


def function_of(node: "Any") -> "Any":
    while node and not isinstance(node, FUNCTIONS):
        node = getattr(node, "parent", None)
    return node


def in_return(frame: "Any", value: "Any") -> str:
    """Says how the function that the case asked about came to its wrong answer."""
    nodes = hook.scene.nodes_at(frame)
    function = function_of(nodes[0]) if nodes else None
    if function is None:
        return ""
    name = function.name
    returns = [node for node in hook.scene.walk(function) if isinstance(node, _ast.Return)]
    taken = [node for node in returns if node.lineno <= frame.f_lineno <= (node.end_lineno or 0)]
    if value is None and not returns:
        return f"seen: no return in {name}"
    if value is None and not taken:
        return f"seen: end of {name}"
    if value is None:
        return "seen: returning None"
    return "seen: returning" if len(returns) > 1 else ""
