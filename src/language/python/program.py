"""Runs the student's file with supplied names, stand-ins and watched functions in place."""

import _ast
import _io
import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

hook: "Any" = sys.modules["gabarito"]

MAX_DEPTH = 48
MAX_WATCHED = 200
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


class Borrowing(dict):  # type: ignore[type-arg]
    """The globals of support code, which uses the student's names where it has none of its own."""

    def __init__(self, student: "dict[str, Any]") -> None:
        super().__init__(__name__="support", __builtins__=builtins)
        self.student = student

    def __missing__(self, name: str) -> "Any":
        return self.student[name]


class Student:
    """The student's file as a module."""

    def __init__(self, name: str) -> None:
        self.path = os.path.abspath(hook.request["source"])
        sys.argv[0], sys.path[0] = hook.request["source"], os.path.dirname(self.path)
        self.module = type(sys)(name)
        self.names = vars(self.module)
        self.names.update(__file__=self.path, __builtins__=builtins, __gabarito__=self)
        self.supplied = self.support(hook.request["supplied"])
        self.stand_ins = self.support(hook.request["stand_ins"])
        self.defined: dict[str, Any] = {}
        self.wrappers: dict[str, Any] = {}
        self.called: dict[str, int] = {}
        self.abandoning = False
        self.reporting = True
        # As built-ins they are there for every module, and any definition of the student's hides them.
        vars(builtins).update(self.supplied)
        self.names.update(self.stand_ins)
        self.bind()

    def support(self, sources: "list[str]") -> "dict[str, Any]":
        public = {}
        for source in sources:
            names = Borrowing(self.names)
            exec(compile(source, hook.HERE + "/support", "exec"), names)
            public.update({name: item for name, item in names.items() if name[0] != "_"})
        return {name: item for name, item in public.items() if not isinstance(item, type(sys))}

    def watching(self, name: str, function: "Callable[..., Any]") -> "Callable[..., Any]":
        def watched(*args: "Any", **named: "Any") -> "Any":
            self.called[name] = count = self.called.get(name, 0) + 1
            if not self.reporting or count > MAX_WATCHED or name not in hook.request["watch"]:
                return function(*args, **named)
            before = encode([*args, *named.values()])
            result = function(*args, **named)
            send("'watched'", repr(name), before, encode(result))
            return result

        class Watched:
            """Watches a class by its constructor, so that it is still the same class."""

            def __init__(self, *args: "Any", **named: "Any") -> None:
                send("'watched'", repr(name), encode([*args, *named.values()]), encode(self))
                construct(self, *args, **named)

        if not isinstance(function, type):
            vars(watched).update(getattr(function, "__dict__", {}))
            return watched
        construct = vars(function).get("__init__") or function.__mro__[1].__init__  # type: ignore[misc]
        function.__init__ = Watched.__init__  # type: ignore[misc]
        return function

    def bind(self) -> None:
        """Follows every statement of the module that may have defined a name."""
        watch = hook.request["watch"] + ["main"] * hook.request["call_main"]
        for name in {*self.stand_ins, *watch}:
            current = self.names.get(name)
            if current is None or current is not self.wrappers.get(name):
                current = self.stand_ins.get(name, current)
                if callable(current):
                    wrapped = self.watching(name, current) if name in watch else current
                    self.names[name] = self.wrappers[name] = wrapped
                elif name in self.stand_ins:
                    self.names[name] = current
        self.defined.update({name: item for name, item in self.names.items() if callable(item)})

    def parse(self) -> "Any":
        with open(self.path, "rb") as file:
            tree = compile(file.read(), self.path, "exec", _ast.PyCF_ONLY_AST)
        self.follow(tree)
        return tree

    def follow(self, node: "Any") -> None:
        for field in ("handlers", "cases"):
            for branch in getattr(node, field, ()):
                self.follow(branch)
        for field in ("body", "orelse", "finalbody"):
            followed = []
            for statement in getattr(node, field, ()):
                followed.append(statement)
                if isinstance(statement, DEFINITIONS):
                    if getattr(statement, "module", None) != "__future__":
                        followed.append(our_call("bind", statement))
                else:
                    self.follow(statement)
            if followed:
                setattr(node, field, followed)


DEFINITIONS = (_ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef, _ast.ImportFrom, _ast.Assign)


def our_call(method: str, beside: "Any") -> "Any":
    at: Any = {"lineno": beside.lineno, "col_offset": 0, "end_lineno": beside.lineno, "end_col_offset": 0}
    target = _ast.Attribute(_ast.Name("__gabarito__", _ast.Load(), **at), method, _ast.Load(), **at)
    return _ast.Expr(_ast.Call(target, [], [], **at), **at)


def record_reads() -> None:
    """Tells the grader how much had been printed each time a line was read."""
    stdout: Any = sys.stdout
    stdin, raw = sys.stdin, stdout.buffer.raw
    write, readline = raw.write, stdin.readline
    printed = reads = 0

    def counting(data: bytes) -> int:
        nonlocal printed
        written: int = write(data)
        printed += written
        return written

    def reading(size: int = -1) -> str:
        nonlocal reads
        stdout.flush()
        line = readline(size)
        if line.endswith("\n") and reads < MAX_WATCHED:
            reads += 1
            send("'read'", str(printed))
        return line

    raw.write = counting
    vars(stdin)["readline"] = reading


def main() -> None:
    student = Student("__main__")
    sys.modules["__main__"] = student.module
    if hook.request["dialogue"]:
        record_reads()
    try:
        exec(compile(student.parse(), student.path, "exec"), student.names)
        if "main" in student.wrappers and "main" not in student.called and hook.request["call_main"]:
            student.wrappers["main"]()
    except Exception as error:
        show_exception(type(error), without_our_frames(error), error.__traceback__)
        sys.exit(1)
