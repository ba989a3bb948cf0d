"""Makes Python on Windows do what it does on Linux, where a grade would otherwise differ."""

import _locale
import _signal  # type: ignore[import-not-found]
import _thread
import builtins
import io
import os
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# `newline` is the sixth parameter of `open`, and so the fourth after its file and mode.
PLACE_OF_NEWLINE = 3
TICK_SECONDS = 0.02

real_open: "Any" = open
real_sleep = time.sleep


def write_line_feeds() -> None:
    """Keeps text files from getting CRLF. Afterwards it could not be told from a CRLF that was meant."""
    vars(builtins)["open"] = vars(io)["open"] = OpenAsOnLinux()
    vars(os)["linesep"] = "\n"


def hide_the_users_locale() -> None:
    """Makes `setlocale(LC_ALL, "")` choose the plain locale, as a run's LANG does on Linux."""
    real_setlocale = _locale.setlocale

    def setlocale(category: int, name: "str | None" = None) -> str:
        return real_setlocale(category, "C" if name == "" else name)

    vars(_locale)["setlocale"] = setlocale


def read_passwords_from_stdin(getpass: "Any") -> None:
    """Linux does so when there is no terminal. Here `getpass` would wait at a hidden console."""
    getpass.getpass = getpass.fallback_getpass


class OpenAsOnLinux:
    """Stands in for `open`. It is no function, which would become a method in a class's body."""

    def __call__(self, file: "Any", mode: str = "r", *others: "Any", **options: "Any") -> "Any":
        try:
            opened = real_open(file, mode, *others, **options)
        except Exception as error:
            # The student's traceback should end in their own line.
            error.__traceback__ = None
            raise
        newline = others[PLACE_OF_NEWLINE] if len(others) > PLACE_OF_NEWLINE else options.get("newline")
        if newline is None and "b" not in mode and opened.writable():
            opened.reconfigure(newline="\n")
        return opened


class Timers:
    """The timers of `_signal` that count CPU time, which Windows lacks. A thread keeps them."""

    # Each timer is known by the signal that it sends. Windows has few, and these go unused in a run.
    SIGPROF = ITIMER_PROF = _signal.SIGBREAK
    SIGVTALRM = ITIMER_VIRTUAL = _signal.SIGTERM
    signal = staticmethod(_signal.signal)

    def __init__(self) -> None:
        self.deadlines: dict[int, float] = {}
        self.intervals: dict[int, float] = {}
        self.is_ticking = False

    def setitimer(self, timer: int, seconds: float, interval: float = 0) -> None:
        self.intervals[timer] = interval
        self.deadlines[timer] = time.process_time() + seconds if seconds else float("inf")
        if not self.is_ticking:
            self.is_ticking = True
            _thread.start_new_thread(self.tick, ())

    def tick(self) -> None:
        while True:
            real_sleep(TICK_SECONDS)
            for timer, deadline in list(self.deadlines.items()):
                if time.process_time() >= deadline:
                    self.setitimer(timer, self.intervals[timer], self.intervals[timer])
                    _signal.raise_signal(timer)
