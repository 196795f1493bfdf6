"""Writes a delegate for each type of callback, and the static methods that C calls in its place.

An ahead-of-time compiler, such as Unity's IL2CPP, can hand only a static method to native code.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from cs_crossings import Crossings, camel, summary, trampoline_name, type_name
from cs_native import signature

from c_api import Function
from c_shapes import OUTPUTS, Role, Slot, is_absorbed, pointee


@dataclass
class _Shape:
    """The delegate takes the C callback's inputs, and returns its output."""

    result: str = "void"
    parameters: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    #: The statements that hand `answer` to C.
    delivery: list[str] = field(default_factory=list)


def callbacks(crossings: Crossings) -> Iterator[str]:
    for function in crossings.api.callbacks:
        if not is_absorbed(function):
            shape, name = _shape(crossings, function), type_name(function.name)
            yield from summary(function.doc, function.name)
            yield f"public delegate {shape.result} {name}({', '.join(shape.parameters)});"

    functions = [one for one in crossings.api.functions if not is_absorbed(one)]
    slots = [slot for function in functions for slot in crossings.parameters(function)]
    for struct in crossings.defs.values():
        slots += crossings.slots(struct.name, struct.members or [])
    by_name = {trampoline_name(slot): slot for slot in slots if slot.role is Role.CALLBACK}
    for slot in by_name.values():
        yield from _trampoline(crossings, slot)


def _shape(crossings: Crossings, function: Function) -> _Shape:
    shape = _Shape()
    if function.result.base == "bool":
        shape.result, shape.delivery = "bool", ["return Conversions.Flag(answer);"]
    for slot in crossings.parameters(function):
        if slot.type.base == "dio_world":
            shape.parameters.append(f"World {slot.name}")
            shape.arguments.append(f"call.Lend({slot.name})")
        elif slot.role is Role.INPUT or slot.in_out:
            crossing = crossings.from_c(pointee(slot.type) if slot.in_out else slot.type)
            shape.parameters.append(f"{crossing.type} {camel(slot.name)}")
            shape.arguments.append(crossing.of("*" * slot.in_out + slot.name))
        if slot.role in OUTPUTS:
            shape.result, shape.delivery = _answer(crossings, slot)
    return shape


def _answer(crossings: Crossings, slot: Slot) -> tuple[str, list[str]]:
    if slot.role is Role.BYTES_OUTPUT:
        address, size = slot.names
        return "byte[]", [f"*{address} = call.Give(answer);", f"*{size} = (nuint)answer.Length;"]
    given = crossings.to_c(pointee(slot.type))
    if slot.role is Role.LIST_OUTPUT:
        items, capacity, total = slot.names
        return f"IReadOnlyList<{given.type}>", [
            f"*{total} = (nuint)answer.Count;",
            f"for (var at = 0; at < answer.Count && (nuint)at < {capacity}; at++)",
            f"    {items}[at] = {given.of('answer[at]')};",
        ]
    # Null leaves these two as they start.
    if slot.type.base == "char":
        return "string?", [f"if (answer is not null) *{slot.name} = call.Give(answer);"]
    if slot.type.base in crossings.records:
        return f"{given.type}?", [f"if (answer is {{ }} some) *{slot.name} = {given.of('some')};"]
    return given.type, [f"*{slot.name} = {given.of('answer')};"]


def _trampoline(crossings: Crossings, slot: Slot) -> Iterator[str]:
    function = crossings.callbacks[slot.type.base]
    shape, result = _shape(crossings, function), function.result.base
    delegate = f'Callbacks.Find<{type_name(function.name)}>(user, "{slot.name}")'
    yield from [f"internal static unsafe class {trampoline_name(slot)}", "{"]
    yield f"private static readonly {function.name} Kept = Enter;"
    yield "internal static readonly IntPtr Pointer = Marshal.GetFunctionPointerForDelegate(Kept);"
    yield f"[AOT.MonoPInvokeCallback(typeof({function.name}))]"
    yield from [f"private static {signature(crossings, function, 'Enter')}", "{", "try", "{"]
    yield "using var call = Call.Begin();"
    yield f"{'var answer = ' * (shape.result != 'void')}{delegate}({', '.join(shape.arguments)});"
    yield from shape.delivery
    if result == "dio_status":
        yield "return Status.Ok;"
    yield from ["}", "catch (Exception error)", "{"]
    yield from {
        "dio_status": ["return Call.FailWith(error);"],
        "bool": ["Call.Defer(error);", "return 0;"],
        "void": ["Call.Defer(error);"],
    }[result]
    yield from ["}", "}", "}"]
