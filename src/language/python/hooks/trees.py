"""Parses and compiles the student's file, adding a call of ours after each definition and import.

Those calls let `student.py` put a stand-in or a watcher in place of a function as soon as it exists.

    def area(width, height): ...
    __gabarito__.bind("area")        # added
    import shapes
    __gabarito__.bind_all()          # added

They go into the syntax tree and not the text, so every line keeps its number. They go only at the
top level, which includes its `if`, `try` and `with` blocks, and never inside a function or a class.

The header of `sitecustomize.py` explains `hook`, `_ast` and the quoted annotations.
"""

import _ast
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

# The flag of code that has `from __future__ import annotations`.
CO_FUTURE_ANNOTATIONS = 0x1000000
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)
IMPORTS = (_ast.Import, _ast.ImportFrom)
LOOPS = (_ast.For, _ast.AsyncFor, _ast.While)


def parse(student: "Any") -> "list[Any]":
    """Returns the file's tree, or one for each cell. A broken cell gives its SyntaxError.

    `student` is the `Student` of student.py, which stands for the file.
    """
    is_notebook = bool(hook.request["cells"])
    trees: list[Any] = []
    for text in hook.notebook.cells_of(student.source) if is_notebook else [student.source]:
        try:
            tree = compile(text, student.path, "exec", _ast.PyCF_ONLY_AST)
        except SyntaxError as error:
            if not is_notebook:
                raise
            trees.append(error)
            continue
        add_bindings(tree, student.names_to_bind, is_in_a_loop=False)
        trees.append(tree)
    return trees


def compiled(tree: "Any", path: str, earlier_flags: int) -> "Any":
    """Compiles a tree. `earlier_flags` carry the __future__ import of the code before it."""
    flags = earlier_flags & CO_FUTURE_ANNOTATIONS
    if hook.request["cells"]:
        flags |= _ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
    return compile(tree, path, "exec", flags)


def add_bindings(node: "Any", names_to_bind: "set[str]", is_in_a_loop: bool) -> None:
    """Adds our `bind` and `bind_all` calls to every block of statements under this node."""
    is_in_a_loop = is_in_a_loop or isinstance(node, LOOPS)
    # These are the arms of a `try` and of a `match`.
    for branch in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
        add_bindings(branch, names_to_bind, is_in_a_loop)
    for block in ("body", "orelse", "finalbody"):
        statements = []
        for statement in getattr(node, block, ()):
            statements.append(statement)
            is_definition = isinstance(statement, DEFINITIONS)
            if not is_definition:
                add_bindings(statement, names_to_bind, is_in_a_loop)
            # An assignment or an import in a loop may run millions of times, and must not slow
            # down.
            if is_definition or not is_in_a_loop:
                statements += bindings_after(statement, names_to_bind)
        if statements:
            setattr(node, block, statements)


def bindings_after(statement: "Any", names_to_bind: "set[str]") -> "list[Any]":
    if isinstance(statement, IMPORTS):
        # Python allows nothing between two `from __future__` imports.
        is_future = getattr(statement, "module", None) == "__future__"
        if names_to_bind and not is_future:
            return [our_call(statement, "bind_all")]
        return []
    if isinstance(statement, DEFINITIONS):
        names = [statement.name]
        is_callable = True
    elif isinstance(statement, _ast.Assign):
        names = [target.id for target in statement.targets if isinstance(target, _ast.Name)]
        is_callable = isinstance(statement.value, _ast.Lambda)
    else:
        return []
    may_be_called = is_callable and binds_every_function()
    return [our_call(statement, "bind", name) for name in names if may_be_called or name in names_to_bind]


def binds_every_function() -> bool:
    """Calls, code and suites may ask for any function, so they need them all in `Student.defined`."""
    return any(hook.request[key] for key in ("calls", "code", "suite"))


def our_call(beside: "Any", method: str, *texts: str) -> "Any":
    """Makes the statement `__gabarito__.method("text", ...)`, on the line of `beside`."""
    place = place_of(beside)
    arguments: Any = [_ast.Constant(text, None, **place) for text in texts]
    return _ast.Expr(_ast.Call(our_attribute(beside, method), arguments, [], **place), **place)


def our_attribute(beside: "Any", name: str) -> "Any":
    """Makes the expression `__gabarito__.name`, on the line of `beside`."""
    place = place_of(beside)
    return _ast.Attribute(_ast.Name("__gabarito__", _ast.Load(), **place), name, _ast.Load(), **place)


def place_of(node: "Any") -> "dict[str, Any]":
    """Returns the position for a node of ours: the start of this node's first line."""
    return {"lineno": node.lineno, "col_offset": 0, "end_lineno": node.lineno, "end_col_offset": 0}
