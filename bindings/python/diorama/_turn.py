"""What `World.start` and `World.play` give."""

from __future__ import annotations

from dataclasses import dataclass, fields

from diorama._entity import Entity
from diorama._types import Value


@dataclass(frozen=True)
class TurnEvent:
    #: "rule", "say" or "chance".
    kind: str
    stage: str
    rule: str
    text: str
    entities: list[Entity]


@dataclass(frozen=True)
class Ending:
    won: bool
    name: str


@dataclass(frozen=True)
class Turn:
    """It is true if the action was allowed, as a `Verdict` is."""

    allowed: bool
    reason: str | None
    subject: Entity | None
    other: Entity | None
    #: The code of a `fail`: the action was allowed, but did not succeed.
    failed: str | None
    took_time: bool
    events: list[TurnEvent]
    ending: Ending | None
    #: Timers and systems that failed, and were taken back.
    failures: list[Value]

    @staticmethod
    def of(turn: Value) -> Turn:
        """From what `begin_story` or `play_turn` gives."""
        members = {field.name: turn[field.name] for field in fields(Turn)}
        members["events"] = [TurnEvent(**event) for event in turn["events"]]
        members["ending"] = turn["ending"] and Ending(**turn["ending"])
        return Turn(**members)

    def __bool__(self) -> bool:
        return self.allowed

    @property
    def said(self) -> list[str]:
        """What rules said, in order."""
        return [event.text for event in self.events if event.kind == "say"]

    @property
    def fired(self) -> list[str]:
        """The names of the rules that fired, in order."""
        return [event.rule for event in self.events if event.kind == "rule"]
