"""Writes `Diorama.Native`: the C API as it is, for P/Invoke."""

from collections.abc import Iterator

from cs_crossings import Crossings, summary

from c_api import Function


def signature(crossings: Crossings, function: Function, name: str) -> str:
    parameters = (
        f"{crossings.raw(one.type)} {crossings.identifier(one.name)}" for one in function.parameters
    )
    return f"{crossings.raw(function.result)} {name}({', '.join(parameters)})"


def native(crossings: Crossings) -> Iterator[str]:
    api = crossings.api
    for struct in api.structs:
        if struct.members is None:
            continue
        yield from summary(struct.doc)
        yield from [f"public unsafe struct {struct.name}", "{"]
        for member in struct.members:
            declaration = f"{crossings.raw(member.type)} {crossings.identifier(member.name)}"
            if member.length is not None:
                declaration = f"fixed {declaration}[{member.length}]"
            yield from summary(member.doc)
            yield f"public {declaration};"
        yield "}"
    for callback in api.callbacks:
        yield from summary(callback.doc)
        yield "[UnmanagedFunctionPointer(CallingConvention.Cdecl)]"
        yield f"public unsafe delegate {signature(crossings, callback, callback.name)};"

    yield from summary("The C API as it is. It checks nothing and frees nothing.")
    yield from ["public static unsafe class C", "{"]
    for constant in api.constants:
        if constant.enumeration is None:
            yield from summary(constant.doc)
            yield f"public const int {constant.name} = {constant.value};"
    for function in api.functions:
        yield from summary(function.doc)
        yield '[DllImport("diorama", CallingConvention = CallingConvention.Cdecl)]'
        yield f"public static extern {signature(crossings, function, function.name)};"
    yield "}"
