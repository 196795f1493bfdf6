"""Writes `diorama._api`: a typed, checked function or method for each function of the C API."""

from collections import defaultdict
from collections.abc import Iterator

import facts
from c_api import Api
from c_shapes import class_name, is_absorbed
from crossings import Crossings
from declarations import callback, docstring, enumeration, record
from methods import Method

_PREAMBLE = """\
from __future__ import annotations
import ctypes, dataclasses, enum, warnings
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any, TypeAlias
from diorama import c
from diorama._calls import Call
from diorama._callbacks import callback_type, give_bytes, give_list, held
from diorama._conversions import (
    Listing, array, decoded, file_name, instance, integer, letter, real, sequence, text as c_text)
from diorama._entity import Entity
from diorama._handles import Handle
from diorama._store import StoreBase
from diorama._types import EntityLike, File, Json, Value, ValueLike
from diorama._values import entity_in, entity_or_none, handle_of, read_value, take_value
from diorama._world import Area, WorldBase
from diorama.errors import Error
__tracebackhide__ = True"""


def typed_layer(api: Api, exported: list[str]) -> Iterator[str]:
    """Adds its public names to `exported`."""
    crossings = Crossings(api)
    yield _PREAMBLE
    for typedef in api.typedefs:
        if typedef.name in crossings.enums:
            exported.append(class_name(typedef.name))
            yield from enumeration(crossings, typedef)
    for constant in api.constants:
        if constant.enumeration is None:
            exported.append(constant.name.removeprefix("DIO_"))
            yield f"{exported[-1]} = c.{constant.name}"
    for struct in crossings.records.values():
        exported.append(class_name(struct.name))
        yield from record(crossings, struct)
    for function in api.callbacks:
        if is_absorbed(function):
            continue
        exported.append(class_name(function.name))
        yield from callback(crossings, function)

    classes: dict[str, list[str]] = defaultdict(list)
    for function in api.functions:
        if is_absorbed(function):
            continue
        home = crossings.home(function)
        self_is = "self.world" if home.owner in facts.AREAS else "self"
        method = Method(crossings, function, home.receiver, self_is)
        if home.owner is None:
            exported.append(home.name)
            yield from method.lines(home.name, in_class=False)
        else:
            classes[home.owner] += method.lines(home.name, in_class=True)
    for owner, lines in classes.items():
        exported.append(facts.AREAS.get(owner, class_name(owner)))
        yield from _class_head(api, owner)
        yield from (f"    {line}" for line in lines)


def _class_head(api: Api, owner: str) -> Iterator[str]:
    if owner in facts.AREAS:
        yield f"class {facts.AREAS[owner]}(Area):"
        yield f"    {docstring('', f'dio_{owner}_*')}"
        return
    doc = next(struct.doc for struct in api.structs if struct.name == owner)
    base = {"dio_world": "WorldBase", "dio_store": "StoreBase"}.get(owner, "Handle")
    yield f"class {class_name(owner)}({base}):"
    yield f"    {docstring(doc, owner)}"
    yield f"    _free = staticmethod(c.{owner}_free)"
    yield f"    _thread_safe = {owner in facts.THREAD_SAFE}"
    if owner == "dio_document":
        yield "    def _home(self) -> World | None: return self.world"
    if owner == "dio_world":
        for prefix, area in facts.AREAS.items():
            yield "    @property"
            yield f"    def {prefix}(self) -> {area}: return {area}(self)"
