"""Times the commonest calls from Python. `./dev bench-python` runs it against the wheel."""

import timeit

import diorama

STATEMENTS = {
    "read a field": 'light["lit"]',
    "write a field": 'light["lit"] = (lit := not lit)',
    "find the trait, and read": 'lamp.traits["light"]["lit"]',
    "find the trait, and write": 'lamp.traits["light"]["lit"] = (lit := not lit)',
    "read a text": 'identity["description"]',
    "write a text": 'identity["description"] = "On." if (lit := not lit) else "Off."',
    "write a list": 'identity["aliases"] = ["lantern"] if (lit := not lit) else []',
    "read a name": "lamp.name",
    "move": "lamp.location = hall if (lit := not lit) else None",
    "ask what is in scope": "world.scope(ann)",
    "a write by ctypes alone": 'set_bool(address, handle, b"light", b"lit", (lit := not lit))',
}
RUNS, CALLS = 200, 500


def scene() -> dict[str, object]:
    world = diorama.Story.build("Hall: room\n  Ann: actor\n  lamp: light identity")
    lamp = world["lamp"]
    return {
        "world": world,
        "hall": world["Hall"],
        "ann": world["Ann"],
        "lamp": lamp,
        "light": lamp.traits["light"],
        "identity": lamp.traits["identity"],
        "set_bool": diorama.c.dio_set_bool,
        "address": world._pointer.address,
        "handle": lamp.handle,
    }


def main() -> None:
    names = scene()
    for title, statement in STATEMENTS.items():
        # The best of many short runs is the one that no other process interrupted.
        runs = timeit.repeat(statement, "lit = False", repeat=RUNS, number=CALLS, globals=names)
        print(f"{title:28}{min(runs) / CALLS * 1e6:6.2f} us   {statement}")


if __name__ == "__main__":
    main()
