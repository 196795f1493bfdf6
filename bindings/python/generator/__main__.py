"""Writes the package's generated modules, from the C headers, into the folder that is named.

Run it as `PYTHONPATH=bindings python3 bindings/python/generator FOLDER`.
"""

import sys
from pathlib import Path

from c_api import HeaderError, read_api
from exports import exports
from raw_layer import raw_layer
from typed_layer import typed_layer


def main() -> None:
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    folder = Path(sys.argv[1])
    try:
        api = read_api()
        names: list[str] = []
        modules = {"c.py": list(raw_layer(api)), "_api.py": list(typed_layer(api, names))}
        modules["__init__.py"] = list(exports(api, names))
    except HeaderError as error:
        sys.exit(f"cannot generate the Python binding: {error}")
    for name, lines in modules.items():
        notice = "# Generated from the C headers by bindings/python/generator."
        (folder / name).write_text("\n".join([notice, *lines, ""]), encoding="utf-8")


main()
