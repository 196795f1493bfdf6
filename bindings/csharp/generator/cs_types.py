"""Writes the enumerations, the records and the classes of options."""

from collections.abc import Iterator

from cs_crossings import Crossings, camel, pascal, summary, type_name

from c_api import Member, Struct, Typedef
from c_shapes import Role, Slot


def types(crossings: Crossings) -> Iterator[str]:
    for typedef in crossings.api.typedefs:
        if typedef.name != "dio_entity":
            yield from _enumeration(crossings, typedef)
    for struct in [*crossings.records.values(), *crossings.defs.values()]:
        yield from summary(struct.doc, struct.name)
        yield from (_options if crossings.is_options(struct.name) else _record)(crossings, struct)


def _enumeration(crossings: Crossings, typedef: Typedef) -> Iterator[str]:
    """A key becomes one too, so that it cannot be given in place of another kind."""
    yield from summary(typedef.doc, typedef.name)
    yield from [f"public enum {type_name(typedef.name)} : {crossings.raw(typedef.type)}", "{"]
    if typedef.name not in crossings.enums:
        yield "None = 0,"
    for name, constant in crossings.enumerators(typedef.name).items():
        yield from summary(constant.doc)
        yield f"{pascal(name)} = {constant.value},"
    yield "}"


def _reader(crossings: Crossings, member: Member) -> tuple[str, str]:
    """Its type in C#, and the expression that reads it from `given`."""
    source = f"given.{crossings.identifier(member.name)}"
    if member.length is not None:
        return "string", f"Conversions.Text({source})"
    crossing = crossings.from_c(member.type)
    return crossing.type, crossing.of(source)


def _record(crossings: Crossings, struct: Struct) -> Iterator[str]:
    name, members = type_name(struct.name), struct.members or []
    variables = [camel(crossings.identifier(member.name)) for member in members]
    kinds, readers = zip(*(_reader(crossings, member) for member in members), strict=True)

    # Members can be left out from the last that has no empty form.
    parameters: list[str] = []
    optional = True
    for member, kind, variable in reversed(list(zip(members, kinds, variables, strict=True))):
        default = '""' if kind == "string" else "default" if member.maybe_none else None
        optional = optional and default is not None
        parameters.insert(0, f"{kind} {variable}{f' = {default}' * optional}")

    yield from [f"public readonly unsafe struct {name}", "{"]
    yield from [f"public {name}({', '.join(parameters)})", "{"]
    yield from (f"{pascal(m.name)} = {v};" for m, v in zip(members, variables, strict=True))
    yield "}"
    for member, kind in zip(members, kinds, strict=True):
        yield from summary(member.doc)
        yield f"public {kind} {pascal(member.name)} {{ get; }}"
    yield f"internal static {name} FromC(Call call, {struct.name} given) =>"
    yield f"    new({', '.join(readers)});"
    yield from [f"internal static {struct.name} ToC(Call call, {name} given)", "{"]
    yield f"{struct.name} made = default;"
    for member in members:
        source, target = f"given.{pascal(member.name)}", f"made.{crossings.identifier(member.name)}"
        if member.length is None:
            yield f"{target} = {crossings.to_c(member.type).of(source)};"
        else:
            yield f"Conversions.Fill({target}, {member.length}, {source});"
    yield from ["return made;", "}", "}"]


def _options(crossings: Crossings, struct: Struct) -> Iterator[str]:
    name, members = type_name(struct.name), (struct.members or [])[1:]
    docs = {crossings.identifier(member.name): member.doc for member in members}
    assignments = []
    yield "/// <remarks>A property that is null takes the library's default.</remarks>"
    yield from [f"public sealed unsafe class {name}", "{"]
    for slot in crossings.slots(struct.name, members):
        if slot.role is Role.USER:
            assignments.append(f"made->{slot.name} = call.User;")
            continue
        kind, statements = _option(crossings, slot)
        assignments += statements
        yield from summary(docs[slot.name])
        yield f"public {kind} {pascal(slot.name)} {{ get; set; }}"

    yield from [f"internal static {struct.name}* ToC(Call call, {name}? given)", "{"]
    yield "if (given is null) return null;"
    yield f"var made = call.Place(default({struct.name}));"
    yield f"call.Check(C.{struct.name}_init(made, (nuint)sizeof({struct.name})));"
    yield from [*assignments, "return made;", "}"]
    if struct.name in crossings.records:
        values = (f"{pascal(one.name)} = {_reader(crossings, one)[1]}" for one in members)
        yield f"internal static {name} FromC(Call call, {struct.name} given) =>"
        yield f"    new() {{ {', '.join(values)} }};"
    yield "}"


def _option(crossings: Crossings, slot: Slot) -> tuple[str, list[str]]:
    """The type of its property, and the statements that copy that into `made`."""
    source, variable = f"given.{pascal(slot.name)}", f"_{camel(slot.name).removeprefix('@')}"
    if slot.role is Role.OUTPUT:
        return "Action<Value>?", [f"made->{slot.name} = call.Report({source});"]
    kind, templates = crossings.input(slot)
    if kind == "EntityRef":
        return kind, [f"made->{slot.name} = {templates[0].format(source)};"]
    pairs = zip(slot.names, templates, strict=True)
    body = [f"made->{target} = {template.format(variable)};" for target, template in pairs]
    kind = "byte[]" if slot.role is Role.BYTES else kind
    return f"{kind}?", [f"if ({source} is {{ }} {variable})", "{", *body, "}"]
