"""The student's file as a module, with the teacher's code and our watchers in place.

    A supplied name      is the teacher's, and is there unless the student defines it.
    A stand-in           is the teacher's too, and replaces what the student defines under its name.
    A watched function   is wrapped, so that the grader hears of its calls.

The last two must take effect right after the student's `def`, so `trees` adds a call of
`Student.bind` there.

The program must not be able to tell. Nothing here runs inside its loops, a function is wrapped only
until it has been seen enough, and our own frames do not count towards its recursion limit.
"""

import builtins
import os
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from typing import Any

hook: "Any" = sys.modules["gabarito"]
send = hook.values.send
encode = hook.values.encode

# The most calls of one function that a judge is told of.
MAX_WATCHED = 200
# Programs ask for the largest limit there is, a C int, and our frames need room above theirs.
MAX_RECURSION_LIMIT = 2**31 - 2**16
# The flag of code that awaits.
CO_COROUTINE = 0x80
FunctionType: "Any" = type(lambda: None)
ModuleType = type(sys)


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
            cls.real_set(min(limit + cls.lent, MAX_RECURSION_LIMIT))

        vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)


class SupportGlobals(dict):  # type: ignore[type-arg]
    """The globals of the teacher's code. A name that it lacks is looked up in the student's."""

    def __init__(self, student_names: "dict[str, Any]") -> None:
        super().__init__(__name__="support", __builtins__=builtins)
        self.student_names = student_names

    def __missing__(self, name: str) -> "Any":
        return self.student_names[name]


