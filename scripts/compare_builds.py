#!/usr/bin/env python3
"""Plays the same games on two builds of the program, and fails if any reply or file differs.

usage: compare_builds.py PROGRAM OTHER_COMMAND...
"""

import json
import random
import subprocess
import sys
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

PROJECT = Path(__file__).resolve().parent.parent
STORIES = ["examples/story/fog-bell.world.json", "fixtures/manor.world.json"]
LEVELS = sorted(str(path) for path in (PROJECT / "examples/levels").glob("*.world.json"))
FILES = [["save", "save"], ["save_progress", "progress"], ["export", "source"]]

Request = list[Any]


def run(command: Sequence[str], arguments: list[str], requests: list[Request]) -> dict[str, bytes]:
    """What the command prints, and each file that it writes."""
    lines = "".join(json.dumps(request) + "\n" for request in requests).encode()
    with tempfile.TemporaryDirectory() as folder:
        done = subprocess.run(
            [*command, *arguments], input=lines, stdout=subprocess.PIPE, cwd=folder, check=True
        )
        return {"output": done.stdout} | {p.name: p.read_bytes() for p in Path(folder).iterdir()}


def ids_in(program: str, world: str, *traits: str) -> list[str]:
    reply = run([program], ["exec", world], [["with", *traits]])["output"]
    return list(json.loads(reply)["ok"])


def story_play(ids: list[str], dice: random.Random) -> Iterator[Request]:
    for _ in range(300):
        thing, other = dice.choice(ids), dice.choice(ids)
        yield from (["checkpoint"], ["move", thing, other], ["scope", thing], ["lit", other])
        yield ["attach", thing, "physical", {"weight": dice.random() * 10 ** dice.randint(-9, 20)}]
        yield dice.choice([["undo"], ["clone", thing], ["rename", other, "Straße"], ["hash"]])


def level_play(agents: list[str], dice: random.Random) -> Iterator[Request]:
    for _ in range(300):
        action = dice.choice(["up", "down", "left", "right", "pick_up", "use_key", "wait"])
        yield from (["step", dice.choice(agents), action], ["hash"])


def duels(dice: random.Random) -> tuple[dict[str, Any], list[Request]]:
    """Sums of products that land on whole numbers, where one rounding more or less shows."""
    prototypes: dict[str, Any] = {
        "b:attribute:vigor": {"traits": {"attribute_def": {"formula": "1"}}},
        "b:attribute:max_hp": {"traits": {"attribute_def": {"formula": "vigor * 100"}}},
        "b:resource:hp": {"traits": {"resource_def": {"max_attribute": "max_hp", "regen": 1}}},
    }
    for n in range(1, 30):
        affect = {"stacking": "stack", "max_stacks": 5, "add": {"vigor": -n / 100}}
        prototypes[f"b:affect:weak{n}"] = {"traits": {"affect_def": affect}}
    fighters = [{"name": f"f{n}", "traits": {"living": {}}} for n in range(1, 30)]
    requests: list[Request] = []
    for _ in range(5):
        for n in range(1, 30):
            requests += [["affect", f"f{n}", f"weak{n}"], ["stat", f"f{n}", "vigor"]]
            requests += [["damage", f"f{n}", "hp", dice.randint(0, 40)], ["tick"], ["hash"]]
    source = {"diorama": 1, "packs": ["mud"], "prototypes": prototypes, "entities": fighters}
    return source, requests


def trials(program: str, scratch: Path) -> Iterator[tuple[list[str], list[Request]]]:
    dice = random.Random(1)
    for story in (str(PROJECT / name) for name in STORIES):
        yield ["exec", story], [*story_play(ids_in(program, story), dice), *FILES]
        yield ["map", story], []
    for level in LEVELS:
        yield ["exec", level], [*level_play(ids_in(program, level, "agent"), dice), *FILES]
    for old in sorted((PROJECT / "fixtures/sharpee").glob("*.json")):
        yield ["exec", str(old)], [["hash"], *FILES]
    source, requests = duels(dice)
    (scratch / "duels.json").write_text(json.dumps(source))
    yield ["exec", str(scratch / "duels.json")], [*requests, *FILES]


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    program, other = str(Path(sys.argv[1]).resolve()), sys.argv[2:]
    same = different = 0
    with tempfile.TemporaryDirectory() as scratch:
        for arguments, requests in trials(program, Path(scratch)):
            ours, theirs = run([program], arguments, requests), run(other, arguments, requests)
            for name in sorted(ours.keys() | theirs.keys()):
                if ours.get(name) == theirs.get(name):
                    same += 1
                else:
                    different += 1
                    print(f"{' '.join(arguments)}: its {name} differs")
    print(f"{same} passed, {different} failed")
    sys.exit(different > 0)


if __name__ == "__main__":
    main()
