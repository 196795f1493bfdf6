"""The binding reaches the whole C API."""

import ast
import builtins
import ctypes
import inspect
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import diorama
from c_api import HeaderError, read_api
from diorama import _library, c

API = read_api()
DECLARED = {function.name for function in API.functions}
# Python's own dicts, ==, references and attributes do these. They are in `diorama.c` alone.
ONLY_RAW = {
    "dio_error_status",
    "dio_set_user_data",
    "dio_user_data",
    "dio_value_copy",
    "dio_value_equal",
    "dio_value_member",
}


def public_functions():
    for name, thing in vars(diorama).items():
        members = vars(thing) if inspect.isclass(thing) else {name: thing}
        for member_name, member in members.items():
            function = getattr(member, "fget", getattr(member, "__func__", member))
            if inspect.isfunction(function) and not member_name.startswith("_"):
                yield function


@pytest.mark.skipif(sys.platform != "linux" or not shutil.which("nm"), reason="needs GNU nm")
def test_the_headers_declare_what_the_library_exports():
    listing = subprocess.check_output(["nm", "-D", "--defined-only", _library.FILE], text=True)
    assert set(re.findall(r" T (\w+)", listing)) == DECLARED


def test_every_function_is_in_the_raw_layer():
    for function in API.functions:
        assert len(getattr(c, function.name).argtypes) == len(function.parameters)


def test_every_function_is_a_public_call_or_serves_one():
    reached = {name for function in public_functions() for name in function.__code__.co_names}
    package = Path(diorama.__file__).parent
    for module in ["_calls.py", "_callbacks.py", "_values.py", "errors.py"]:
        reached |= set(re.findall(r"dio_\w+", (package / module).read_text()))
    for kind in [*diorama._handles.Handle.__subclasses__(), diorama.World, diorama.Store]:
        if "_free" in vars(kind):
            reached.add(kind._free.__name__)
    reached |= set(diorama.Limits._to_c.__code__.co_names)
    assert DECLARED - reached == ONLY_RAW


def test_no_call_hides_another():
    tree = ast.parse(Path(diorama._api.__file__).read_text())
    for scope in [tree, *(node for node in tree.body if isinstance(node, ast.ClassDef))]:
        names = [node.name for node in scope.body if isinstance(node, ast.FunctionDef)]
        assert len(names) == len(set(names))
    assert not {n for n in dir(diorama._world.WorldBase) if n[0] != "_"} & set(vars(diorama.World))


def test_a_star_imports_the_package_and_hides_nothing_of_pythons():
    names = {}
    exec("from diorama import *", names)
    assert {"World", "Entity", "Turn", "Error", "IoError", "check"} <= set(names)
    assert not set(names) & set(dir(builtins))


def test_every_status_has_an_exception():
    statuses = {one.value for one in API.constants if one.enumeration == "dio_status"}
    by_status = {kind.status: kind for kind in diorama.Error.__subclasses__()}
    assert set(by_status) == statuses - {c.DIO_OK}
    for status, kind in by_status.items():
        assert kind.__name__.lower() == diorama.status_name(status).replace("_", "") + "error"


@pytest.mark.skipif(not shutil.which("cc"), reason="needs a C compiler")
def test_structs_are_laid_out_as_in_c(project):
    checks = ["#include <diorama/diorama.h>"]
    for struct in (struct for struct in API.structs if struct.members):
        own = getattr(c, struct.name)
        checks.append(f'_Static_assert(sizeof({struct.name}) == {ctypes.sizeof(own)}, "");')
        for member, (name, _) in zip(struct.members, own._fields_, strict=True):
            offset = getattr(own, name).offset
            checks.append(
                f'_Static_assert(offsetof({struct.name}, {member.name}) == {offset}, "");'
            )
    command = ["cc", "-fsyntax-only", "-I", project / "include", "-x", "c", "-"]
    subprocess.run(command, input="\n".join(checks), text=True, check=True)


@pytest.mark.parametrize("declaration", ["DIO_API long dio_x(void);", "int dio_x(void);"])
def test_the_model_refuses_what_it_cannot_read(tmp_path, declaration):
    (tmp_path / "diorama").mkdir()
    (tmp_path / "diorama/diorama.h").write_text(declaration)
    with pytest.raises(HeaderError, match=r"diorama\.h"):
        read_api(tmp_path)


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_the_wheel_carries_the_libraries_that_a_system_may_lack():
    maps = Path("/proc/self/maps").read_text()
    loaded = re.findall(r"/\S*/lib(?:fmt|utf8proc|pugixml|diorama)\.so\S*", maps)
    assert {Path(file).parent for file in loaded} == {_library.FILE.parent.resolve()}


def test_the_wheel_has_the_licences_of_what_it_carries():
    folder = Path(diorama.__file__).parent / "licences"
    for name in ["fmt", "nlohmann-json", "pugixml", "utf8proc", "utfcpp"]:
        assert "Permission is hereby granted" in (folder / f"{name}.txt").read_text("utf-8")
    assert "CC0" in (folder / "tl-expected.txt").read_text("utf-8")
