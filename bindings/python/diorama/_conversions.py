"""Conversions that need no world. ctypes would silently cut a text at a NUL, or wrap a number."""

import ctypes
import operator
import os
from collections.abc import Iterable
from typing import Any, TypeVar

from diorama._types import File
from diorama.errors import InvalidValueError

T = TypeVar("T")


def encoded(string: str) -> bytes:
    if not isinstance(string, str):
        raise TypeError(f"expected a str, not {type(string).__name__}")
    # A lone surrogate is left for the library to refuse.
    return string.encode("utf-8", "surrogatepass")


def text(string: str) -> bytes:
    utf8 = encoded(string)
    if "\0" in string:
        raise InvalidValueError(f"{string!r} cannot be passed, as it has a NUL in it")
    return utf8


def file_name(file: File) -> bytes:
    return text(os.fspath(file))


def letter(string: str) -> bytes:
    utf8 = text(string)
    if len(utf8) != 1:
        raise InvalidValueError(f"{string!r} is not one letter of ASCII")
    return utf8


def decoded(utf8: bytes | None) -> str:
    return utf8.decode() if utf8 else ""


def integer(number: int, c_type: Any) -> int:
    whole = operator.index(number)
    if c_type(whole).value != whole:
        raise InvalidValueError(f"{whole} is out of range")
    return whole


def real(number: float) -> float:
    return ctypes.c_double(number).value


def instance(given: object, kind: type[T], hint: str = "") -> T:
    if not isinstance(given, kind):
        raise TypeError(f"expected {kind.__name__}, not {type(given).__name__}{hint}")
    return given


def sequence(items: Iterable[T]) -> Iterable[T]:
    if isinstance(items, str):
        raise TypeError(f"expected a list, such as [{items!r}], and not a str")
    return items


def array(c_type: Any, items: list[Any]) -> tuple[Any, int]:
    return (c_type * len(items))(*items), len(items)


class Listing:
    """The array for a call that gives a list. The call is repeated if that was too short."""

    _FIRST_CAPACITY = 64

    def __init__(self, c_type: Any) -> None:
        self._c_type = c_type
        self._array: Any = ()
        self._total = ctypes.c_size_t(self._FIRST_CAPACITY)

    def wants_room(self) -> bool:
        return self._total.value > len(self._array)

    def arguments(self) -> tuple[Any, int, ctypes.c_size_t]:
        self._array = (self._c_type * self._total.value)()
        return self._array, len(self._array), self._total

    def items(self) -> list[Any]:
        return list(self._array[: self._total.value])
