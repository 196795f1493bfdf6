"""Writes the types of the typed layer: enumerations, records and callbacks."""

import re
from collections.abc import Iterator

from c_api import Function, Member, Struct, Typedef
from c_shapes import OUTPUTS, Role, class_name, pointee
from crossings import Crossings
from raw_layer import identifier


def docstring(text: str, c_name: str) -> str:
    return repr(f"{text}\n\nIn C: `{c_name}`.".lstrip())


def enumeration(crossings: Crossings, typedef: Typedef) -> Iterator[str]:
    yield f"class {class_name(typedef.name)}(enum.IntEnum):"
    yield f"    {docstring(typedef.doc, typedef.name)}"
    yield "    __test__ = False"
    for name, constant in crossings.enumerators(typedef.name).items():
        yield f"    {name} = c.{constant.name}"


def prepared(struct: str, variable: str) -> list[str]:
    """Makes a struct that begins with its size."""
    return [
        f"{variable} = c.{struct}()",
        f"call.check(c.{struct}_init({variable}, ctypes.sizeof({variable})))",
    ]


def is_sized(struct: Struct) -> bool:
    return struct.members is not None and struct.members[0].name == "size"


def record(crossings: Crossings, struct: Struct) -> Iterator[str]:
    """A dataclass. In one that can grow, None stands for the library's default."""
    name, sized = class_name(struct.name), is_sized(struct)
    members = (struct.members or [])[1 if sized else 0 :]

    def annotation_and_reader(member: Member) -> tuple[str, str]:
        crossing = crossings.from_c(member.type, member.maybe_none)
        return crossing.annotation, crossing.of(f"given.{identifier(member.name)}")

    # Members can be left out from the last that has no empty form.
    fields: list[str] = []
    optional = True
    for member in reversed(members):
        annotation = annotation_and_reader(member)[0] + (" | None" if sized else "")
        default = "None" if annotation.endswith("None") else '""' if annotation == "str" else None
        optional = sized or (optional and default is not None)
        fields.insert(0, f"{identifier(member.name)}: {annotation}{f' = {default}' * optional}")

    changes = any(
        slot.type.base == struct.name and slot.in_out
        for function in crossings.api.functions
        for slot in crossings.parameters(function)
    )
    yield f"@dataclasses.dataclass(frozen={not changes})"
    yield f"class {name}:"
    yield f"    {docstring(struct.doc, struct.name)}"
    yield from (f"    {field}" for field in fields)
    if any(member.type.base == "dio_entity" for member in members):
        # The library gives entities, but takes their names too.
        taken = [re.sub(r"Entity( \| None)?", "EntityLike | None", field) for field in fields]
        yield "    if TYPE_CHECKING:"
        yield f"        def __init__(self, {', '.join(taken)}) -> None: ..."
    if members[0].name == "allowed":
        yield "    def __bool__(self) -> bool:"
        yield "        return self.allowed"
    yield "    @staticmethod"
    yield f"    def _from_c(call: Call, given: c.{struct.name}) -> {name}:"
    yield f"        return {name}({', '.join(annotation_and_reader(m)[1] for m in members)})"
    yield f"    def _to_c(self, call: Call) -> c.{struct.name}:"
    for line in prepared(struct.name, "made") if sized else [f"made = c.{struct.name}()"]:
        yield f"        {line}"
    for member in members:
        own = f"self.{identifier(member.name)}"
        value = f"c_text({own})" if member.length else crossings.to_c(member.type, "").of(own)
        condition = f"if {own} is not None: " if sized else ""
        yield f"        {condition}made.{identifier(member.name)} = {value}"
    yield "        return made"


def callback(crossings: Crossings, function: Function) -> Iterator[str]:
    """An alias for the Python callable, and what runs one. It returns what C's would output."""
    annotations, arguments = [], []
    answer, delivery = "object", "pass"
    if function.result.base == "bool":
        answer, delivery = "bool | None", "return bool(answer)"
    for slot in crossings.parameters(function):
        if slot.type.base == "dio_world":
            annotations.append("World")
            arguments.append(f"call.lend(World, {slot.name})")
        elif slot.role is Role.INPUT:
            crossing = crossings.from_c(slot.type, slot.maybe_none)
            annotations.append(crossing.annotation)
            arguments.append(crossing.of(slot.name))
        elif slot.in_out:
            annotations.append(crossings.output(slot).annotation)
            arguments.append(crossings.output(slot).of(f"{slot.name}[0]"))
        if slot.role not in OUTPUTS:
            continue
        outputs = ", ".join(slot.names)
        if slot.role is Role.BYTES_OUTPUT:
            answer, delivery = "bytes | str", f"give_bytes(answer, {outputs})"
            continue
        given = crossings.to_c(pointee(slot.type), slot.name)
        if slot.role is Role.LIST_OUTPUT:
            answer = f"Iterable[{given.annotation}] | None"
            delivery = f"give_list([{given.of('x')} for x in answer], {outputs})"
        else:
            value = given.of("answer")
            answer = f"{given.annotation} | None"
            delivery = f"{slot.name}[0] = {f'held({value})' if slot.type.base == 'char' else value}"

    names = [identifier(parameter.name) for parameter in function.parameters]
    alias = class_name(function.name)
    yield f'{alias}: TypeAlias = "Callable[[{", ".join(annotations)}], {answer}]"'
    yield f"@callback_type(c.{function.name}, user_at={names.index('user')})"
    signature = ", ".join(f"{name}: Any" for name in names)
    yield f"def _{function.name}(call: Call, function: {alias}, {signature}) -> bool:"
    yield f"    answer = function({', '.join(arguments)})"
    yield f"    if answer is not None: {delivery}"
    yield "    return True"
