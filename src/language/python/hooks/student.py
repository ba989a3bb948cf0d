"""The student's file as a module, with supplied names, stand-ins and watched functions in place.

The program must not be able to tell. Nothing here runs inside its loops, a function is wrapped only
until it has been seen enough, and our own frames do not count towards its recursion limit.
"""

import _ast
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

hook: "Any" = sys.modules["gabarito"]
send, encode = hook.values.send, hook.values.encode

MAX_WATCHED = 200
FUTURE_ANNOTATIONS = 0x1000000
COROUTINE = 0x80
DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)
LOOPS = (_ast.For, _ast.AsyncFor, _ast.While)
Function: "Any" = type(lambda: None)


class Frames:
    """Raises the recursion limit by the number of our frames, and hides that it did."""

    lent = 0
    real_get = sys.getrecursionlimit
    real_set = sys.setrecursionlimit

    @classmethod
    def lend(cls, count: int) -> None:
        cls.real_set(cls.real_get() + count)
        cls.lent += count

    @classmethod
    def hide(cls) -> None:
        def getrecursionlimit() -> int:
            return cls.real_get() - cls.lent

        def setrecursionlimit(limit: int) -> None:
            # Programs ask for the largest limit there is, and our frames need room above theirs.
            cls.real_set(min(limit + cls.lent, 2**31 - 2**16))

        vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)


class Borrowing(dict):  # type: ignore[type-arg]
    """The globals of support code, which uses the student's names where it has none of its own."""

    def __init__(self, student: "dict[str, Any]") -> None:
        super().__init__(__name__="support", __builtins__=builtins)
        self.student = student

    def __missing__(self, name: str) -> "Any":
        return self.student[name]


