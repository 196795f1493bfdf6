"""Writes the Python function or method for one function of the C API."""

import dataclasses
import re
from collections.abc import Iterator

import facts
from c_api import Function
from c_shapes import Role, Slot, class_name, pointee
from crossings import Crossing, Crossings
from declarations import docstring, is_sized, prepared


class Method:
    """`receiver` is the parameter that `self` stands for, and `self_is` the expression for it."""

    def __init__(
        self, crossings: Crossings, function: Function, receiver: Slot | None, self_is: str
    ) -> None:
        self._crossings = crossings
        self._function = function
        self._receiver = receiver
        self._self_is = self_is
        #: Each parameter's declaration, and its default if it has one.
        self._positional: list[tuple[str, str | None]] = []
        self._keywords: list[str] = []
        self._handles: list[str] = []
        self._before: list[str] = []
        self._arguments: list[str] = []
        self._after: list[str] = []
        self._results: list[Crossing] = []
        self._listing: str | None = None
        for slot in crossings.parameters(function):
            self._add(slot)

    def lines(self, name: str, in_class: bool) -> Iterator[str]:
        function = self._function
        invocation = f"c.{function.name}({', '.join(self._arguments)})"
        results = self._results
        body = list(self._before)
        if function.result.base != "dio_status":
            answer = self._crossings.from_c(function.result, may_be_none=True)
            results = [Crossing(answer.annotation, answer.of(invocation))]
        elif self._listing is not None:
            body += [f"while {self._listing}.wants_room():", f"    call.check({invocation})"]
        else:
            body.append(f"call.check({invocation})")
        annotation = ", ".join(result.annotation for result in results) or "None"
        if results:
            # An output that the call made is adopted before anything else can fail.
            body += [f"result = {', '.join(result.template for result in results)}"]
        body += [*self._after, *(["return result"] if results else [])]

        parameters = self._parameters()
        if self._receiver is None and in_class:
            yield "@staticmethod"
        elif parameters == ["self"] and function.result.base != "dio_status":
            yield "@property"
        returns = f"tuple[{annotation}]" if len(results) > 1 else annotation
        yield f"def {name}({', '.join(parameters)}) -> {returns}:"
        yield f"    {docstring(function.doc, function.name)}"
        if function.deprecated:
            yield f'    warnings.warn("{name} is deprecated", DeprecationWarning, stacklevel=2)'
        yield from (f"    {line}" for line in self._direct(body) or self._in_a_call(body))

    def _in_a_call(self, body: list[str]) -> list[str]:
        return [f"with Call({', '.join(self._handles)}) as call:", *(f"    {x}" for x in body)]

    def _direct(self, body: list[str]) -> list[str] | None:
        """The body without a `Call`, if it runs no callback and holds nothing but its world.

        A `Call` costs several times as much as reading or writing a field.
        """
        function = self._function
        if function.header not in facts.RUN_NO_CALLBACKS or function.name in facts.LOGS:
            return None
        code = re.sub(r"call\.address\(self, World[^)]*\)", "self._address()", "\n".join(body))
        code = code.replace("call.world", "self").replace("call.check", "Error._check")
        if self._handles != ["self"] or re.search(r"\bcall\b", code):
            return None
        return [
            "with self._lock:",
            "    self._uses += 1",
            "    try:",
            *(f"        {line}" for line in code.splitlines()),
            "    finally:",
            "        self._uses -= 1",
        ]

    def _parameters(self) -> list[str]:
        parameters: list[str] = []
        optional = True
        for declaration, default in reversed(self._positional):
            optional = optional and default is not None
            parameters.insert(0, f"{declaration} = {default}" if optional else declaration)
        if self._receiver is not None:
            parameters.insert(0, "self")
        return parameters + (["*", *self._keywords] if self._keywords else [])

    def _add(self, slot: Slot) -> None:
        if slot.role is Role.DEF:
            self._add_def(slot)
        elif slot.role is Role.USER:
            self._arguments.append("call.user")
        elif slot.role is Role.OUTPUT:
            self._add_output(slot)
        elif slot.role is Role.LIST_OUTPUT:
            item = self._crossings.output(slot)
            self._listing = f"_{slot.name}"
            self._before.append(f"_{slot.name} = Listing({self._crossings.c_type(slot.type, 1)})")
            self._arguments.append(f"*_{slot.name}.arguments()")
            items = f"[{item.of('x')} for x in _{slot.name}.items()]"
            self._results.append(Crossing(f"list[{item.annotation}]", items))
        elif slot.role is Role.BYTES_OUTPUT:
            self._before.append("_bytes, _size = ctypes.c_void_p(), ctypes.c_size_t()")
            self._arguments += ["_bytes", "_size"]
            taken = Crossing("bytes", "call.take_bytes({}, _size.value)")
            taken = taken.or_none() if slot.maybe_none else taken
            self._results.append(Crossing(taken.annotation, taken.of("_bytes.value")))
        else:
            self._add_input(slot)

    def _input(self, slot: Slot) -> Crossing:
        """For an array or bytes, the conversion gives a pair."""
        if slot.role is Role.BYTES:
            return Crossing("bytes | str", "call.bytes({})")
        if slot.role is Role.CALLBACK:
            alias = class_name(slot.type.base)
            return Crossing(alias, f'call.callback(_{slot.type.base}, "{slot.name}", {{}})')
        if slot.role is Role.ARRAY:
            item = self._crossings.to_c(pointee(slot.type), slot.name)
            items = f"[{item.of('x')} for x in sequence({{}})]"
            array = f"array({self._crossings.c_type(slot.type, 1)}, {items})"
            return Crossing(f"Iterable[{item.annotation}]", array)
        return self._crossings.to_c(slot.type, slot.name)

    def _add_input(self, slot: Slot) -> None:
        crossing = self._input(slot)
        if slot == self._receiver:
            self._handles.append(self._self_is)
            self._arguments.append(crossing.of(self._self_is))
            return
        if slot.nullable and slot.role is Role.CALLBACK:
            crossing = dataclasses.replace(crossing, annotation=f"{crossing.annotation} | None")
        elif slot.nullable and slot.role is Role.ARRAY:
            self._positional.append((f"{slot.name}: {crossing.annotation}", "()"))
            self._arguments.append(f"*{crossing.of(slot.name)}")
            return
        elif slot.nullable:
            crossing = crossing.or_none()
        default = self._crossings.empty(slot) if slot.may_be_left_out else None
        self._positional.append((f"{slot.name}: {crossing.annotation}", default))
        if slot.type.base in self._crossings.handles and slot.role is Role.INPUT:
            self._handles.append(slot.name)
        self._arguments.append("*" * (len(slot.names) > 1) + crossing.of(slot.name))

    def _add_output(self, slot: Slot) -> None:
        variable, base = f"_{slot.name}", slot.type.base
        struct = self._crossings.records.get(base)
        output = self._crossings.output(slot)
        self._arguments.append(variable)
        if slot.in_out:
            self._positional.append((f"{slot.name}: {output.annotation}", None))
            self._before.append(f"{variable} = {slot.name}._to_c(call)")
            self._after.append(f"vars({slot.name}).update(vars({output.of(variable)}))")
            return
        if struct is not None and is_sized(struct):
            self._before += prepared(base, variable)
        else:
            self._before.append(f"{variable} = {self._crossings.c_type(slot.type, 1)}()")
        value = output.of(variable if struct is not None else f"{variable}.value")
        self._results.append(Crossing(output.annotation, value))

    def _add_def(self, slot: Slot) -> None:
        """Its members become keyword arguments, for which None leaves the library's default."""
        struct = self._crossings.defs[slot.type.base]
        self._before += prepared(struct.name, "_def")
        self._arguments.append("_def")
        for member in self._crossings.slots(struct.name, (struct.members or [])[1:]):
            name, targets = member.name, ", ".join(f"_def.{one}" for one in member.names)
            if member.role is Role.USER:
                self._before.append(f"{targets} = call.user")
                continue
            if member.role is Role.OUTPUT:
                crossing = Crossing("dict[str, Value]", "ctypes.pointer(ctypes.c_void_p())")
                report = f"take_value(call.world, {targets}[0]) or {{}}"
                self._after.append(f"if {name} is not None: {name}.update({report})")
            else:
                crossing = self._input(member)
            declaration = f"{name}: {crossing.or_none().annotation}"
            if name == "file":
                self._positional.append((declaration, "None"))
            else:
                self._keywords.append(f"{declaration} = None")
            self._before.append(f"if {name} is not None: {targets} = {crossing.of(name)}")
