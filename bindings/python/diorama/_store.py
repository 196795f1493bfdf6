"""What a store has in Python beyond the calls of the C API: freeing one flushes its world."""

from __future__ import annotations

import weakref
from contextlib import ExitStack
from typing import TYPE_CHECKING

from diorama import c
from diorama._handles import Handle, Pointer, this_thread

if TYPE_CHECKING:
    from diorama._calls import Call


class _StorePointer(Pointer):
    def __init__(self, address: int) -> None:
        super().__init__(address, c.dio_store_free)
        #: The flush reads one of these, so no other thread may be changing it.
        self.worlds: weakref.WeakSet[Handle] = weakref.WeakSet()

    def free(self) -> None:
        with ExitStack() as locks:
            for world in sorted(self.worlds, key=id):
                locks.enter_context(world._lock)
            super().free()

    def collect(self) -> None:
        try:
            super().collect()
        finally:
            # Nobody can try again. Python prints the error, and the next writer is let in.
            if self.address and not this_thread.calls:
                c.dio_store_discard(self.address)
                self.free()


class StoreBase(Handle):
    _is_freed_at_exit = True
    _pointer: _StorePointer

    @classmethod
    def _point_at(cls, address: int) -> Pointer:
        return _StorePointer(address)

    def _used_with(self, call: Call) -> None:
        if call.world is not None:
            self._pointer.worlds.add(call.world)
