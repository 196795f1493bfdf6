"""Each area's forms of argument and result cross correctly. Its rules are tested in C++."""

import json

import pytest

import diorama
from diorama import Action, GridAction, GridCell


def test_fiction(world):
    you, lamp = world.player, world["lamp"]
    assert Action("take", you, lamp) in world.possible_actions(you)
    assert world.parse_actions("go(you) north") == [Action("go", you, word="north")]
    verdict = world.perform(Action("go", you, word="north"))
    assert (bool(verdict), verdict.subject) == (False, world["oak door"])
    place, things = world.survey(you)
    assert place == world["Hall"]
    assert next(x.placement for x in things if x.thing.name == "hat") is diorama.Placement.WORN
    [match] = world.match_noun_among([lamp, "hat"], "the lamp", articles=["the"])
    assert (match.thing, match.fit) == (lamp, diorama.Fit.NOUN)
    [match] = world.match_noun_among([lamp, "hat"], "lamps", plural_endings=["s"])
    assert match.fit is diorama.Fit.PLURAL
    assert world.way_from("Hall", "n").door.name == "oak door"
    assert world.route("Hall", "Study", doors=diorama.Doors.OPEN) == []
    assert diorama.opposite_direction("up") == "down"


def test_rules_of_every_kind(world):
    world.add_verb(
        "rub",
        thing=diorama.Need.REACHED,
        check=lambda w, action: w.refuse("dull") if action.thing.name == "hat" else None,
        effect=lambda w, action: w.tag(action.thing, "rubbed"),
    )
    assert world.perform(Action("rub", world.player, world["hat"])).reason == "dull"
    assert world.perform(Action("rub", world.player, world["lamp"]))
    assert "rubbed" in world["lamp"].tags

    far = [world.create("star") for _ in range(40)]
    seen = [diorama.ScopeChange(star, diorama.ScopeEffect.SEEN) for star in far]
    world.add_scope_rule(None, lambda w, actor: seen)
    assert set(far) < set(world.scope("you"))
    world.add_weight_rule(None, lambda w, thing, weight: weight + 2.5)
    assert world.total_weight("chest") == 5
    world["oak door"].traits["lockable"] = {}
    world.add_key_rule(None, lambda w, key, lock: key.name == "hat")
    assert (world.key_fits("hat", "oak door"), world.key_fits("map", "oak door")) == (True, False)


def test_progress(world, manor):
    world.move("lamp", "box")
    again, report, editions = diorama.open(manor), {}, []
    again.restore(
        source=world.save_progress_memory(),
        report=report,
        migrate=lambda w, told: editions.append(told["edition"]),
    )
    assert (again["lamp"].location.name, report["notes"], editions) == ("box", [], ["1"])


def test_packs_systems_and_timers(world):
    calls = []
    pack = diorama.Pack.new("candles", "1")
    pack.add_trait("wick", {"fields": {"left": "int"}})
    pack.add_system("burn", lambda w, entity: calls.append(entity), with_=["wick"])
    pack.add_timer_handler("ring", lambda w, owner, data: calls.append((owner, data)))
    world.install(pack)
    world.attach("lamp", "wick")
    world.set_timer(None, "ring", after=1, data={"for": world.player})
    assert world.tick() == []
    assert calls == [(None, {"for": world.player}), world["lamp"]]
    assert world.pack_info("candles")["systems"] == ["burn"]


def test_zones(world, manor):
    moves = []
    pack = diorama.Pack.new("customs", "1")
    pack.set_transfer(lambda w, e: moves.append("depart"), lambda w, e: moves.append("arrive"))
    south, inbox, zone = diorama.open(manor), diorama.Inbox.new(), diorama.Zone.new("south")
    world.install(pack)
    south.install(pack)
    inbox.post(diorama.Zone.new("north").send(world, "map", "south"))
    parcel = inbox.take()
    assert inbox.take() is None
    assert zone.receive(south, parcel, "box").location == south["box"]
    assert zone.receive(south, parcel) is None
    assert moves == ["depart", "arrive"]


@pytest.mark.skipif(not diorama.Store.available(), reason="built without SQLite")
def test_store(world, tmp_path):
    with diorama.Store.create(world, tmp_path / "w.db") as store:
        world.move("lamp", "box")
        assert store.flush(world) > 0
        with pytest.raises(diorama.BusyError):
            diorama.Store.open(tmp_path / "w.db")
    reopened, store = diorama.Store.open(tmp_path / "w.db")
    assert (reopened.hash, store.dirty(reopened)) == (world.hash, 0)


def test_documents(manor):
    document = diorama.Document.open(manor)
    before = document.world
    attic = document.add({"name": "Attic", "traits": {"room": {}}})
    assert "Attic" in document.world
    assert "Attic" not in before
    assert document.node(document.entity(attic)) == attic
    assert document.entity(attic) in [finding["entity"] for finding in document.findings()]
    document.world.remove("Attic")
    assert json.loads(document.get(attic))["name"] == "Attic"
    document.replace("not a source")
    assert document.world is None
    assert diorama.check(source=document.save_memory())[0]["severity"] == "error"


def test_mud(project):
    world = diorama.open(project / "tests/packs/mud/keep.world.json")
    events = []
    world.mud.set_listener(lambda w, event: events.append(event.kind))
    assert world.mud.apply_affect("Ann", "hardy", None, 2, diorama.MUD_INDEFINITE)
    assert world.mud.kill("orc", "Ann").exists
    assert diorama.MudEventKind.DEATH in events


def test_grid():
    level = {"key": "level", "traits": {"layout": {"rows": ["@" + "." * 20 + ">"]}}}
    world = diorama.open(source=json.dumps({"diorama": 1, "packs": ["grid"], "entities": [level]}))

    def dash(world, agent, start, heading):
        return [GridCell(start.x + heading.x * n, start.y) for n in range(1, 22)]

    world.grid.add_movement("dash", False, dash)
    world.grid.add_group_rule(lambda w, thing: "red" if thing == w.player else None)
    world["level"].traits["grid"]["movement"] = "dash"
    assert "red" in [sprite["group"] for sprite in world.grid.draw_list("level")]
    world.grid.step(world.player, diorama.Grid.parse_action("right"))
    assert world.grid.outcome_of("level") is diorama.GridOutcome.WON
    assert diorama.Grid.action_name(GridAction.USE_KEY) == "use_key"


def test_the_explorer_plays_a_game_written_in_python(world):
    game = {
        "won": lambda w: w.variable("turns") == 5,
        "moves": lambda w: "2\n3" if w.variable("turns") < 5 else None,
        "play": lambda w, move: w.set_variable_int("turns", w.variable("turns") + int(move)),
    }
    report, walkthrough = world.explore(**game)
    assert sorted(report["solution"]) == ["2", "3"]
    assert world.replay(walkthrough, **game) == len(report["solution"])
    assert world.explore(**game, progress=lambda *_: False)[0]["stopped"] == "cancelled"


def test_tools(project):
    source, report = diorama.import_trizbort(
        (project / "fixtures/lighthouse.trizbort").read_bytes()
    )
    world = diorama.open("in an archive", read_file=lambda file: source)
    assert len(world.map_layout()["rooms"]) == report["rooms"]
    assert "properties" in json.loads(diorama.source_schema())
