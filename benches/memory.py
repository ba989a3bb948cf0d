"""Measures what all the processes that this one has started hold together."""

import os
import threading
from collections.abc import Callable
from pathlib import Path

SECONDS_BETWEEN_LOOKS = 0.01


def peak_mib(action: Callable[[], object]) -> float:
    """Does the action, and returns the largest sum that was seen. A shared page counts in each process."""
    thread = threading.Thread(target=action)
    thread.start()
    pages = 0
    while thread.is_alive():
        pages = max(pages, sum(map(pages_under, children(os.getpid()))))
        thread.join(SECONDS_BETWEEN_LOOKS)
    return pages * os.sysconf("SC_PAGE_SIZE") / 2**20


def pages_under(pid: int) -> int:
    try:
        resident = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    except OSError:
        return 0
    return resident + sum(map(pages_under, children(pid)))


def children(pid: int) -> list[int]:
    found: list[int] = []
    try:
        for thread in Path(f"/proc/{pid}/task").iterdir():
            found += map(int, (thread / "children").read_text().split())
    except OSError:
        # It has just ended.
        pass
    return found
