"""Conversions that need a world, but hold nothing while the call runs."""

from __future__ import annotations

import ctypes
from typing import TYPE_CHECKING

from diorama import c
from diorama._entity import Entity
from diorama._library import bind
from diorama._types import EntityLike, Value
from diorama.errors import BadRequestError

if TYPE_CHECKING:
    from diorama._api import World

__tracebackhide__ = True

# ctypes would end a string at its first NUL.
_key_address = bind("dio_value_key_at", ctypes.c_void_p, ctypes.c_void_p, ctypes.c_size_t)
_string_address = bind("dio_value_string", ctypes.c_void_p, ctypes.c_void_p)


def _required(world: World | None) -> World:
    if world is None:
        raise BadRequestError("this call has no world, so it can take no entity")
    return world


def handle_of(world: World | None, entity: EntityLike | None) -> int:
    if isinstance(entity, Entity):
        return entity.handle
    if isinstance(entity, str):
        return _required(world).find(entity).handle
    if entity is not None:
        raise TypeError(f"expected an Entity or its name, not {type(entity).__name__}")
    return 0


def entity_in(world: World | None, handle: int) -> Entity:
    return Entity(_required(world), handle)


def entity_or_none(world: World | None, handle: int) -> Entity | None:
    return Entity(world, handle) if handle and world is not None else None


def _key_at(value: int | None, index: int) -> str:
    size = c.dio_value_key_size_at(value, index)
    return ctypes.string_at(_key_address(value, index), size).decode()


def read_value(world: World | None, value: int | None) -> Value:
    match c.dio_value_kind(value):
        case c.DIO_KIND_BOOL:
            return c.dio_value_bool(value)
        case c.DIO_KIND_INT:
            return c.dio_value_int(value)
        case c.DIO_KIND_FLOAT:
            return c.dio_value_float(value)
        case c.DIO_KIND_ENTITY:
            return entity_or_none(world, c.dio_value_entity(value))
        case c.DIO_KIND_STRING:
            size = c.dio_value_string_size(value)
            return ctypes.string_at(_string_address(value), size).decode()
        case c.DIO_KIND_LIST:
            indexes = range(c.dio_value_count(value))
            return [read_value(world, c.dio_value_at(value, index)) for index in indexes]
        case c.DIO_KIND_MAP:
            return {
                _key_at(value, index): read_value(world, c.dio_value_at(value, index))
                for index in range(c.dio_value_count(value))
            }
    return None


def take_value(world: World | None, value: int | None) -> Value:
    try:
        return read_value(world, value)
    finally:
        c.dio_value_free(value)
