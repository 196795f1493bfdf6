"""A real validator accepts the manual's rules under `diorama schema`, and refuses mistakes."""

import json
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

try:
    from jsonschema import Draft7Validator
except ImportError:
    print("skipped: there is no jsonschema module")
    sys.exit(0)

SHORT_FORMS = {
    "packs": ["fiction", {"pack": "bells", "rules": [{"id": "ring", "at_start": True}]}],
    "verbs": {"eat": False, "turn": {"words": "left", "phrases": "turn $word"}},
    "rules": [
        {
            "id": "any",
            "after": True,
            "thing": {"$entity": "$thing"},
            "if": {"any": {"count": {"in": None}, "above": {"score": True}}},
            "then": {"swap": [{"variable": "a"}, {"holder_of": {"room_of": "$actor"}}]},
        }
    ],
}

WRONG_EFFECTS = [
    {},
    {"move": "a"},
    {"move": 3, "to": "b"},
    {"add": "one", "variable": "a"},
    {"add": 1},
    {"add": 1, "entity": "a", "trait": "b"},
    {"add": 1, "score": True},
    {"end": "drawn"},
    {"say": "Hello.", "remove": "a"},
    {"if": {"chance": 101}},
]


def source(members: dict[str, Any]) -> dict[str, Any]:
    return {"diorama": 1, "entities": [], **members}


def examples(page: Path) -> Iterator[dict[str, Any]]:
    """Each block of JSON, which is a source, some of its members, or a rule."""
    for block in re.findall(r"```json\n(.*?)```", page.read_text("utf-8"), re.DOTALL):
        found = json.loads(block if block.startswith("{") else "{" + block + "}")
        yield source({"rules": [found]} if "id" in found else found)


def misspelt(value: Any, has_names: bool = False) -> Iterator[Any]:
    """Copies of it, each with one member misspelt. Those whose keys are names are left alone."""
    if isinstance(value, list):
        for at, item in enumerate(value):
            yield from ([*value[:at], wrong, *value[at + 1 :]] for wrong in misspelt(item))
    elif isinstance(value, dict):
        for key, item in value.items():
            if key in ("entities", "state", "pack"):
                continue
            if not has_names and "pack" not in value:
                yield {name + "x" * (name == key): each for name, each in value.items()}
            for wrong in misspelt(item, key in ("verbs", "prototypes")):
                yield {**value, key: wrong}


def main(program: str, docs: Path) -> None:
    schema = json.loads(subprocess.run([program, "schema"], check=True, capture_output=True).stdout)
    Draft7Validator.check_schema(schema)
    validator = Draft7Validator(schema)
    right = [*examples(docs / "rules.md"), *examples(docs / "turns.md"), source(SHORT_FORMS)]
    for story in right:
        validator.validate(story)
    wrong = [copy for story in right for copy in misspelt(story)]
    wrong += [source({"rules": [{"id": "a", "after": "go", "then": e}]}) for e in WRONG_EFFECTS]
    wrong += [source({"verbs": {"eat": True}}), source({"rules": [{"id": "a"}]})]
    for story in wrong:
        if validator.is_valid(story):
            sys.exit(f"this passes: {json.dumps(story)}")
    print(f"{len(right)} accepted, {len(wrong)} refused")


main(sys.argv[1], Path(sys.argv[2]))