class Student:
    """The student's file. The statements that we add to it reach this object as `__gabarito__`."""

    def __init__(self, names: "dict[str, Any]") -> None:
        """`names` are the globals that the file will run in."""
        request = hook.request
        self.path = os.path.abspath(request["source"])
        with open(self.path, "rb") as file:
            self.source = file.read()
        self.root = os.getcwd()
        self.names = names
        # Those that are loaded by now are not the student's.
        self.last_earlier_module = next(reversed(sys.modules))
        # As Python would have set them for this file.
        sys.argv[0] = request["source"]
        sys.path[0] = os.path.dirname(self.path)
        names.update(__file__=self.path, __package__=hook.Run.package)
        if request["cells"]:
            vars(builtins).update(hook.notebook.built_ins(names))

        self.supplied = self.run_support(request["supplied"])
        self.stand_ins = self.run_support(request["stand_ins"])
        self.watched = {*request["watch"], *request["must_call"]}
        if request["call_main"]:
            self.watched.add("main")
        self.names_to_bind = {*self.stand_ins, *self.watched}
        # The last function or class under each name, even if a variable has taken the name since.
        self.defined: dict[str, Any] = {}
        # Our wrappers by their ids, so that no function is wrapped twice.
        self.wrappers: dict[int, Any] = {}
        # How often each watched name has been called.
        self.called: dict[str, int] = {}
        # `loading` sets these two: calls do not count while it works, and it may abandon a
        # statement.
        self.is_reporting = True
        self.is_abandoning = False

        # As built-ins, supplied names reach every module, and the student's own hide them.
        vars(builtins).update(self.supplied, __gabarito__=self)
        names.update(self.stand_ins)
        Frames.hide()
        self.bind_all()

    def run_support(self, sources: "list[str]") -> "dict[str, Any]":
        """Runs the teacher's files, and returns what they define, except modules and `_names`."""
        public = {}
        for source in sources:
            names = SupportGlobals(self.names)
            exec(hook.ahead.support(source), names)
            public.update({name: item for name, item in names.items() if name[0] != "_"})
        return {name: item for name, item in public.items() if not isinstance(item, ModuleType)}

    def runnable(self, code: "Any") -> "Callable[[], Any]":
        """Makes top-level code a function. Unlike `exec`, a call costs one frame in any Python."""
        run: Callable[[], Any] = FunctionType(code, self.names)
        if code.co_flags & CO_COROUTINE:
            return lambda: hook.notebook.wait_for(run())
        return run

    def bind(self, name: str, names: "dict[str, Any] | None" = None) -> None:
        """Puts the stand-in or watcher, if any, on a name that a statement has just defined.

        `names` are the globals that hold it: the file's own, unless another module's are given.
        """
        if names is None:
            names = self.names
        if name not in names or id(names[name]) in self.wrappers:
            return
        # In `total = total(numbers)`, the variable is no version of the function.
        if name in self.stand_ins and callable(names[name]) == callable(self.stand_ins[name]):
            names[name] = self.stand_ins[name]
        if not callable(names[name]):
            return
        if name in self.watched:
            names[name] = self.watch(name, names)
        self.defined[name] = names[name]

    def bind_all(self) -> None:
        """Binds every name again, in all the student's modules: an import may have brought any."""
        if not self.names_to_bind:
            return
        for module in modules_after(self.last_earlier_module):
            names = getattr(module, "__dict__", {})
            if str(names.get("__file__")).startswith(self.root):
                for name in self.names_to_bind - {"main"}:
                    self.bind(name, names)
        for name in self.names_to_bind:
            self.bind(name)

    def watch(self, name: str, names: "dict[str, Any]") -> "Any":
        """Starts watching a function or class, and returns what is to go under its name."""
        if isinstance(names[name], type):
            wrapper = self.watch_class(name, names[name])
        else:
            wrapper = self.watch_function(name, names)
        self.wrappers[id(wrapper)] = wrapper
        return wrapper

    def watch_function(self, name: str, names: "dict[str, Any]") -> "Any":
        function = names[name]

        def watched(*args: "Any", **named: "Any") -> "Any":
            is_reported = self.note_call(name)
            # With nothing more to report, later calls go straight to the function.
            if not is_reported and names.get(name) is watched:
                names[name] = function
            # Encoded now, since the call may change them.
            arguments = encode([*args, *named.values()]) if is_reported else ""
            Frames.lend(1)
            try:
                result = function(*args, **named)
            finally:
                Frames.lend(-1)
            if is_reported:
                send("'watched'", repr(name), arguments, encode(result))
            return result

        disguise(watched, function)
        return watched

    def watch_class(self, name: str, kind: "Any") -> "Any":
        """Watches a class by its constructor, so that it is still the same class."""
        real_init = kind.__init__
        # A named tuple has none: it takes its arguments in __new__.
        has_init = real_init is not object.__init__

        def watched(instance: "Any", *args: "Any", **named: "Any") -> None:
            if self.note_call(name):
                send("'watched'", repr(name), encode([*args, *named.values()]), encode(instance))
            elif self.is_reporting and has_init:
                kind.__init__ = real_init
            if has_init:
                real_init(instance, *args, **named)

        kind.__init__ = watched
        return kind

    def note_call(self, name: str) -> bool:
        """Counts a call, and returns whether the judge is to be told of it."""
        if not self.is_reporting:
            return False
        count = self.called.get(name, 0) + 1
        self.called[name] = count
        if count == 1 and name in hook.request["must_call"]:
            send("'called'", repr(name))
        return name in hook.request["watch"] and count <= MAX_WATCHED


def modules_after(last_name: str) -> "list[Any]":
    """Lists the modules that were loaded after this one. In a fork, to look into the others is to copy them."""
    # A thread of the student's may be importing.
    loaded = sys.modules.copy()
    start = list(loaded).index(last_name) + 1 if last_name in loaded else 0
    return list(loaded.values())[start:]


def disguise(wrapper: "Any", function: "Any") -> None:
    """Gives the wrapper the function's name, and its attributes, such as a counter or a cache."""
    for name in ("__name__", "__qualname__", "__module__", "__doc__"):
        setattr(wrapper, name, getattr(function, name, getattr(wrapper, name)))
    if isinstance(function, FunctionType):
        # Shared and not copied, so that a change to either shows in both.
        wrapper.__dict__ = vars(function)
    else:
        vars(wrapper).update({name: getattr(function, name) for name in dir(function) if name[0] != "_"})
