"""One call of the C API: the objects, callbacks and temporaries that it holds while it runs."""

from __future__ import annotations

import builtins
import ctypes
import itertools
import json
import math
import re
import weakref
from collections.abc import Callable, Mapping, Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar

from diorama import c
from diorama._conversions import encoded, integer, text
from diorama._entity import Entity
from diorama._handles import Handle, this_thread
from diorama._types import Json, ValueLike
from diorama._values import entity_in
from diorama._world import WorldBase
from diorama.errors import Error, InvalidValueError

if TYPE_CHECKING:
    from diorama._api import World
    from diorama._callbacks import CallbackType

__tracebackhide__ = True

H = TypeVar("H", bound=Handle)

#: So that a callback is handed the very `World` that its caller has.
_worlds: weakref.WeakValueDictionary[int, World] = weakref.WeakValueDictionary()


class Callbacks:
    """The Python functions that one call gave the library, until it is done with them.

    The handles keep this alive, and no table does: a function often refers to its world in turn.
    """

    by_user: ClassVar[weakref.WeakValueDictionary[int, Callbacks]] = weakref.WeakValueDictionary()
    _users = itertools.count(1)

    def __init__(self) -> None:
        self.functions: dict[str, Callable[..., object]] = {}
        self.user = next(self._users)
        self.by_user[self.user] = self


def _forget(user: int) -> None:
    if (callbacks := Callbacks.by_user.get(user)) is not None:
        callbacks.functions.clear()


_forget_in_c = c.dio_release_fn(_forget)


