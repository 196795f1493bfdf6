"""Writes a caller for each function of the C API, into the file that it is given.

A caller asks the probe for each argument by its type and name; probe.h says what comes back. A
declaration that fits no rule stops the build, so nothing goes uncovered.
"""

from __future__ import annotations

import re
import sys
from pathlib import Path

from c_api import Api, Function, HeaderError, Member, Parameter, Struct, read_api

NUMBERS = ("bool", "char", "size_t", "int32_t", "uint32_t", "int64_t", "uint64_t")


def c_bool(value: bool) -> str:
    return "true" if value else "false"


class Caller:
    """The C code that calls one function."""

    def __init__(self, api: Api, function: Function) -> None:
        self._function = function
        self._callbacks = {callback.name: callback for callback in api.callbacks}
        self._structs = {struct.name: struct for struct in api.structs}
        self._choices = {one.name for one in api.typedefs if one.type.base == "int32_t"}
        self._functions = {one.name for one in api.functions}
        self._idle_callbacks: list[str] = []
        self._before: list[str] = []
        self._after: list[str] = []
        parameters = function.parameters
        for at, parameter in enumerate(parameters):
            previous = parameters[at - 1] if at > 0 else None
            following = parameters[at + 1] if at + 1 < len(parameters) else None
            value = self._argument(parameter, previous, following)
            name, base = parameter.name, parameter.type.base
            self._before.append(f"{parameter.type.spelling} a_{name} = {value};")
            if function.name == f"{base}_free":
                self._after.append(f'if (p->worked && a_{name}) stage_forget(&p->stage, "{base}");')

    def lines(self) -> list[str]:
        body = [*self._before, f"while (probe_next(p)) {self._call()};", *self._after]
        return [
            *self._idle_callbacks,
            f"static void call_{self._function.name}(probe* p) {{",
            *(f"  {line}" for line in body),
            "}\n",
        ]

    def _call(self) -> str:
        name, result = self._function.name, self._function.result
        call = f"{name}({', '.join(f'a_{one.name}' for one in self._function.parameters)})"
        # `dio_error_status` is the one question whose answer is a status.
        if result.spelling == "dio_status" and name != "dio_error_status":
            return f"probe_status(p, {call})"
        if result.spelling == "const char*":
            return f"probe_text_answer(p, {call})"
        if result.spelling == "void":
            return f"{call}, probe_answer(p, true)"
        if result.pointers or result.base == "double":
            return f"probe_answer(p, {call} != 0)"
        return f"probe_answer(p, (uint64_t){call})"

    def _argument(
        self, parameter: Parameter, previous: Parameter | None, following: Parameter | None
    ) -> str:
        name, of = parameter.name, parameter.type
        # The probe makes these NULL itself, since that is allowed at a length of zero.
        if of.spelling == "const void*":
            return f'probe_bytes(p, "{name}")'
        if following is not None and following.name == "capacity":
            return f'probe_list(p, "{name}", sizeof *a_{name})'
        if of.spelling.endswith("const*"):
            return self._input(parameter, previous, "1")
        if of.spelling == "void*":
            return "NULL"
        if name == "size" and self._function.name.endswith("_init"):
            return f"probe_struct_size(p, sizeof({self._function.name.removesuffix('_init')}))"
        if not of.pointers and of.base not in self._callbacks:
            return self._input(parameter, previous, "1")
        value = self._pointer(parameter) or self._input(parameter, previous, "1")
        return f'probe_null(p, "{name}", {c_bool(parameter.nullable)}) ? NULL : {value}'

    def _pointer(self, parameter: Parameter) -> str | None:
        """None for an input that a member could be too: text, a value or a callback."""
        name, of = parameter.name, parameter.type
        if of.pointers == 2:
            self._free_output(parameter)
            return f'probe_output(p, "{name}", sizeof *a_{name}, false)'
        if not of.pointers or of.base == "dio_value":
            return None
        if of.base == "dio_world":
            return f'probe_world(p, "{name}", {c_bool(not of.const)})'
        if of.spelling == "const dio_entity*":
            self._before.append(f'dio_entity own_{name} = probe_entity(p, "{name}", false);')
            self._before.append("p->length = 1;")
            return f"&own_{name}"
        if of.spelling == "dio_feed_cursor*":
            return f'probe_cursor(p, "{name}", {c_bool(parameter.in_out)})'
        struct = self._structs.get(of.base)
        if struct is not None and struct.members is None:
            return f'stage_object(&p->stage, "{of.base}")'
        has_init = f"{of.base}_init" in self._functions
        if struct is not None and (of.const or has_init):
            self._before.append(f"{of.base} own_{name};")
            if has_init:
                self._before.append(f"{of.base}_init(&own_{name}, sizeof({of.base}));")
            if of.const:
                self._set_members(struct, f"own_{name}")
            return f"&own_{name}"
        if of.const:
            return None
        is_plain = not of.base.startswith("dio_")
        return f'probe_output(p, "{name}", sizeof *a_{name}, {c_bool(is_plain)})'

    def _free_output(self, output: Parameter) -> None:
        variable, of = f"a_{output.name}", output.type
        if of.const:
            return
        taken = {"char": "text", "dio_value": "value", "dio_world": "world"}.get(of.base)
        self._after.append(
            f"probe_take_{taken}(p, {variable});"
            if taken
            else f"if (p->worked && {variable}) (void){of.base}_free(*{variable});"
        )

    def _set_members(self, struct: Struct, variable: str) -> None:
        members = struct.members or []
        for previous, member in zip([None, *members], members, strict=False):
            name, place = member.name, f"{variable}.{member.name}"
            if_named = f'probe_has_member(p, "{name}") ?'
            if name == "size":
                value = f"probe_struct_size(p, {place})"
            elif member.type.spelling == "dio_value**":
                value = f'{if_named} probe_output(p, "{name}", sizeof(dio_value*), false) : NULL'
                self._after.append(f"probe_take_value(p, {variable}_is_whole ? {place} : NULL);")
            elif member.type.base in self._callbacks:
                value = f"{if_named} {self._input(member, previous, place)} : NULL"
            elif name == "source_size" or (member.type.pointers and not self._sample(member)):
                continue
            else:
                value = self._input(member, previous, place)
            self._before.append(f"{place} = {value};")
        if any(member.type.spelling == "dio_value**" for member in members):
            whole = f"{variable}.size == sizeof {variable}"
            self._before.append(f"const bool {variable}_is_whole = {whole};")

    def _input(
        self, part: Parameter | Member, previous: Parameter | Member | None, initial: str
    ) -> str:
        """`initial` is the value of a number that has no sample."""
        name, spelling = part.name, part.type.spelling
        if sample := self._sample(part):
            return sample
        if spelling in self._callbacks:
            return self._idle_callback(self._callbacks[spelling], name)
        follows_pointer = previous is not None and previous.type.pointers > 0
        is_length = name.endswith("count") or name in ("capacity", "size")
        if spelling == "size_t" and is_length and follows_pointer:
            return "p->length"
        is_member = c_bool(isinstance(part, Member))
        if spelling == "double":
            return f'probe_real(p, "{name}", {initial}, {is_member})'
        if spelling in NUMBERS:
            return f'({spelling})probe_number(p, "{name}", (int64_t){initial}, {is_member})'
        raise HeaderError(
            f"no rule says how to misuse `{spelling} {name}` of {self._function.name}"
        )

    def _sample(self, part: Parameter | Member) -> str | None:
        """For the types that the probe has a function for."""
        spelling = part.type.spelling
        kinds = {
            "const char*": "text",
            "const char* const*": "texts",
            "const dio_value*": "value",
            "dio_value*": "value",
            "dio_entity": "entity",
        }
        if spelling in ("dio_trait", "dio_field", "dio_node"):
            return f'probe_{spelling.removeprefix("dio_")}(p, "{part.name}")'
        if spelling == "const dio_pack* const*":
            return f'probe_packs(p, "{part.name}")'
        if kind := kinds.get(spelling, "choice" if spelling in self._choices else None):
            return f'probe_{kind}(p, "{part.name}", {c_bool(isinstance(part, Member))})'
        return None

    def _idle_callback(self, callback: Function, parameter: str) -> str:
        name, result = f"idle_{self._function.name}_{parameter}", callback.result.spelling
        parameters = ", ".join(f"{one.type.spelling} {one.name}" for one in callback.parameters)
        body = [f"(void){one.name};" for one in callback.parameters]
        if result != "void":
            body.append("return 0;")
        self._idle_callbacks.append(f"static {result} {name}({parameters}) {{ {' '.join(body)} }}")
        return name


def program(api: Api) -> str:
    functions = sorted(api.functions, key=lambda function: function.header)
    lines = ["// Written by generate.py.", '#include "misuse/probe.h"\n']
    for function in functions:
        lines += Caller(api, function).lines()
    lines.append("const caller callers[] = {")
    for function in functions:
        manages = re.search(r"Not\s+in\s+a\s+callback", function.doc) is not None
        lines.append(f'    {{"{function.name}", call_{function.name}, {c_bool(manages)}}},')
    return "\n".join([*lines, "    {NULL, NULL, false}};\n"])


if __name__ == "__main__":
    Path(sys.argv[1]).write_text(program(read_api()), encoding="utf-8")
