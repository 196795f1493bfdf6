"""Python functions as the library's callbacks.

C is given only functions that last for ever, and as `user` a number that finds the Python ones for
as long as something keeps them. So it never holds a pointer that could dangle.
"""

from __future__ import annotations

import ctypes
from collections.abc import Callable
from typing import Any

from diorama import c
from diorama._calls import Call, Callbacks
from diorama._conversions import encoded
from diorama._handles import this_thread
from diorama.errors import Error


class CallbackType:
    def __init__(self, prototype: Any, user_at: int, run: Callable[..., bool]) -> None:
        self._prototype = prototype
        self._user_at = user_at
        self._run = run
        self._c_functions: dict[str, Any] = {}

    def null(self) -> Any:
        return self._prototype()

    def c_function(self, name: str) -> Any:
        """Callbacks that share a `user` are told apart by their parameter's name."""
        made = self._prototype(lambda *arguments: self._enter(name, arguments))
        return self._c_functions.setdefault(name, made)

    def _enter(self, name: str, arguments: tuple[Any, ...]) -> int:
        has_status = self._prototype._restype_ is c.dio_status
        try:
            with Call() as call:
                function = Callbacks.by_user[arguments[self._user_at]].functions[name]
                answer = self._run(call, function, *arguments)
        except BaseException as error:
            # An exception cannot pass through C. The call that ran the callback raises it.
            if this_thread.calls:
                this_thread.calls[-1].defer(error, is_cause=has_status)
            if not has_status:
                return False
            status = error.status if isinstance(error, Error) else c.DIO_CANCELLED
            return int(c.dio_fail(status, _message(error)))
        return c.DIO_OK if has_status else answer


def _message(error: BaseException) -> bytes:
    try:
        message = str(error) if isinstance(error, Error) else repr(error)
    except Exception:
        message = type(error).__name__
    return message.encode(errors="replace")


def callback_type(prototype: Any, user_at: int) -> Callable[[Callable[..., bool]], CallbackType]:
    return lambda run: CallbackType(prototype, user_at, run)


def held(content: bytes) -> bytes:
    """Keeps what a callback gives until the library has copied it."""
    this_thread.held = content
    return content


def give_bytes(answer: bytes | str, address: Any, size: Any) -> None:
    content = held(answer if isinstance(answer, bytes) else encoded(answer))
    address[0] = ctypes.cast(ctypes.c_char_p(content), ctypes.c_void_p)
    size[0] = len(content)


def give_list(answer: list[Any], items: Any, capacity: int, total: Any) -> None:
    for index, item in enumerate(answer[:capacity]):
        items[index] = item
    total[0] = len(answer)
