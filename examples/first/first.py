"""A whole game in one file. Run it beside orchard.world.json."""

import diorama


def player_of(world: diorama.World) -> diorama.Entity:
    assert world.player is not None, "the story names no player"
    return world.player


def look(world: diorama.World) -> None:
    player = player_of(world)
    room = world.room_of(player)
    print(room.name if room else "")
    for thing in world.scope(player):
        print(f"  {thing.name}{' (carried)' if world.encloses(player, thing) else ''}")


def narrate(turn: diorama.Turn) -> None:
    for text in turn.said:
        print(text)


def find_noun(world: diorama.World, word: str) -> diorama.Entity:
    things = world.resolve_noun(player_of(world), word)
    if not things:
        raise diorama.NotFoundError("You see no such thing.")
    if len(things) > 1:
        raise diorama.AmbiguousError("Which one do you mean?")
    return things[0]


def play(world: diorama.World, words: list[str]) -> None:
    """`words` is "go north", "take key" or "unlock gate with key"."""
    verb = words[0]
    direction = words[1] if verb == "go" and len(words) > 1 else ""
    nouns = [] if verb == "go" else [find_noun(world, word) for word in words[1:4:2]]

    world.checkpoint()
    try:
        turn = world.play(verb, *nouns, word=direction)
    except diorama.Error:
        world.undo()  # Drops the checkpoint, since nothing happened.
        raise

    narrate(turn)
    if not turn.allowed:
        if not turn.said:
            print(f"You can't: {turn.reason}.")
        world.undo()
    elif turn.ending:
        print("You have won!" if turn.ending.won else "You have lost.")
    elif verb == "go":
        look(world)
    elif not turn.said:
        print("Done.")


def obey(world: diorama.World, words: list[str]) -> None:
    match words[0]:
        case "look":
            look(world)
        case "undo":
            world.undo()
            look(world)
        case "save":
            world.save_progress("orchard.save")
            print("Saved.")
        case "restore":
            world.restore("orchard.save")
            look(world)
        case _:
            play(world, words)


def main() -> None:
    world = diorama.open("orchard.world.json")
    narrate(world.start())
    look(world)
    while True:
        try:
            words = input("\n> ").split()
            if words[:1] == ["quit"]:
                return
            if words:
                obey(world, words)
        except diorama.Error as error:
            print(error)
        except EOFError:
            return


if __name__ == "__main__":
    main()