class Call:
    def __init__(self, *handles: Handle | None) -> None:
        self._handles = [handle for handle in handles if isinstance(handle, Handle)]
        self._world: World | None = None
        self._acquired: list[Handle] = []
        self._keepers: list[Handle] = []
        self._lent: Handle | None = None
        self._own: Callbacks | None = None
        self._inherited: frozenset[Callbacks] = frozenset()
        self._temporaries: list[tuple[Callable[[Any], object], Any]] = []
        self._raised: list[BaseException] = []
        self._failed_by_callback = False

    def __enter__(self) -> Self:
        this_thread.calls.append(self)
        try:
            # In one order, so that two threads cannot each wait for the other.
            for handle in sorted(self._handles, key=id):
                self._acquire(handle)
        except BaseException:
            self.__exit__()
            raise
        return self

    def __exit__(self, *_: object) -> None:
        calls = this_thread.calls
        calls.pop()
        for free, address in self._temporaries:
            free(address)
        if self._own is not None:
            c.dio_on_release(_forget_in_c, self._own.user)
        if self._keepers:
            self._hand_on_callbacks()
        for handle in self._acquired:
            handle._release()
        if self._lent is not None:
            with self._lent._lock:
                self._lent._pointer.address = 0
            if calls:
                calls[-1]._inherited |= self._lent._callbacks
        while not calls and this_thread.garbage:
            this_thread.garbage.pop().collect()
        self._raise_deferred()

    def _acquire(self, handle: Handle) -> None:
        handle._acquire()
        self._acquired.append(handle)

    def _all_callbacks(self) -> frozenset[Callbacks]:
        found = self._inherited.union(*(handle._callbacks for handle in self._acquired))
        return found if self._own is None else found | {self._own}

    def _hand_on_callbacks(self) -> None:
        if self._keepers == self._acquired and self._own is None and not self._inherited:
            return
        callbacks = self._all_callbacks()
        for keeper in self._keepers:
            with keeper._lock:
                every = keeper._callbacks | callbacks
                keeper._callbacks = frozenset(one for one in every if one.functions)

    # Failure

    def check(self, status: int) -> None:
        if status and self._failed_by_callback:
            self._raise_deferred()
        Error._check(status)

    def defer(self, error: BaseException, is_cause: bool) -> None:
        """Takes what a callback raised. With `is_cause`, the library was told of it too."""
        self._raised.append(error)
        self._failed_by_callback |= is_cause

    def _raise_deferred(self) -> None:
        raised, self._raised = self._raised, []
        if len(raised) > 1:
            raise BaseExceptionGroup("several callbacks failed", raised)
        if raised:
            raise raised.pop()

    # Objects

    @property
    def world(self) -> World | None:
        """That of the call's entities: of two worlds, the second."""
        for handle in reversed(self._handles):
            if self._world is None:
                self._world = handle._home()
        return self._world

    def address(self, handle: Handle, kind: type[Handle], keeps: bool = False) -> int:
        """With `keeps`, the call may leave callbacks in it."""
        if not isinstance(handle, kind):
            raise TypeError(f"expected a {kind.__name__}, not {type(handle).__name__}")
        if handle not in self._acquired:
            self._acquire(handle)
        if keeps:
            self._keepers.append(handle)
        handle._used_with(self)
        return handle._pointer.address

    def adopt(self, kind: type[H], address: int | None, keeps: bool) -> H:
        assert address is not None
        made = kind._at(address, is_owner=True)
        if keeps:
            self._keepers.append(made)
        if isinstance(made, WorldBase):
            _worlds[address] = self._world = made._home()
        made._used_with(self)
        return made

    def fork(self, kind: type[World], address: int | None) -> World | None:
        if address is None:
            return None
        fork = ctypes.c_void_p()
        self.check(c.dio_fork(address, fork))
        return self.adopt(kind, fork.value, keeps=True)

    def lend(self, kind: type[World], address: int) -> World:
        """The world that a callback is handed. One that Python does not own ends with the call."""
        world = _worlds.get(address)
        if world is None or world._pointer.address != address:
            self._lent = world = kind._at(address, is_owner=False)
            world._callbacks = world._callbacks.union(
                *(call._all_callbacks() for call in this_thread.calls)
            )
        self._world = world
        return world

    # Callbacks

    def _own_callbacks(self) -> Callbacks:
        if self._own is None:
            self._own = Callbacks()
        return self._own

    @property
    def user(self) -> int:
        return self._own_callbacks().user

    def callback(
        self, kind: CallbackType, name: str, function: Callable[..., object] | None
    ) -> Any:
        if function is None:
            return kind.null()
        if not callable(function):
            raise TypeError(f"{name} must be callable, and not a {type(function).__name__}")
        self._own_callbacks().functions[name] = function
        return kind.c_function(name)

    # Values, text and bytes

    def json(self, given: Json) -> builtins.bytes:
        return text(given) if isinstance(given, str) else self._to_json(given, is_value=False)

    def value(self, given: ValueLike) -> int | None:
        made = ctypes.c_void_p()
        world = None if self.world is None else self.address(self.world, WorldBase)
        self.check(c.dio_value_from_json(world, self._to_json(given, is_value=True), made))
        self._temporaries.append((c.dio_value_free, made.value))
        return made.value

    def _to_json(self, given: ValueLike, is_value: bool) -> builtins.bytes:
        def key(name: str) -> str:
            # In a value, a key that looks like the JSON of an entity is only a key.
            return f"${name}" if is_value and re.fullmatch(r"\$+entity", name) else name

        def plain(part: object) -> object:
            if isinstance(part, int):
                integer(part, ctypes.c_int64)
            if isinstance(part, float) and not math.isfinite(part):
                raise InvalidValueError(f"{part} is not a finite number")
            if part is None or isinstance(part, int | float | str):
                return part
            if isinstance(part, Entity):
                return {"$entity": entity_in(self.world, part.handle).id}
            if isinstance(part, Mapping) and all(isinstance(name, str) for name in part):
                return {key(name): plain(item) for name, item in part.items()}
            if isinstance(part, Sequence) and not isinstance(part, builtins.bytes | bytearray):
                return [plain(item) for item in part]
            raise TypeError(f"{part!r} is not None, a number, a str, an Entity, a list or a dict")

        return encoded(json.dumps(plain(given), ensure_ascii=False))

    def take_actions(self, actions: int | None) -> list[c.dio_action]:
        self._temporaries.append((c.dio_actions_free, actions))
        return [c.dio_actions_at(actions, at)[0] for at in range(c.dio_actions_count(actions))]

    def take_bytes(self, address: int | None, size: int) -> builtins.bytes:
        assert address is not None
        self._temporaries.append((c.dio_free, address))
        return ctypes.string_at(address, size)

    def take_text(self, address: int | None) -> str:
        return "" if address is None else self.take_bytes(address, -1).decode()

    def bytes(self, given: builtins.bytes | str) -> tuple[ctypes.c_void_p, int]:
        content = encoded(given) if isinstance(given, str) else memoryview(given).tobytes()
        # The cast keeps `content` alive.
        return ctypes.cast(ctypes.c_char_p(content), ctypes.c_void_p), len(content)