class Student:
    def __init__(self, names: "dict[str, Any]") -> None:
        request = hook.request
        self.path = os.path.abspath(request["source"])
        self.root = os.getcwd()
        sys.argv[0] = request["source"]
        sys.path[0] = os.path.dirname(self.path)
        self.names = names
        names.update(__file__=self.path, __package__=hook.Run.package)
        if request["cells"]:
            vars(builtins).update(hook.notebook.built_ins(names))
        self.supplied = self.support(request["supplied"])
        self.stand_ins = self.support(request["stand_ins"])
        self.watched = {*request["watch"], *request["must_call"]}
        if request["call_main"]:
            self.watched.add("main")
        # The last function or class under each name, though a variable may have taken the name since.
        self.defined: dict[str, Any] = {}
        self.wrappers: dict[int, Any] = {}
        self.called: dict[str, int] = {}
        self.reporting = True
        self.abandoning = False
        # As built-ins they are there for every module, and any definition of the student's hides them.
        vars(builtins).update(self.supplied, __gabarito__=self)
        names.update(self.stand_ins)
        Frames.hide()
        self.bind_all()

    def support(self, sources: "list[str]") -> "dict[str, Any]":
        public = {}
        for source in sources:
            names = Borrowing(self.names)
            exec(compile(source, hook.HERE + "/support", "exec"), names)
            public.update({name: item for name, item in names.items() if name[0] != "_"})
        return {name: item for name, item in public.items() if not isinstance(item, type(sys))}

    def bind(self, name: str, names: "dict[str, Any] | None" = None) -> None:
        """Follows a statement that defined this name."""
        names = self.names if names is None else names
        if name not in names or id(names[name]) in self.wrappers:
            return
        # In `total = total(numbers)`, the variable is no version of the function.
        if name in self.stand_ins and callable(names[name]) == callable(self.stand_ins[name]):
            names[name] = self.stand_ins[name]
        if callable(names[name]):
            if name in self.watched:
                names[name] = self.watching(name, names)
            self.defined[name] = names[name]

    def bind_all(self) -> None:
        """Follows an import, which may bring any name, or a module of the student's that has it."""
        special = {*self.stand_ins, *self.watched}
        modules = list(sys.modules.values()) if special else []
        for names in (getattr(module, "__dict__", {}) for module in modules):
            if str(names.get("__file__")).startswith(self.root):
                for name in special - {"main"}:
                    self.bind(name, names)
        for name in special:
            self.bind(name)

    def note_call(self, name: str) -> bool:
        """Returns whether the judge is to be told of this call."""
        if not self.reporting:
            return False
        self.called[name] = count = self.called.get(name, 0) + 1
        if count == 1 and name in hook.request["must_call"]:
            send("'called'", repr(name))
        return name in hook.request["watch"] and count <= MAX_WATCHED

    def watching(self, name: str, names: "dict[str, Any]") -> "Any":
        function = names[name]

        def watched(*args: "Any", **named: "Any") -> "Any":
            is_reported = self.note_call(name)
            if not is_reported and names.get(name) is watched:
                names[name] = function
            before = encode([*args, *named.values()]) if is_reported else ""
            Frames.lend(1)
            try:
                result = function(*args, **named)
            finally:
                Frames.lend(-1)
            if is_reported:
                send("'watched'", repr(name), before, encode(result))
            return result

        wrapper = self.watching_class(name, function) if isinstance(function, type) else disguised(watched, function)
        self.wrappers[id(wrapper)] = wrapper
        return wrapper

    def watching_class(self, name: str, kind: "Any") -> "Any":
        """Watches a class by its constructor, so that it is still the same class."""
        construct = kind.__init__

        def watched(instance: "Any", *args: "Any", **named: "Any") -> None:
            if self.note_call(name):
                send("'watched'", repr(name), encode([*args, *named.values()]), encode(instance))
            elif self.reporting and construct is not object.__init__:
                kind.__init__ = construct
            # A named tuple takes its arguments in __new__.
            if construct is not object.__init__:
                construct(instance, *args, **named)

        kind.__init__ = watched
        return kind

    def parse(self) -> "list[Any]":
        """The file's tree, or one for each cell of a notebook. A cell that has none gives its error."""
        with open(self.path, "rb") as file:
            source = file.read()
        if not hook.request["cells"]:
            return [self.followed(compile(source, self.path, "exec", _ast.PyCF_ONLY_AST))]
        trees = []
        for cell in hook.notebook.cells_of(source):
            try:
                trees.append(self.followed(compile(cell, self.path, "exec", _ast.PyCF_ONLY_AST)))
            except SyntaxError as error:
                trees.append(error)
        return trees

    def compiled(self, tree: "Any", earlier_flags: int) -> "Any":
        may_await = _ast.PyCF_ALLOW_TOP_LEVEL_AWAIT if hook.request["cells"] else 0
        return compile(tree, self.path, "exec", earlier_flags & FUTURE_ANNOTATIONS | may_await)

    def runnable(self, code: "Any") -> "Callable[[], Any]":
        """A plain call costs one frame in every version of Python, which `exec` does not."""
        run: Callable[[], Any] = Function(code, self.names)
        if code.co_flags & COROUTINE:
            return lambda: hook.notebook.wait_for(run())
        return run

    def followed(self, node: "Any", is_in_a_loop: bool = False) -> "Any":
        """Puts a call of `bind` after each top-level statement that needs one."""
        is_in_a_loop = is_in_a_loop or isinstance(node, LOOPS)
        for branch in (*getattr(node, "handlers", ()), *getattr(node, "cases", ())):
            self.followed(branch, is_in_a_loop)
        for field in ("body", "orelse", "finalbody"):
            statements = []
            for statement in getattr(node, field, ()):
                if not isinstance(statement, DEFINITIONS):
                    self.followed(statement, is_in_a_loop)
                statements += [statement, *self.calls_after(statement, is_in_a_loop)]
            if statements:
                setattr(node, field, statements)
        return node

    def calls_after(self, statement: "Any", is_in_a_loop: bool) -> "list[Any]":
        special = {*self.stand_ins, *self.watched}
        if isinstance(statement, (_ast.Import, _ast.ImportFrom)):
            is_future = getattr(statement, "module", None) == "__future__"
            return [our_call(statement, "bind_all")] if special and not is_future and not is_in_a_loop else []
        if isinstance(statement, DEFINITIONS):
            names, is_function = [statement.name], True
        elif isinstance(statement, _ast.Assign) and not is_in_a_loop:
            names = [target.id for target in statement.targets if isinstance(target, _ast.Name)]
            is_function = isinstance(statement.value, _ast.Lambda)
        else:
            return []
        may_be_called = is_function and hook.request["calls"]
        return [our_call(statement, "bind", name) for name in names if name in special or may_be_called]


def disguised(wrapper: "Any", function: "Any") -> "Any":
    """Gives the wrapper the function's name, and its attributes, such as a counter or a cache."""
    for name in ("__name__", "__qualname__", "__module__", "__doc__"):
        setattr(wrapper, name, getattr(function, name, getattr(wrapper, name)))
    if isinstance(function, Function):
        wrapper.__dict__ = vars(function)
    else:
        vars(wrapper).update({name: getattr(function, name) for name in dir(function) if name[0] != "_"})
    return wrapper


def place_of(node: "Any") -> "dict[str, Any]":
    return {"lineno": node.lineno, "col_offset": 0, "end_lineno": node.lineno, "end_col_offset": 0}


def our_attribute(beside: "Any", name: str) -> "Any":
    at = place_of(beside)
    return _ast.Attribute(_ast.Name("__gabarito__", _ast.Load(), **at), name, _ast.Load(), **at)


def our_call(beside: "Any", method: str, *texts: str) -> "Any":
    at = place_of(beside)
    arguments: Any = [_ast.Constant(text, None, **at) for text in texts]
    return _ast.Expr(_ast.Call(our_attribute(beside, method), arguments, [], **at), **at)
