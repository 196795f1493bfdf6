"""How each type of the C API crosses into C# and back: its names, and its conversion."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

from c_api import HeaderError, Type
from c_shapes import Role, Shapes, Slot, class_name, pointee

#: In place of names that System, UnityEngine or Godot have, or that would say too little.
_TYPE_NAMES = {
    "dio_action": "StoryAction",
    "dio_field": "FieldKey",
    "dio_node": "NodeKey",
    "dio_trait": "TraitKey",
    "grid": "GridCalls",
    "mud": "MudCalls",
    "test": "TestCalls",
}
_KEYWORDS = "base checked default event fixed in lock object operator out params ref string"
_BUILT_IN = {
    "void": "void",
    "bool": "byte",
    "char": "byte",
    "double": "double",
    "size_t": "nuint",
    "int32_t": "int",
    "uint32_t": "uint",
    "int64_t": "long",
    "uint64_t": "ulong",
    "dio_entity": "ulong",
}


def type_name(c_name: str) -> str:
    return _TYPE_NAMES.get(c_name, re.sub("Fn$", "Callback", class_name(c_name)))


def pascal(name: str) -> str:
    return name.removeprefix("@").title().replace("_", "")


def camel(name: str) -> str:
    return re.sub(r"_(\w)", lambda found: found[1].upper(), name)


def summary(doc: str, c_name: str = "") -> Iterator[str]:
    text = " ".join([*doc.split(), *([f"In C: `{c_name}`."] if c_name else [])])
    if text:
        marked = re.sub("`(.*?)`", r"<c>\1</c>", html.escape(text, quote=False))
        yield f"/// <summary>{marked}</summary>"


def trampoline_name(slot: Slot) -> str:
    """Callbacks that share a `user` are told apart by their parameter's name."""
    return f"{type_name(slot.type.base)}As{pascal(slot.name)}"


@dataclass(frozen=True)
class Crossing:
    type: str
    #: An expression, with `{0}` for what is converted.
    template: str

    def of(self, expression: str) -> str:
        return self.template.format(expression)


class Crossings(Shapes):
    def identifier(self, name: str) -> str:
        return f"@{name}" if name in _KEYWORDS.split() else name

    def is_options(self, struct: str) -> bool:
        """One that begins with its size is a class, whose properties are null until set."""
        found = self.defs.get(struct) or self.records.get(struct)
        return found is not None and found.members is not None and found.members[0].name == "size"

    def raw(self, of: Type) -> str:
        """Its blittable type, for which no runtime has to generate code."""
        if of.base in ("dio_value", "dio_actions", *self.handles, "void") and of.pointers:
            return "IntPtr" + "*" * (of.pointers - 1)
        if of.base in self.callbacks:
            return "IntPtr"
        is_struct = of.base in self.defs or of.base in self.records
        name = of.base if is_struct else _BUILT_IN.get(of.base, type_name(of.base))
        return name + "*" * of.pointers

    def to_c(self, of: Type) -> Crossing:
        name = type_name(of.base)
        if of.base in self.records or of.base in self.defs:
            made = f"Diorama.{name}.ToC(call, {{0}})"
            placed = of.pointers and not self.is_options(of.base)
            return Crossing(name, f"call.Place({made})" if placed else made)
        if of.pointers == 0:
            scalars = {
                "bool": Crossing("bool", "Conversions.Flag({0})"),
                "char": Crossing("char", "Conversions.Letter({0})"),
                "size_t": Crossing("long", "Conversions.Size({0})"),
                "dio_entity": Crossing("EntityRef", "call.HandleOf({0})"),
            }
            return scalars.get(of.base, Crossing(self.raw(of), "{0}"))
        if of.base == "char":
            return Crossing("string", "call.Text({0})")
        if of.base == "dio_value":
            return Crossing("Value", "call.Pass({0})")
        if of.base in self.handles:
            return Crossing(name, "call.Address({0})")
        raise HeaderError(f"no rule says how to pass `{of.spelling}`")

    def input(self, slot: Slot) -> tuple[str, list[str]]:
        """Its type, and a template for each of its parameters or members in C."""
        if slot.role is Role.BYTES:
            return "ReadOnlySpan<byte>", ["call.Bytes({0})", "(nuint){0}.Length"]
        if slot.role is Role.CALLBACK:
            given = f'call.Callback("{slot.name}", {{0}}, {trampoline_name(slot)}.Pointer)'
            return type_name(slot.type.base), [given]
        if slot.role is Role.ARRAY:
            item = self.from_c(pointee(slot.type)).type if slot.type.base != "char" else "string"
            return f"IReadOnlyList<{item}>", ["call.Items({0})", "(nuint)({0}?.Count ?? 0)"]
        crossing = self.to_c(slot.type)
        return crossing.type, [crossing.template]

    def from_c(self, of: Type) -> Crossing:
        """A pointer that is not `const` becomes the binding's to free."""
        name = type_name(of.base)
        if of.base in self.records:
            return Crossing(name, f"Diorama.{name}.FromC(call, {'*' * of.pointers}{{0}})")
        if of.pointers == 0:
            scalars = {
                "bool": Crossing("bool", "{0} != 0"),
                "char": Crossing("char", "(char){0}"),
                "size_t": Crossing("long", "Conversions.Number({0})"),
                "dio_entity": Crossing("Entity", "call.EntityOf({0})"),
            }
            return scalars.get(of.base, Crossing(self.raw(of), "{0}"))
        if of.base == "char":
            return Crossing("string", "Conversions.Text({0})" if of.const else "call.TakeText({0})")
        if of.base == "dio_value":
            return Crossing(
                "Value", "Value.FromC(call, {0})" if of.const else "call.TakeValue({0})"
            )
        if of.base == "dio_actions":
            return Crossing("StoryAction[]", "call.TakeActions({0})")
        if of.base == "dio_world" and of.const:
            # What is borrowed could be changed or outlived. A fork cannot, and shares its handles.
            return Crossing("World?", "call.Fork({0})")
        if of.base in self.handles:
            return Crossing(name, f"call.Adopt(new {name}({{0}}))")
        raise HeaderError(f"no rule says how to read `{of.spelling}`")
