"""What the C API's declarations mean, for the generators of the Python and C# bindings.

It groups parameters into slots, such as an array and its count, and finds each function's class.
"""

import os.path
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

from c_api import Api, Constant, Function, HeaderError, Member, Parameter, Type

#: Parameters for which zero, false, none or "" is the usual choice.
USUALLY_EMPTY = frozenset(
    [
        "dio_document_add.before",
        "dio_document_add.parent",
        "dio_document_connect.door",
        "dio_document_connect.one_way",
        "dio_document_get.path",
        "dio_document_move.before",
        "dio_get_json.path",
        "dio_get_value.path",
        "dio_inbox_take.wait_ms",
        "dio_lookup.parent",
        "dio_mud_apply_affect.duration",
        "dio_mud_damage.attacker",
        "dio_mud_kill.killer",
        "dio_mud_remove_affect.source",
        "dio_open_feed.steps",
        "dio_refresh.entity",
        "dio_refuse.other",
        "dio_refuse.subject",
        "dio_remove.removal",
        "dio_test_expect_contents.order",
        "dio_zone_new.run",
        "dio_zone_receive.parent",
    ]
)
#: Prefixes of the calls on a world that are grouped, as in `world.mud.damage`.
AREAS = ("grid", "mud", "test")
#: Calls that only look like those of another object.
CALLS_ON_A_WORLD = frozenset(["dio_pack_info"])


def is_absorbed(function: Function) -> bool:
    """Whether a language's own exceptions, values, lists and closures do its work."""
    pattern = (
        r"dio_(error_\w+|fail|free|on_release|release_fn|\w+_(init|free)|(set_)?user_data"
        r"|actions_\w+|value_(?!from_json|to_json)\w+)"
    )
    return re.fullmatch(pattern, function.name) is not None


class Role(Enum):
    INPUT = auto()
    ARRAY = auto()  #: and its count
    BYTES = auto()  #: and their size
    DEF = auto()
    CALLBACK = auto()
    USER = auto()
    OUTPUT = auto()
    LIST_OUTPUT = auto()  #: and its capacity and total
    BYTES_OUTPUT = auto()  #: and their size


OUTPUTS = (Role.OUTPUT, Role.LIST_OUTPUT, Role.BYTES_OUTPUT)


@dataclass(frozen=True)
class Slot:
    """The parameters or members that are one thing in a binding."""

    role: Role
    #: As in "dio_move.dest".
    place: str
    names: list[str]
    type: Type
    nullable: bool
    maybe_none: bool
    in_out: bool

    @property
    def name(self) -> str:
        return self.names[0]

    @property
    def may_be_left_out(self) -> bool:
        # Where null removes something, or means nowhere, it must be said.
        means_more = "_set_" in self.place.partition(".")[0] or self.name in ("value", "place")
        return self.place in USUALLY_EMPTY or (self.nullable and not means_more)


@dataclass(frozen=True)
class Home:
    """Where a function goes in a binding."""

    #: A handle such as "dio_world", one of the AREAS, or None for neither.
    owner: str | None
    #: Its name there, such as "damage".
    name: str
    #: The parameter that the object stands for, unless the function is static.
    receiver: Slot | None


def class_name(name: str) -> str:
    return name.removeprefix("dio_").title().replace("_", "")


def pointee(of: Type) -> Type:
    return Type(of.spelling, of.base, of.pointers - 1, of.const and of.pointers > 1)


class Shapes:
    def __init__(self, api: Api) -> None:
        self.api = api
        opaque = [struct.name for struct in api.structs if struct.members is None]
        self.handles = [name for name in opaque if name not in ("dio_value", "dio_actions")]
        structs = [struct for struct in api.structs if struct.members]
        self.defs = {struct.name: struct for struct in structs if struct.name.endswith("_def")}
        self.records = {struct.name: struct for struct in structs if struct.name not in self.defs}
        self.enums = {constant.enumeration for constant in api.constants} - {None}
        self.callbacks = {callback.name: callback for callback in api.callbacks}
        # A renamed parameter must not silently lose what is known of it.
        known = {f"{one.name}.{part.name}" for one in api.functions for part in one.parameters}
        known |= {one.name for one in api.functions}
        if unknown := (CALLS_ON_A_WORLD | USUALLY_EMPTY) - known:
            raise HeaderError(f"the headers lack {', '.join(sorted(unknown))}")

    def identifier(self, name: str) -> str:
        """A parameter's or a member's name in the binding's language."""
        return name

    def enumerators(self, enumeration: str) -> dict[str, Constant]:
        """By name, without the prefix that they share."""
        constants = [one for one in self.api.constants if one.enumeration == enumeration]
        prefix = os.path.commonprefix([one.name for one in constants]).rpartition("_")[0]
        return {one.name.removeprefix(f"{prefix}_"): one for one in constants}

    def home(self, function: Function) -> Home:
        name = function.name.removeprefix("dio_")
        prefix, _, rest = name.partition("_")
        inputs = [slot for slot in self.parameters(function) if slot.role is Role.INPUT]
        owner: str | None = None
        if prefix in AREAS:
            owner, name = prefix, rest
        elif f"dio_{prefix}" in self.handles and function.name not in CALLS_ON_A_WORLD:
            owner, name = f"dio_{prefix}", rest
        elif inputs and inputs[0].type.base == "dio_world" and not inputs[0].nullable:
            owner = "dio_world"
        wanted = "dio_world" if owner in AREAS else owner
        return Home(owner, name, next((one for one in inputs if one.type.base == wanted), None))

    def slots(self, owner: str, parts: Sequence[Parameter | Member]) -> Iterator[Slot]:
        at = 0
        while at < len(parts):
            part = parts[at]
            role, width = self._role(part, parts[at + 1] if at + 1 < len(parts) else None)
            names = [self.identifier(one.name) for one in parts[at : at + width]]
            nullable = isinstance(part, Parameter) and part.nullable
            in_out = isinstance(part, Parameter) and part.in_out
            place = f"{owner}.{part.name}"
            yield Slot(role, place, names, part.type, nullable, part.maybe_none, in_out)
            at += width

    def parameters(self, function: Function) -> list[Slot]:
        return list(self.slots(function.name, function.parameters))

    def _role(
        self, part: Parameter | Member, following: Parameter | Member | None
    ) -> tuple[Role, int]:
        of = part.type
        after = following.name if following and following.type.base == "size_t" else ""
        if of.base in self.callbacks:
            return Role.CALLBACK, 1
        if of.base in self.defs:
            return Role.DEF, 1
        if of.spelling == "void*":
            return Role.USER, 1
        if of.spelling == "const void*":
            return Role.BYTES, 2
        if after == "capacity":
            return Role.LIST_OUTPUT, 3
        if after.endswith("count") and following and not following.type.pointers and of.const:
            return Role.ARRAY, 2
        if after == "size" and of.pointers == 2:
            return Role.BYTES_OUTPUT, 2
        given = of.pointers == 0 or (of.pointers == 1 and (of.const or of.base in self.handles))
        return Role.INPUT if given else Role.OUTPUT, 1
