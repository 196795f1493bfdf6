#!/usr/bin/env python3
"""Reads the C API's headers into a model, from which each binding generates its raw layer.

Run it to print the model as JSON: `python3 bindings/c_api.py [INCLUDE_FOLDER]`.

It knows only the few forms of declaration that the headers use, and raises `HeaderError` for any
other, so that no binding can silently lack a part of the API.
"""

from __future__ import annotations

import dataclasses
import json
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

INCLUDE_FOLDER = Path(__file__).resolve().parent.parent / "include"
BUILT_IN_TYPES = frozenset(
    ["void", "bool", "char", "double", "size_t", "int32_t", "uint32_t", "int64_t", "uint64_t"]
)


class HeaderError(Exception):
    """A header has something that this module does not understand."""


@dataclass(frozen=True)
class Type:
    """`const char* const*` has the base `char`, two pointers, and `const`."""

    spelling: str
    base: str
    pointers: int
    const: bool


@dataclass(frozen=True)
class Parameter:
    name: str
    type: Type
    #: These three say whether it has DIO_NULLABLE, DIO_MAYBE_NONE and DIO_IN_OUT.
    nullable: bool
    maybe_none: bool
    in_out: bool


@dataclass(frozen=True)
class Function:
    """An exported function, or the type of a callback."""

    name: str
    header: str
    doc: str
    result: Type
    parameters: list[Parameter]
    deprecated: bool


@dataclass(frozen=True)
class Member:
    name: str
    doc: str
    type: Type
    #: How many items it has, if it is an array.
    length: int | None
    maybe_none: bool


@dataclass(frozen=True)
class Struct:
    name: str
    header: str
    doc: str
    #: None if it is opaque.
    members: list[Member] | None


@dataclass(frozen=True)
class Typedef:
    """Another name for an integer: a handle, a key or an enumeration."""

    name: str
    header: str
    doc: str
    type: Type


@dataclass(frozen=True)
class Constant:
    name: str
    header: str
    doc: str
    value: int
    #: The typedef on the line before its `enum`, if there is one.
    enumeration: str | None


@dataclass
class Api:
    """Each list is in an order in which a name is declared before it is used."""

    typedefs: list[Typedef] = field(default_factory=list)
    constants: list[Constant] = field(default_factory=list)
    structs: list[Struct] = field(default_factory=list)
    callbacks: list[Function] = field(default_factory=list)
    functions: list[Function] = field(default_factory=list)


def read_api(include_folder: Path = INCLUDE_FOLDER) -> Api:
    """All that `diorama/diorama.h` declares."""
    reader = _Reader(include_folder)
    reader.read("diorama/diorama.h")
    return reader.api


def _match(pattern: str, text: str) -> re.Match[str]:
    found = re.fullmatch(pattern, text)
    if found is None:
        raise HeaderError(f"cannot read `{text}`")
    return found


def _items(text: str, ending: str) -> Iterator[tuple[str, str]]:
    """Splits at each `ending` outside braces, and gives each item's code and its doc comment.

    Comments within braces stay in the code, for the call that splits the body.
    """
    code: list[str] = []
    doc: list[str] = []
    depth = 0
    for line in text.splitlines():
        if depth > 0 and "}" not in line.partition("//")[0]:
            code.append(line)
            continue
        statement, _, comment = line.partition("//")
        if comment.startswith("/"):
            doc.append(comment.removeprefix("/").removeprefix("<").removeprefix(" "))
        for piece in re.split(f"([{{}}{ending}])", statement):
            depth += (piece == "{") - (piece == "}")
            if piece == ending and depth == 0:
                yield "\n".join(code).strip(), "\n".join(doc)
                code, doc = [], []
            elif piece.strip():
                code.append(piece)
    if code:
        yield "\n".join(code).strip(), "\n".join(doc)


def _one_line(code: str) -> str:
    return re.sub(r"(?<=\() | (?=[,;])", "", " ".join(code.split()))


