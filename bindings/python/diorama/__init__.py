"""Diorama, an embeddable world model for interactive fiction."""

from diorama._api import *  # noqa: F403
from diorama._api import World, version
from diorama._entity import Entity as Entity
from diorama._entity import Fields as Fields
from diorama._entity import Traits as Traits
from diorama._turn import Ending as Ending
from diorama._turn import Turn as Turn
from diorama._turn import TurnEvent as TurnEvent
from diorama._types import EntityLike as EntityLike
from diorama._types import Value as Value
from diorama._types import ValueLike as ValueLike
from diorama.errors import *  # noqa: F403

open = World.open
__version__ = version()
