"""Worlds, entities, values and errors."""

import math
import pickle

import pytest

import diorama


def test_a_move_by_name_survives_a_save(world, tmp_path):
    world["BRASS LAMP"].location = "chest"
    world.save(tmp_path / "café.save")
    assert diorama.open(tmp_path / "café.save")["lamp"].location.name == "chest"
    assert diorama.open(source=world.save_memory()).hash == world.hash


def test_a_world_is_a_collection(world):
    assert len(world) == len(list(world)) == 18
    assert next(iter(world)) == world["Hall"]
    assert [name in world for name in ("lamp", "coin", "lmap")] == [True, True, False]
    assert world["lamp"] in world
    assert world["lamp"] not in diorama.open()


def test_a_list_may_be_longer_than_the_first_guess(world):
    made = [world.create_from(name="pebble", parent="box") for _ in range(200)]
    assert world["box"].contents == made


def test_an_entity_is_read_and_written(world):
    lamp = world["lamp"]
    lamp.name, lamp.key, lamp.location = "lanterne à huile", "lantern", None
    assert (lamp.name, lamp.key, lamp.location) == ("lanterne à huile", "lantern", None)
    assert (lamp.type, lamp.tags, world[lamp.id]) == ("item", ["old", "shiny"], lamp)
    assert [thing.name for thing in world["you"].descendants] == ["hat"]
    assert {lamp: 1}[world.fork()["lantern"]] == 1


def test_a_removed_entity_says_so(world):
    lamp = world["lamp"]
    world.remove(lamp)
    assert not lamp.exists
    assert repr(lamp) == "<Entity, gone>"
    for read in ["name", "location", "contents"]:
        with pytest.raises(diorama.NotFoundError):
            getattr(lamp, read)
    with pytest.raises(diorama.NotFoundError):
        lamp.traits["light"]
    with pytest.raises(diorama.NotFoundError):
        world.set_variable_value("held", [lamp])


def test_traits_are_mappings(world):
    hat, you = world["hat"], world["you"]
    hat.traits["cursed"] = {"power": 3, "caster": you}
    assert dict(hat.traits["cursed"]) == {"power": 3, "caster": you, "kind": "mild"}
    del hat.traits["cursed"]["power"]
    assert hat.traits["cursed"]["power"] == 1
    del hat.traits["cursed"]
    assert list(hat.traits) == ["wearable"]
    assert hat.traits.get("cursed") is None
    with pytest.raises(diorama.UnknownTraitError, match="cursed"):
        hat.traits["cursd"]


@pytest.mark.parametrize(
    "value",
    [
        True,
        -(2**63),
        2**63 - 1,
        3.0,
        1e-300,
        "",
        "a\0b 🕯",
        [1, [None]],
        {"é": {"b": []}},
        {"": 1, "a\0b": 2, "a\0c": 3},
        {"$entity": "lamp"},
        {"$$entity": 1},
    ],
)
def test_a_value_comes_back_the_same(world, value):
    world.set_variable_value("v", value)
    assert repr(world.variable("v")) == repr(value)
    notes = world["idol"].traits["notes"]
    notes["v"] = value
    assert repr(notes["v"]) == repr(value)


@pytest.mark.parametrize("value", [math.nan, math.inf, 2**63, "\ud800"])
def test_a_field_refuses_what_no_value_can_hold(world, value):
    with pytest.raises(diorama.InvalidValueError):
        world["idol"].traits["notes"]["v"] = value


def test_a_value_may_hold_entities(world):
    world.set_variable_value("v", {"both": (world["lamp"], "lamp")})
    assert world.variable("v") == {"both": [world["lamp"], "lamp"]}


@pytest.mark.parametrize(
    ("misuse", "error"),
    [
        (lambda w: w.rename("lamp", "cut\0short"), diorama.InvalidValueError),
        (lambda w: w.rename("lamp", "\ud800"), diorama.InvalidValueError),
        (lambda w: w.rename("lamp", b"bytes"), TypeError),
        (lambda w: w.set_variable_int("v", 2**63), diorama.InvalidValueError),
        (lambda w: w.set_variable_int("v", 1.5), TypeError),
        (lambda w: w.set_variable_float("v", "1.5"), TypeError),
        (lambda w: w.set_variable_value("v", math.nan), diorama.InvalidValueError),
        (lambda w: w.set_variable_value("v", 2**63), diorama.InvalidValueError),
        (lambda w: w.set_variable_value("v", {1: 2}), TypeError),
        (lambda w: w.set_variable_value("v", b"bytes"), TypeError),
        (lambda w: w.limit_history(-1, 0), diorama.InvalidValueError),
        (lambda w: w.define_type("vehicle", "ve"), diorama.InvalidValueError),
        (lambda w: w.move("lamp", 7), TypeError),
        (lambda w: w.move("lamp", diorama.open().create("stranger")), diorama.NotFoundError),
        (lambda w: w.move("coin", "box"), diorama.AmbiguousError),
        (lambda w: w.query(with_="light"), TypeError),
        (lambda w: w.install(w), TypeError),
        (lambda w: w.diff(None), TypeError),
        (lambda w: w.transact("not callable"), TypeError),
        (lambda w: w.remove("lamp", 9), diorama.InvalidValueError),
        (lambda w: diorama.World(), TypeError),
        (lambda w: pickle.dumps(w), TypeError),
    ],
)
def test_a_bad_argument_is_refused(world, misuse, error):
    before = world.hash
    with pytest.raises(error):
        misuse(world)
    assert world.hash == before


def test_an_error_has_its_message_and_place(world):
    with pytest.raises(KeyError, match=r"^nothing.*brass lamp"):
        world["brass lmap"]
    with pytest.raises(diorama.BadSaveError) as caught:
        diorama.open(source='{"diorama": 1,\n  oops}')
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.line, copy.column, str(copy)) == (2, 3, str(caught.value))


def test_transactions_nest_and_roll_back(world):
    def drop_and_fail():
        with world.transaction():
            world["lamp"].location = "box"
            raise KeyboardInterrupt

    with world.transaction():
        world["lamp"].location = "chest"
        with pytest.raises(KeyboardInterrupt):
            drop_and_fail()
    assert (world["lamp"].location.name, world.transaction_depth) == ("chest", 0)


def test_limits_and_reports(manor):
    report = {}
    world = diorama.open(manor, limits=diorama.Limits(entities=18), report=report)
    assert report["format"] == "source"
    assert world.limits().entities == 18
    assert world.limits().nesting == diorama.open().limits().nesting
    with pytest.raises(diorama.LimitError):
        world.create("one too many")


def test_the_feed_advances_its_cursor(world):
    cursor = world.open_feed()
    world.move("lamp", "box")
    [change] = world.read_feed(cursor)
    assert (change["entity"], change["to"]) == (world["lamp"], world["box"])
    assert world.read_feed(cursor) == []


def test_a_diff_has_the_entities_of_the_later_world(world):
    later = world.fork()
    later.rename("lamp", "lantern")
    assert [change["entity"].name for change in world.diff(later)] == ["lantern"]


def test_a_deprecated_call_warns(world):
    with pytest.deprecated_call():
        assert world.create_with_id("old", "relic").key == "old"
