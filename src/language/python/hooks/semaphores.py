"""Makes multiprocessing work where a run may not touch /dev/shm: its locks live in plain files."""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any


def install(multiprocessing: "Any") -> None:
    import _multiprocessing  # type: ignore[import-not-found]

    contexts = multiprocessing.context
    # The fork server, Python 3.14's default, needs sockets that not every kernel can confine.
    if contexts._default_context._default_context is contexts._concrete_contexts["forkserver"]:
        contexts._default_context._default_context = contexts._concrete_contexts["fork"]
    native: Any = _multiprocessing.SemLock
    try:
        native(1, 1, 1, f"/gabarito-{os.getpid()}", True)
    except PermissionError:
        vars(_multiprocessing).update(SemLock=in_files(native), sem_unlink=lambda name: None)
        __import__("multiprocessing.heap").heap.Arena._dir_candidates = []


def in_files(native: "Any") -> type:
    import ctypes
    import mmap

    mappings = []

    def attach(name: str) -> int:
        with open(f"{os.environ['TMPDIR']}/.{name[1:]}", "a+b") as file:
            file.truncate(64)
            mappings.append(ctypes.c_char.from_buffer(mmap.mmap(file.fileno(), 64)))
        return ctypes.addressof(mappings[-1])

    class SemLock:
        SEM_VALUE_MAX = native.SEM_VALUE_MAX

        def __init__(self, kind: int, value: int, most: int, name: str, unlink: bool) -> None:
            name += f"-{os.getpid()}-{len(mappings)}"
            address = attach(name)
            ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), 1, value)
            # Given no name, the native class takes the address as it is. A spawned process needs the name.
            self.lock, self.name = native._rebuild(address, kind, most, None), None if unlink else name

        @classmethod
        def _rebuild(cls, handle: int, kind: int, most: int, name: str) -> "SemLock":
            self = cls.__new__(cls)
            self.lock, self.name = native._rebuild(attach(name), kind, most, None), name
            return self

        def __getattr__(self, attribute: str) -> "Any":
            return getattr(self.lock, attribute)

    return SemLock