class _Reader:
    def __init__(self, include_folder: Path) -> None:
        self.api = Api()
        self._folder = include_folder
        self._headers: set[str] = set()
        self._types = set(BUILT_IN_TYPES)

    def read(self, header: str) -> None:
        if header in self._headers:
            return
        self._headers.add(header)
        text = (self._folder / header).read_text(encoding="utf-8")
        for included in re.findall(r'^#include "(.*)"', text, re.MULTILINE):
            self.read(included)
        text = re.sub(r"^(///.*\n)*#.*", "", text, flags=re.MULTILINE)
        name, enumeration = Path(header).name, None
        try:
            for code, doc in _items(text, ";"):
                enumeration = self._declaration(code, name, doc, enumeration)
        except HeaderError as error:
            raise HeaderError(f"{header}: {error}") from None

    def _declaration(self, code: str, header: str, doc: str, enumeration: str | None) -> str | None:
        """Adds one to the model, and gives its name if constants may follow it."""
        line = _one_line(code)
        if found := re.fullmatch(r"enum\s*\{(.*)\}", code, re.DOTALL):
            self._constants(found[1], header, doc, enumeration)
        elif found := re.fullmatch(r"typedef struct (\w+)\s*(?:\{(.*)\})?\s*\1", code, re.DOTALL):
            members = None if found[2] is None else self._members(found[2])
            self.api.structs.append(Struct(found[1], header, doc, members))
            self._types.add(found[1])
        elif found := re.fullmatch(r"typedef (.+?) \(\*(\w+)\)\((.*)\)", line):
            self.api.callbacks.append(self._function(found, header, doc))
            self._types.add(found[2])
        elif found := re.fullmatch(r"typedef (\w+) (\w+)", line):
            self.api.typedefs.append(Typedef(found[2], header, doc, self._type(found[1])))
            self._types.add(found[2])
            return found[2]
        else:
            found = _match(r"DIO_API (?:DIO_DEPRECATED )?(.+?) (dio_\w+)\((.*)\)", line)
            self.api.functions.append(self._function(found, header, doc))
        return None

    def _type(self, spelling: str) -> Type:
        found = _match(r"(const )?(\w+)(\*(?: const\*|\*)?)?", spelling)
        if found[2] not in self._types:
            raise HeaderError(f"unknown type `{spelling}`")
        return Type(spelling, found[2], spelling.count("*"), found[1] is not None)

    def _function(self, parts: re.Match[str], header: str, doc: str) -> Function:
        result, name, declarators = parts.groups()
        parameters = []
        for declarator in [] if declarators == "void" else declarators.split(", "):
            found = _match(
                r"(DIO_NULLABLE )?(DIO_MAYBE_NONE )?(DIO_IN_OUT )?(.+) (\w+)", declarator
            )
            nullable, maybe_none, in_out = (mark is not None for mark in found.groups()[:3])
            parameters.append(
                Parameter(found[5], self._type(found[4]), nullable, maybe_none, in_out)
            )
        deprecated = "DIO_DEPRECATED" in parts[0]
        return Function(name, header, doc, self._type(result), parameters, deprecated)

    def _members(self, body: str) -> list[Member]:
        members = []
        for code, doc in _items(body, ";"):
            found = _match(r"(DIO_MAYBE_NONE )?(.+) (\w+)(?:\[(\w+)\])?", _one_line(code))
            length = None if found[4] is None else self._number(found[4])
            members.append(
                Member(found[3], doc, self._type(found[2]), length, found[1] is not None)
            )
        return members

    def _constants(self, body: str, header: str, doc: str, enumeration: str | None) -> None:
        for code, own_doc in _items(body, ","):
            name, value = _match(r"(DIO_\w+) = (\S+)", _one_line(code)).groups()
            constant = Constant(name, header, own_doc or doc, self._number(value), enumeration)
            self.api.constants.append(constant)

    def _number(self, text: str) -> int:
        known = {constant.name: constant.value for constant in self.api.constants}
        return known[text] if text in known else int(_match(r"-?(0|[1-9]\d*)", text)[0])


def main() -> None:
    try:
        api = read_api(Path(sys.argv[1]) if len(sys.argv) > 1 else INCLUDE_FOLDER)
    except (HeaderError, OSError) as error:
        sys.exit(f"c_api.py: {error}")
    print(json.dumps(dataclasses.asdict(api), indent=1))


if __name__ == "__main__":
    main()
