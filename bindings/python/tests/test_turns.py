"""Rules as data, turns and endings."""

import pytest

import diorama
from diorama import Action, Ending, Stage


@pytest.fixture
def thaw(project):
    with diorama.open(project / "examples/story/thaw.world.json") as opened:
        yield opened


def test_a_story_is_played_by_turns(thaw):
    assert thaw.start().fired == ["opening"]
    assert thaw.start().events == []
    assert thaw.play("go", word="west").fired[0] == "greeting"
    assert "doorstep" in thaw.play("ask", "marta", word="her poor leg").said[0]

    refused = thaw.play("light", "lantern")
    assert not refused
    assert not refused.took_time
    assert (refused.reason, refused.subject) == ("no_matches", thaw["lantern"])
    assert thaw.play().took_time
    assert thaw.ticks == 3
    with pytest.raises(diorama.BadRequestError):
        thaw.play(None, "lantern")


def test_luck_decides_a_chance(thaw):
    thaw.player.location = "bridge"
    assert "creaks" in thaw.play(luck=["creaks"]).fired
    assert not any("creaks" in thaw.play(luck=[]).fired for _ in range(20))
    with pytest.raises(TypeError):
        thaw.play(luck="creaks")


def test_an_ending_stops_play_until_it_is_undone(world):
    world.define_rules({"verbs": {"jump": {"then": [{"end": "lost", "as": "fell"}]}}})
    assert "jump" in [verb["name"] for verb in world.describe_rules()["verbs"]]
    world.checkpoint()
    assert world.play("jump").ending == Ending(won=False, name="fell")
    assert world.play().reason == "ended"
    world.undo()
    assert world.play().ending is None
    world.end_story(True)
    assert world.play_turn()["ending"] == {"won": True, "name": ""}


def test_a_hosts_rule_speaks(world):
    def clank(world, action):
        world.say("Clank.", [action.thing])
        world.say("Hush.")

    world.add_rule(Stage.AFTER, verb="take", name="clank", effect=clank)
    turn = world.play("take", "lamp")
    assert (turn.fired, turn.said) == (["clank"], ["Clank.", "Hush."])
    assert [event.entities for event in turn.events] == [[], [world["lamp"]], []]


def test_a_rule_that_raises_takes_the_turn_back(world):
    world.add_rule(Stage.EACH_TURN, effect=lambda world, action: 1 / 0)
    before = world.hash
    with pytest.raises(ZeroDivisionError):
        world.play("take", "lamp")
    assert world.hash == before


def test_a_rule_can_let_time_pass(world):
    world.add_rule(Stage.AFTER, effect=lambda world, action: world.tick() and None)
    world.perform(Action("take", world.player, world["lamp"]))
    assert world.ticks == 1
    world.play("drop", "lamp")
    assert world.ticks == 2
