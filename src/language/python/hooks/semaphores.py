"""Makes multiprocessing work where a run may not touch /dev/shm: its locks live in plain files.

The C library keeps a named semaphore in /dev/shm, and a run has one of its own only where
namespaces work. An unnamed semaphore can be in any memory that processes share, such as a mapped
file.

This is loaded only once the program has imported multiprocessing, so it may import more than the
other hooks do.
"""

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

# Room for a `sem_t`.
SEMAPHORE_BYTES = 64
SHARED_BETWEEN_PROCESSES = 1


def install(multiprocessing: "Any") -> None:
    import _multiprocessing  # type: ignore[import-not-found]

    prefer_fork(multiprocessing.context)
    native: Any = _multiprocessing.SemLock
    if not can_make_native_lock(native):
        vars(_multiprocessing).update(SemLock=lock_class_in_files(native), sem_unlink=lambda name: None)
        # Shared values and arrays would look for /dev/shm too.
        __import__("multiprocessing.heap").heap.Arena._dir_candidates = []


def prefer_fork(contexts: "Any") -> None:
    """Replaces Python 3.14's default, `forkserver`, whose sockets not all kernels confine."""
    if contexts._default_context._default_context is contexts._concrete_contexts["forkserver"]:
        contexts._default_context._default_context = contexts._concrete_contexts["fork"]


def can_make_native_lock(native: "Any") -> bool:
    try:
        # The arguments are those of `SemLock.__init__` below.
        native(1, 1, 1, f"/gabarito-{os.getpid()}", True)
    except PermissionError:
        return False
    return True


def lock_class_in_files(native: "Any") -> type:
    """Returns a `SemLock` that keeps its semaphore in a file, and is otherwise the native one."""
    import ctypes
    import mmap

    # Kept for ever, since a mapping that is collected goes away.
    mappings = []

    def address_of(name: str) -> int:
        """Maps the file of this semaphore, whose name starts with a slash."""
        with open(f"{os.environ['TMPDIR']}/.{name[1:]}", "a+b") as file:
            file.truncate(SEMAPHORE_BYTES)
            mappings.append(ctypes.c_char.from_buffer(mmap.mmap(file.fileno(), SEMAPHORE_BYTES)))
        return ctypes.addressof(mappings[-1])

    class SemLock:
        SEM_VALUE_MAX = native.SEM_VALUE_MAX

        def __init__(self, kind: int, value: int, max_value: int, name: str, unlink: bool) -> None:
            name += f"-{os.getpid()}-{len(mappings)}"
            address = address_of(name)
            ctypes.CDLL(None).sem_init(ctypes.c_void_p(address), SHARED_BETWEEN_PROCESSES, value)
            # Given no name, the native class takes the address as it is.
            self.lock = native._rebuild(address, kind, max_value, None)
            # A spawned process finds the file by this.
            self.name = None if unlink else name

        @classmethod
        def _rebuild(cls, handle: int, kind: int, max_value: int, name: str) -> "SemLock":
            """Makes the same lock again in a spawned process."""
            self = cls.__new__(cls)
            self.lock = native._rebuild(address_of(name), kind, max_value, None)
            self.name = name
            return self

        def __getattr__(self, attribute: str) -> "Any":
            return getattr(self.lock, attribute)

    return SemLock
