"""The adapter for a second run of a case that has failed. It runs the usual adapter under a tracer.

Whatever it sees is sent as `('seen', evidence, file, line, values)`, the most telling first. The
evidence is a line of text, which `diagnoses.toml` turns into a hint. `pitfalls` has the judgement
of what is worth seeing, and `scene` reads the student's frames.
"""

import _ast
import os
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any, NoReturn

hook: "Any" = sys.modules["gabarito"]
timers = hook.timers

# Tracing is slow, so it stops after this many lines.
MAX_LINES = 100_000
# Far more than Python allows, to tell a deep recursion from an endless one.
RECURSION_LIMIT = 30_000
# After this many rounds, a loop is asked whether it still changes anything.
SUSPECT_ROUNDS = 5_000
# The part of the CPU limit after which an import is a slow one. It allows for what tracing adds.
SLOW_IMPORT_SHARE = 0.8
TIMER_SECONDS = 0.02
CO_GENERATOR = 0x20


class Tracer:
    """Follows the student's frames, and keeps a sighting for each thing that it notices."""

    def __init__(self) -> None:
        self.lines_left = MAX_LINES
        self.depth = 0
        self.is_raising = False
        self.crash: list[Any] = []
        self.pitfalls: dict[str, Any] = {}
        self.ending: list[Any] = []
        # By frame and line: the size of what a `for` goes through, and a `while` loop's rounds.
        self.sizes: dict[tuple[int, int], int] = {}
        self.rounds: dict[tuple[int, int], int] = {}
        self.entered: set[Any] = set()
        self.last_state = ""
        self.function_asked = function_asked()

    def on_call(self, frame: "Any", _event: str, _argument: "Any") -> "Any":
        if not hook.scene.is_the_students(frame):
            return None
        # What went wrong in an earlier call can reach this one only through an object.
        if self.depth == 0 and frame.f_code.co_name == self.function_asked and "self" not in frame.f_locals:
            self.pitfalls.clear()
            self.entered.clear()
        self.depth += 1
        return self.on_event

    def on_event(self, frame: "Any", event: str, argument: "Any") -> "Any":
        if event == "line":
            self.on_line(frame)
        elif event == "return":
            self.on_return(frame, argument)
        self.is_raising = event == "exception"
        return self.on_event

    def on_line(self, frame: "Any") -> None:
        self.lines_left -= 1
        if self.lines_left == 0:
            self.stop_tracing()
        for node in hook.scene.nodes_at(frame):
            self.note(hook.pitfalls.in_node(node, frame), frame, frame.f_lineno)
            outer = getattr(node, "parent", None)
            if isinstance(outer, (_ast.For, _ast.While)) and node is outer.body[0] and outer not in self.entered:
                self.entered.add(outer)
                self.note(hook.pitfalls.in_loop(outer), frame, outer.lineno)
            if isinstance(node, _ast.For):
                self.check_size(frame, node)
            elif isinstance(node, _ast.While):
                self.check_progress(frame)

    def on_return(self, frame: "Any", value: "Any") -> None:
        self.depth -= 1
        self.sizes = {key: size for key, size in self.sizes.items() if key[0] != id(frame)}
        if self.depth == 0 and frame.f_code.co_name == self.function_asked:
            # A frame is also left by an exception, and by a `yield`.
            has_returned = not self.is_raising and not frame.f_code.co_flags & CO_GENERATOR
            evidence = hook.pitfalls.in_return(frame, value) if has_returned else ""
            self.ending = [hook.scene.sighting(evidence, frame, frame.f_lineno)] if evidence else []

    def note(self, evidence: str, frame: "Any", line: int) -> None:
        if evidence and evidence not in self.pitfalls:
            self.pitfalls[evidence] = hook.scene.sighting(evidence, frame, line)

    def check_size(self, frame: "Any", loop: "Any") -> None:
        """Notices a list that has changed its size since the last round of a loop through it."""
        items = hook.scene.value_of(loop.iter, frame)
        if type(items) is not list or not isinstance(loop.iter, _ast.Name):
            return
        key = (id(frame), frame.f_lineno)
        if self.sizes.get(key, len(items)) != len(items) and hook.pitfalls.resizes(loop, loop.iter.id):
            self.note(f"seen: resized {loop.iter.id}", frame, frame.f_lineno)
        self.sizes[key] = len(items)

    def check_progress(self, frame: "Any") -> None:
        """Ends the run at a loop whose variables are the same from one round to the next."""
        key = (id(frame), frame.f_lineno)
        self.rounds[key] = self.rounds.get(key, 0) + 1
        if hook.request["complaint"] != "timeout" or self.rounds[key] not in (SUSPECT_ROUNDS, SUSPECT_ROUNDS + 1):
            return
        state = hook.scene.state_of(frame)
        if state and state == self.last_state:
            self.crash = [hook.scene.sighting("seen: stuck", frame, frame.f_lineno)]
            self.leave()
        self.last_state = state

    def stop_tracing(self) -> None:
        if hook.request["complaint"] == "timeout":
            self.leave()
        sys.settrace(None)
        self.ending = []

    def on_error(self, error: BaseException) -> None:
        self.crash = hook.crashes.sightings_of(error)

    def on_timer(self, _signal_number: int, frame: "Any") -> None:
        if time.process_time() < hook.request["cpu_seconds"] * SLOW_IMPORT_SHARE:
            return
        while frame:
            nodes = hook.scene.nodes_at(frame) if hook.scene.is_the_students(frame) else []
            if any(isinstance(node, hook.trees.IMPORTS) for node in nodes):
                self.crash = [hook.scene.sighting("seen: importing", frame, frame.f_lineno)]
            frame = frame.f_back
        self.leave()

    def report(self) -> None:
        sys.settrace(None)
        complaint = hook.request["complaint"]
        sightings = list(self.crash) if complaint in ("crash", "timeout") else []
        sightings += self.pitfalls.values()
        # Where a wrong value was returned says little once there is a likely cause.
        if complaint == "wrong-result" and not sightings:
            sightings = self.ending
        for sighting in sightings:
            hook.values.send("'seen'", *sighting)

    def leave(self) -> "NoReturn":
        self.report()
        os._exit(0)


def function_asked() -> str:
    """Returns the name of the function or method whose result the case's last statement shows."""
    if not hook.request["calls"]:
        return ""
    tree: Any = compile(hook.request["calls"][-1], "case", "exec", _ast.PyCF_ONLY_AST)
    function = getattr(getattr(tree.body[-1], "value", None), "func", None)
    return str(getattr(function, "id", None) or getattr(function, "attr", ""))


def main() -> None:
    adapter = hook.calls if hasattr(hook, "calls") else hook.program
    tracer = Tracer()
    hook.values.error_listeners.append(tracer.on_error)
    sys.setrecursionlimit(RECURSION_LIMIT)
    if hook.request["complaint"] == "timeout":
        timers.signal(timers.SIGVTALRM, tracer.on_timer)
        timers.setitimer(timers.ITIMER_VIRTUAL, TIMER_SECONDS, TIMER_SECONDS)
    sys.settrace(tracer.on_call)
    try:
        adapter.main()
    finally:
        tracer.report()
