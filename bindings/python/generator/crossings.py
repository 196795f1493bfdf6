"""How each type of the C API crosses into Python and back: its annotation, and its conversion."""

from dataclasses import dataclass

import facts
from c_api import HeaderError, Type
from c_shapes import Shapes, Slot, class_name, pointee
from raw_layer import c_type, identifier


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


class Crossings(Shapes):
    def identifier(self, name: str) -> str:
        return identifier(name)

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
            reader = "read_value" if of.const else "take_value"
            return Crossing("Value", reader + "(call.world, {})")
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

    def empty(self, slot: Slot) -> str:
        """The default of a parameter that may be left out."""
        base = slot.type.base
        if slot.nullable or base == "dio_entity":
            return "None"
        if base in self.enums:
            names = (name for name, one in self.enumerators(base).items() if one.value == 0)
            return f"{class_name(base)}.{next(names)}"
        return {"bool": "False", "char": '""'}.get(base, "0")

    def output(self, slot: Slot) -> Crossing:
        """For what an output points to."""
        return self.from_c(pointee(slot.type), slot.maybe_none)
