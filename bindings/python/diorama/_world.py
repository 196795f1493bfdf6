"""What a world has in Python beyond the calls of the C API."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TYPE_CHECKING, cast

from diorama._conversions import sequence
from diorama._entity import Entity
from diorama._handles import Handle
from diorama._turn import Turn
from diorama._types import EntityLike
from diorama.errors import AmbiguousError, BadRequestError, NotFoundError

if TYPE_CHECKING:
    from diorama._api import World


def _lines(names: Iterable[str] | None) -> str | None:
    return None if names is None else "\n".join(sequence(names))


class WorldBase(Handle):
    def _home(self) -> World:
        return cast("World", self)

    def __getitem__(self, reference: str) -> Entity:
        """By key, else by ID, else by name."""
        return self._home().find(reference)

    def __contains__(self, entity: EntityLike) -> bool:
        try:
            return self._home().exists(entity)
        except NotFoundError:
            return False
        except AmbiguousError:
            return True

    def __iter__(self) -> Iterator[Entity]:
        """The entities that it has now, in order of creation. It may be changed meanwhile."""
        return iter(self._home().entities())

    def __len__(self) -> int:
        return self._home().count

    def __repr__(self) -> str:
        if not self._pointer.address:
            return "<World, freed>"
        return f"<World {self._home().story_identity!r} of {len(self)} entities>"

    def start(self, *, luck: Iterable[str] | None = None) -> Turn:
        """`begin_story`, with its result as a `Turn`."""
        return Turn.of(self._home().begin_story(_lines(luck)))

    def play(
        self,
        verb: str | None = None,
        thing: EntityLike | None = None,
        other: EntityLike | None = None,
        *,
        word: str = "",
        luck: Iterable[str] | None = None,
    ) -> Turn:
        """`play_turn` for the player, who with no verb waits. `luck` names what comes up."""
        from diorama._api import Action

        world = self._home()
        with self._lock:
            if verb is None and (thing is not None or other is not None or word):
                raise BadRequestError("an action with a noun or a word needs a verb")
            action = None if verb is None else Action(verb, world.player, thing, other, word)
            return Turn.of(world.play_turn(action, _lines(luck)))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Commits at the end of the block, or rolls back if that raises. Other threads wait."""
        world = self._home()
        with self._lock:
            world.begin()
            try:
                yield
            except BaseException:
                world.rollback()
                raise
            world.commit()


@dataclass(frozen=True)
class Area:
    """The calls of one pack, or the test helpers, on a world."""

    world: World
