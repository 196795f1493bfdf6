"""Writes a checked method or property for each function of the C API, in its object's class."""

from collections import defaultdict
from collections.abc import Iterator

from cs_crossings import Crossings, camel, pascal, summary, type_name

from c_api import Function
from c_shapes import AREAS, Home, Role, Slot, is_absorbed, pointee

#: In place of names that would hide a type, or hide what the call costs.
_NAMES = {"dio_document_entity": "EntityAt", "dio_document_world": "ForkWorld"}


def classes(crossings: Crossings) -> Iterator[str]:
    members: dict[str | None, list[str]] = defaultdict(list)
    for function in crossings.api.functions:
        if not is_absorbed(function):
            home = crossings.home(function)
            members[home.owner] += _Method(crossings, function, home).lines()
    for owner, lines in members.items():
        yield from [*_class_head(crossings, owner), *lines, "}"]


def _class_head(crossings: Crossings, owner: str | None) -> Iterator[str]:
    if owner is None:
        yield from summary("The calls that belong to no object.")
        yield from ["public static unsafe class Library", "{"]
        return
    name = type_name(owner)
    if owner in AREAS:
        yield from summary("Calls on a world.", f"dio_{owner}_*")
        yield from [f"public readonly unsafe struct {name}", "{", "private readonly World _world;"]
        yield f"internal {name}(World world) => _world = world;"
        return
    api = crossings.api
    yield from summary(next(one.doc for one in api.structs if one.name == owner), owner)
    yield from [f"public sealed unsafe partial class {name} : NativeObject", "{"]
    yield f"internal {name}(IntPtr address, bool owns = true) : base(address, owns, Free) {{ }}"
    if next(one for one in api.functions if one.name == f"{owner}_free").result.base == "void":
        yield f"private static Status Free(IntPtr at) {{ C.{owner}_free(at); return Status.Ok; }}"
    elif owner != "dio_store":  # It has its own.
        yield f"private static Status Free(IntPtr at) => C.{owner}_free(at);"
    for area in AREAS if owner == "dio_world" else ():
        yield from summary("", f"dio_{area}_*")
        yield f"public {type_name(area)} {pascal(area)} => new(this);"


