"""How each type of the C API crosses into Python and back: its annotation, and its conversion."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import Enum, auto

import facts
from c_api import Api, Function, HeaderError, Member, Parameter, Type
from raw_layer import c_type, identifier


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
    """The parameters or members that are one thing in Python."""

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


@dataclass(frozen=True)
class Crossing:
    annotation: str
    #: An expression, with `{}` for what is converted.
    template: str

    def of(self, expression: str) -> str:
        return self.template.format(expression)

    def or_none(self) -> "Crossing":
        if self.annotation.endswith("| None") or self.annotation in ("Value", "ValueLike"):
            return self
        return Crossing(
            f"{self.annotation} | None", f"(None if {{0}} is None else {self.of('{0}')})"
        )


def class_name(name: str) -> str:
    return name.removeprefix("dio_").title().replace("_", "")


def pointee(of: Type) -> Type:
    return Type(of.spelling, of.base, of.pointers - 1, of.const and of.pointers > 1)


class Crossings:
    def __init__(self, api: Api) -> None:
        self.api = api
        opaque = [struct.name for struct in api.structs if struct.members is None]
        self.handles = [name for name in opaque if name not in ("dio_value", "dio_actions")]
        structs = [struct for struct in api.structs if struct.members]
        self.defs = {struct.name: struct for struct in structs if struct.name.endswith("_def")}
        self.records = {struct.name: struct for struct in structs if struct.name not in self.defs}
        self.enums = {constant.enumeration for constant in api.constants} - {None}
        self.callbacks = {callback.name: callback for callback in api.callbacks}

    def slots(self, owner: str, parts: Sequence[Parameter | Member]) -> Iterator[Slot]:
        at = 0
        while at < len(parts):
            part = parts[at]
            role, width = self._role(part, parts[at + 1] if at + 1 < len(parts) else None)
            names = [identifier(one.name) for one in parts[at : at + width]]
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

    def c_type(self, of: Type, depth: int = 0) -> str:
        return c_type(self.api, of, depth)

    def to_c(self, of: Type, name: str) -> Crossing:
        if of.pointers == 0:
            return self._scalar_to_c(of)
        if of.spelling.startswith("const char*"):
            if name == "file":
                return Crossing("File", "file_name({})")
            if name.endswith("json"):
                return Crossing("Json", "call.json({})")
            return Crossing("str", "c_text({})")
        if of.base == "dio_value":
            return Crossing("ValueLike", "call.value({})")
        if of.base in self.handles:
            keeps = ", keeps=True" if not of.const and of.base in facts.KEEPS_CALLBACKS else ""
            return Crossing(
                class_name(of.base), f"call.address({{}}, {class_name(of.base)}{keeps})"
            )
        if of.base in self.records:
            record = self._record_to_c(of)
            return Crossing(record.annotation, f"ctypes.pointer({record.template})")
        raise HeaderError(f"no rule says how to pass `{of.spelling} {name}`")

    def _record_to_c(self, of: Type) -> Crossing:
        name = class_name(of.base)
        hint = f", {facts.HINTS[of.base]!r}" if of.base in facts.HINTS else ""
        return Crossing(name, f"instance({{}}, {name}{hint})._to_c(call)")

    def _scalar_to_c(self, of: Type) -> Crossing:
        if of.base in self.records:
            return self._record_to_c(of)
        special = {
            "bool": Crossing("bool", "bool({})"),
            "char": Crossing("str", "letter({})"),
            "double": Crossing("float", "real({})"),
            "dio_entity": Crossing("EntityLike | None", "handle_of(call.world, {})"),
        }
        annotation = class_name(of.base) if of.base in self.enums else "int"
        return special.get(of.base, Crossing(annotation, f"integer({{}}, {self.c_type(of)})"))

    def from_c(self, of: Type, may_be_none: bool) -> Crossing:
        """A pointer that is not `const` becomes Python's to free."""
        name = class_name(of.base)
        if of.base == "dio_entity":
            if may_be_none:
                return Crossing("Entity | None", "entity_or_none(call.world, {})")
            return Crossing("Entity", "entity_in(call.world, {})")
        if of.base == "char":
            owned = of.pointers > 0 and not of.const
            return Crossing("str", "call.take_text({})" if owned else "decoded({})")
        if of.base == "dio_value":
            reader = "read_value(call.world, {})" if of.const else "call.take_value({})"
            return Crossing("Value", reader)
        if of.base == "dio_actions":
            return Crossing(
                "list[Action]", "[Action._from_c(call, x) for x in call.take_actions({})]"
            )
        if of.base == "dio_world" and of.const:
            # What is borrowed could be changed or outlived. A fork cannot, and shares its handles.
            return Crossing("World | None", "call.fork(World, {})")
        if of.base in self.handles:
            return Crossing(
                name, f"call.adopt({name}, {{}}, keeps={of.base in facts.KEEPS_CALLBACKS})"
            )
        if of.base in self.records:
            return Crossing(name, f"{name}._from_c(call, {{}}{'[0]' * of.pointers})")
        if of.pointers > 0:
            raise HeaderError(f"no rule says how to read `{of.spelling}`")
        annotation = {"bool": "bool", "double": "float"}.get(of.base, "int")
        annotation = name if of.base in self.enums else annotation
        return Crossing(annotation, f"{annotation}({{}})")

    def output(self, slot: Slot) -> Crossing:
        """For what an output points to."""
        return self.from_c(pointee(slot.type), slot.maybe_none)
