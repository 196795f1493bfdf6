"""Writes `diorama/__init__.py`. Type checkers need its names spelt out."""

from collections.abc import Iterator

from c_api import Api
from c_shapes import class_name


def exports(api: Api, generated: list[str]) -> Iterator[str]:
    failures = [one for one in api.constants if one.enumeration == "dio_status" and one.value]
    modules = {
        "_api": generated,
        "_entity": ["Entity", "Fields", "Traits"],
        "_turn": ["Ending", "Turn", "TurnEvent"],
        "_types": ["EntityLike", "Value", "ValueLike"],
        "errors": ["Error", *(f"{class_name(one.name.lower())}Error" for one in failures)],
    }
    yield '"""Diorama, an embeddable world model for interactive fiction."""'
    yield "from diorama import c as c"
    for module, names in modules.items():
        yield f"from diorama.{module} import {', '.join(names)}"
    # It is not in `__all__`, so that `import *` leaves Python's own alone.
    yield "open = World.open"
    yield "__version__ = version()"
    yield f"__all__ = {sorted(name for names in modules.values() for name in names)!r}"