class _Method:
    def __init__(self, crossings: Crossings, function: Function, home: Home) -> None:
        self._crossings = crossings
        self._function = function
        self._home = home
        #: Each parameter's declaration, and its default if it has one.
        self._parameters: list[tuple[str, str | None]] = []
        self._before: list[str] = []
        self._arguments: list[str] = []
        self._after: list[str] = []
        #: The type, the name and the expression of each.
        self._results: list[tuple[str, str, str]] = []
        #: The statement that makes room for a list, if the call gives one.
        self._make_room: str | None = None
        for slot in crossings.parameters(function):
            self._add(slot)

    def lines(self) -> Iterator[str]:
        function = self._function
        body = self._body()
        if len(self._results) > 1:
            result = f"({', '.join(f'{kind} {pascal(name)}' for kind, name, _ in self._results)})"
        else:
            result = self._results[0][0] if self._results else "void"
        name = _NAMES.get(function.name, pascal(self._home.name))
        head = f"public {'static ' * (self._home.receiver is None)}{result} {name}"
        is_question = function.result.base not in ("dio_status", "dio_world")

        yield from summary(function.doc, function.name)
        if function.deprecated:
            yield f'[Obsolete("{function.name} is deprecated.")]'
        if is_question and not self._parameters:
            yield from [head, "{", "get", "{", *body, "}", "}"]
        else:
            yield from [f"{head}({', '.join(self._declarations())})", "{", *body, "}"]

    def _body(self) -> list[str]:
        function = self._function
        invocation = f"C.{function.name}({', '.join(self._arguments)})"
        body = ["using var call = Call.Begin();", *self._before]
        if function.result.base != "dio_status":
            answer = self._crossings.from_c(function.result)
            self._results.append((answer.type, "", answer.of(invocation)))
        elif self._make_room is None:
            body.append(f"call.Check({invocation});")
        else:
            body += ["do", "{", self._make_room, f"call.Check({invocation});", "}"]
            body.append("while (_total > _capacity);")
        body += self._after
        if not self._results:
            return [*body, "call.End();"]
        values = ", ".join(expression for _, _, expression in self._results)
        return [*body, f"var _result = ({values});", "call.End();", "return _result;"]

    def _declarations(self) -> list[str]:
        declarations: list[str] = []
        optional = True
        for declaration, default in reversed(self._parameters):
            optional = optional and default is not None
            declarations.insert(0, f"{declaration} = {default}" if optional else declaration)
        return declarations

    def _add(self, slot: Slot) -> None:
        if slot.role is Role.USER:
            self._arguments.append("call.User")
        elif slot.role is Role.OUTPUT:
            self._add_output(slot)
        elif slot.role is Role.LIST_OUTPUT:
            self._add_list(slot)
        elif slot.role is Role.BYTES_OUTPUT:
            self._before += ["byte* _bytes = null;", "nuint _size = 0;"]
            self._arguments += ["&_bytes", "&_size"]
            taken = "call.TakeBytes(_bytes, _size)"
            if slot.maybe_none:
                taken = f"_bytes == null ? null : {taken}"
            self._results.append(("byte[]" + "?" * slot.maybe_none, slot.name, taken))
        else:
            self._add_input(slot)

    def _add_input(self, slot: Slot) -> None:
        kind, templates = self._crossings.input(slot)
        name = camel(slot.name)
        if slot == self._home.receiver:
            itself = "_world" if self._home.owner in AREAS else "this"
            self._arguments.append(templates[0].format(itself))
            return
        arguments = [template.format(name) for template in templates]
        base = slot.type.base
        if (
            slot.nullable
            and base in self._crossings.records
            and not self._crossings.is_options(base)
        ):
            arguments = [f"{name} is null ? null : {templates[0].format(f'{name}.Value')}"]
        if slot.nullable and kind != "Value":
            kind += "?"
        default = '""' if kind == "string" else "null" if kind.endswith("?") else "default"
        self._parameters.append((f"{kind} {name}", default if slot.may_be_left_out else None))
        self._arguments += arguments

    def _add_output(self, slot: Slot) -> None:
        crossings, target = self._crossings, pointee(slot.type)
        variable, output = f"_{slot.name.removeprefix('@')}", crossings.from_c(target)
        self._arguments.append(f"&{variable}")
        if slot.in_out:
            name = camel(slot.name)
            self._parameters.append((f"ref {output.type} {name}", None))
            self._before.append(f"var {variable} = {crossings.to_c(target).of(name)};")
            self._after.append(f"{name} = {output.of(variable)};")
            return
        start = "default"
        if crossings.is_options(target.base):
            start = f"*Diorama.{output.type}.ToC(call, new())"
        self._before.append(f"{crossings.raw(target)} {variable} = {start};")
        self._results.append((output.type, slot.name, output.of(variable)))

    def _add_list(self, slot: Slot) -> None:
        """The call is repeated if the first array was too short."""
        raw, item = (
            self._crossings.raw(pointee(slot.type)),
            self._crossings.from_c(pointee(slot.type)),
        )
        self._before += [f"{raw}* _items;", "nuint _capacity, _total = Call.FirstCapacity;"]
        self._make_room = f"_items = ({raw}*)call.Allocate(_capacity = _total, sizeof({raw}));"
        self._arguments += ["_items", "_capacity", "&_total"]
        self._after += [
            f"var _list = new {item.type}[(int)_total];",
            f"for (var _at = 0; _at < _list.Length; _at++) _list[_at] = {item.of('_items[_at]')};",
        ]
        self._results.append((f"{item.type}[]", slot.name, "_list"))
