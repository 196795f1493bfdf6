"""An entity of a world, and its traits as mappings."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from diorama._types import EntityLike, Value, ValueLike
from diorama.errors import NotFoundError

if TYPE_CHECKING:
    from diorama._api import World


class Entity:
    """A handle, and the world in which it is read. It equals the same entity in any fork.

    Once it has been removed, reading it raises `NotFoundError`.
    """

    __slots__ = ("handle", "world")

    def __init__(self, world: World, handle: int) -> None:
        self.world = world
        self.handle = handle

    def __eq__(self, other: object) -> bool:
        return self.handle == other.handle if isinstance(other, Entity) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.handle)

    def __repr__(self) -> str:
        if not self.world._pointer.address or not self.exists:
            return "<Entity, gone>"
        return f"<Entity {self.world.describe(self)}>"

    def _checked_world(self) -> World:
        # The C API's plain questions would answer "" or none.
        self.world.check_entity(self)
        return self.world

    @property
    def exists(self) -> bool:
        return self.world.exists(self)

    @property
    def id(self) -> str:
        return self._checked_world().id(self)

    @property
    def type(self) -> str:
        return self._checked_world().type(self)

    @property
    def name(self) -> str:
        return self._checked_world().name(self)

    @name.setter
    def name(self, name: str) -> None:
        self.world.rename(self, name)

    @property
    def key(self) -> str:
        return self._checked_world().key(self)

    @key.setter
    def key(self, key: str) -> None:
        self.world.set_key(self, key)

    @property
    def location(self) -> Entity | None:
        """Setting it moves the entity, under no rule of any story."""
        return self._checked_world().location(self)

    @location.setter
    def location(self, place: EntityLike | None) -> None:
        self.world.move(self, place)

    @property
    def contents(self) -> list[Entity]:
        return self.world.contents(self)

    @property
    def descendants(self) -> list[Entity]:
        return self.world.descendants(self)

    @property
    def tags(self) -> list[str]:
        return self.world.tags(self)

    @property
    def traits(self) -> Traits:
        return Traits(self)


class Traits(Mapping[str, "Fields"]):
    """An entity's traits by name, live. Assigning attaches one, and `del` detaches it."""

    def __init__(self, entity: Entity) -> None:
        self.entity = entity

    def __repr__(self) -> str:
        return f"<Traits of {self.entity!r}>"

    def __contains__(self, trait: object) -> bool:
        return isinstance(trait, str) and self.entity._checked_world().has(self.entity, trait)

    def __getitem__(self, trait: str) -> Fields:
        entity = self.entity
        if not entity.world.has(entity, trait):
            entity._checked_world().resolve_trait(trait)
            raise NotFoundError(f"{entity.world.describe(entity)} has no trait {trait}")
        return Fields(entity, trait)

    def __setitem__(self, trait: str, fields: Mapping[str, ValueLike]) -> None:
        self.entity.world.attach_json(self.entity, trait, fields)

    def __delitem__(self, trait: str) -> None:
        self.entity.world.detach(self.entity, self[trait].trait)

    def __iter__(self) -> Iterator[str]:
        world = self.entity.world
        return iter([world.trait_name(trait) for trait in world.traits(self.entity)])

    def __len__(self) -> int:
        return len(self.entity.world.traits(self.entity))


class Fields(Mapping[str, Value]):
    """One trait's fields, live. A key may be a path, such as "exits/north/to".

    A list or a dict that is read is a copy. `del` resets a field, or takes an item out of one.
    """

    def __init__(self, entity: Entity, trait: str) -> None:
        self.entity = entity
        self.trait = trait

    def _all(self) -> dict[str, Value]:
        return dict(self.entity.world.get_value(self.entity, self.trait))

    def __getitem__(self, path: str) -> Value:
        # Not `peek`: a finalizer or a signal handler could write the field while it is being read.
        return self.entity.world.get_value(self.entity, self.trait, path)

    def __setitem__(self, path: str, value: ValueLike) -> None:
        entity = self.entity
        # `set_value` takes any value, but has to send it as JSON.
        if isinstance(value, bool):
            entity.world.set_bool(entity, self.trait, path, value)
        elif isinstance(value, int):
            entity.world.set_int(entity, self.trait, path, value)
        elif isinstance(value, float):
            entity.world.set_float(entity, self.trait, path, value)
        elif isinstance(value, str) and "\0" not in value:
            entity.world.set_string(entity, self.trait, path, value)
        else:
            entity.world.set_value(entity, self.trait, path, value)

    def __delitem__(self, path: str) -> None:
        self.entity.world.erase(self.entity, self.trait, path)

    def __iter__(self) -> Iterator[str]:
        return iter(self._all())

    def __len__(self) -> int:
        return len(self._all())

    def __repr__(self) -> str:
        return f"<{self.trait} {self._all()!r}>"
