"""The library's objects, and when they are freed."""

from __future__ import annotations

import threading
import weakref
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, Self

from diorama.errors import BadRequestError, BusyError, Error

if TYPE_CHECKING:
    from diorama._api import World
    from diorama._calls import Call, Callbacks


class _ThisThread(threading.local):
    def __init__(self) -> None:
        #: The calls that are running, outermost first.
        self.calls: list[Call] = []
        #: What was collected meanwhile. The library may refuse to free it inside a callback.
        self.garbage: list[Pointer] = []
        #: What a callback last gave the library, which copies it on return.
        self.held: object = None


this_thread = _ThisThread()


class Pointer:
    """An object's address, or 0 once it has gone. It outlives its handle, in order to free it."""

    def __init__(self, address: int, free: Callable[[int], int | None]) -> None:
        self.address = address
        self._free = free

    def free(self) -> None:
        if self.address:
            Error._check(self._free(self.address))
            self.address = 0

    def collect(self) -> None:
        if this_thread.calls:
            this_thread.garbage.append(self)
        else:
            self.free()


class Handle:
    """Its object is freed by `free`, at the end of a `with`, or when nothing refers to it."""

    _free: ClassVar[Callable[..., Any]]
    _thread_safe: ClassVar[bool]
    #: Few are, since a daemon thread may still be using them.
    _is_freed_at_exit: ClassVar[bool] = False
    _pointer: Pointer
    _lock: threading.RLock
    #: How many calls are using it.
    _uses: int
    #: The callbacks that the library may yet run for it.
    _callbacks: frozenset[Callbacks]
    _is_owner: bool

    def __init__(self) -> None:
        name = type(self).__name__
        raise TypeError(f"a {name} is made by a function such as {name}.open or {name}.new")

    @classmethod
    def _at(cls, address: int, is_owner: bool) -> Self:
        made = cls.__new__(cls)
        made._pointer = cls._point_at(address)
        made._lock = threading.RLock()
        made._uses = 0
        made._callbacks = frozenset()
        made._is_owner = is_owner
        if is_owner:
            finalizer = weakref.finalize(made, made._pointer.collect)
            finalizer.atexit = cls._is_freed_at_exit  # type: ignore[misc]
        return made

    @classmethod
    def _point_at(cls, address: int) -> Pointer:
        return Pointer(address, cls._free)

    def _used_with(self, call: Call) -> None:
        """It is an argument of the call, or its result."""

    def free(self) -> None:
        """Frees it now. Any later use raises `BadRequestError`."""
        with self._lock:
            if self._uses > 0 or (self._pointer.address and not self._is_owner):
                raise BusyError(f"a call is using this {type(self).__name__}; free it after")
            self._pointer.free()
            self._callbacks = frozenset()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.free()

    def __reduce__(self) -> str:
        raise TypeError(
            f"a {type(self).__name__} cannot be copied or pickled; fork or save a world"
        )

    def _home(self) -> World | None:
        """The world of the entities that its calls take and give."""
        return None

    def _address(self) -> int:
        if not (address := self._pointer.address):
            fate = "has been freed" if self._is_owner else "was lent only to a callback"
            raise BadRequestError(f"this {type(self).__name__} {fate}")
        return address

    def _acquire(self) -> None:
        """Keeps it from being freed and, unless it is thread-safe, from other threads."""
        with self._lock:
            self._address()
            self._uses += 1
            if not self._thread_safe:
                self._lock.acquire()

    def _release(self) -> None:
        with self._lock:
            self._uses -= 1
            if not self._thread_safe:
                self._lock.release()
