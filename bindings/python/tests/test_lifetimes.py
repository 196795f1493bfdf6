"""Nothing dangles or leaks, and no exception is lost, whatever a program does with its objects."""

import gc
import threading
import weakref

import pytest

import diorama
from diorama import Action, Stage


class Oops(Exception):
    pass


def fail(*_):
    raise Oops


def take_lamp(world):
    return world.perform(Action("take", world.player, world["lamp"]))


def test_an_entity_keeps_its_world(manor):
    lamp = diorama.open(manor)["lamp"]
    gc.collect()
    assert lamp.location.name == "Hall"


def test_a_freed_world_is_refused(manor):
    with diorama.open(manor) as world:
        lamp = world["lamp"]
    world.free()
    with pytest.raises(diorama.BadRequestError, match="freed"):
        lamp.location = None
    assert (repr(world), repr(lamp)) == ("<World, freed>", "<Entity, gone>")


def test_a_world_whose_callback_refers_to_it_is_collected(manor):
    def abandoned():
        world = diorama.open(manor)
        world.set_log(lambda message: world)
        return world._pointer

    pointer = abandoned()
    gc.collect()
    assert pointer.address == 0


def test_a_world_that_is_dropped_in_a_callback_is_freed_after(manor):
    doomed = [diorama.open()]
    pointer = doomed[0]._pointer
    diorama.open("any", read_file=lambda file: doomed.clear() or manor.read_bytes())
    assert pointer.address == 0


def test_a_callback_lasts_as_long_as_a_fork_that_has_it(manor):
    def refuse(world, action):
        return world.refuse("nailed_down")

    with diorama.open(manor) as world:
        world.add_rule(Stage.BEFORE, check=refuse)
        fork = world.fork()
    refuse = weakref.ref(refuse)
    gc.collect()
    assert take_lamp(fork).reason == "nailed_down"
    fork.free()
    assert refuse() is None


def test_a_callback_goes_from_a_pack_through_a_reloader(world):
    ran = []
    with diorama.Reloader.new(world) as reloader, diorama.Pack.new("p", "1") as pack:
        pack.add_system("s", lambda w, entity: ran.append(entity))
        reloader.publish([pack])
        assert reloader.update(world)
    gc.collect()
    world.tick()
    assert ran == [None]


def test_a_rule_that_is_added_while_a_world_opens_stays(manor):
    source = manor.read_text().replace('"diorama": 1,', '"diorama": 1, "packs": ["fiction", "p"],')
    with diorama.Pack.new("p", "1") as pack:
        pack.set_finish_source(
            lambda w: w.add_rule(Stage.BEFORE, check=lambda w, a: w.refuse("no"))
        )
        world = diorama.open(source=source, packs=[pack])
    gc.collect()
    assert take_lamp(world).reason == "no"


def test_a_callback_for_one_call_is_not_kept(world):
    def body(given):
        assert given is world

    world.transact(body)
    body = weakref.ref(body)
    assert body() is None


def test_a_lent_world_ends_with_its_callback(world):
    kept = []
    world.explore(won=lambda fork: kept.append(fork["lamp"]) or True)
    with pytest.raises(diorama.BadRequestError, match="lent"):
        kept[0].location = None
    with pytest.raises(diorama.BusyError):
        world.explore(won=lambda fork: fork.free())


def test_a_callback_cannot_free_what_is_running_it(world):
    with pytest.raises(diorama.BusyError):
        world.transact(lambda w: w.free())
    assert world["lamp"].exists


def test_a_world_cannot_be_freed_while_a_call_converts_its_arguments(world):
    class Number:
        def __index__(self):
            world.free()
            return 1

    with pytest.raises(diorama.BusyError):
        world.set_int("idol", "cursed", "power", Number())


def test_a_field_waits_for_another_threads_transaction(world):
    cursed, seen = world["idol"].traits["cursed"], []
    reader = threading.Thread(target=lambda: seen.append(cursed["power"]))
    with world.transaction():
        cursed["power"] = 2
        reader.start()
        reader.join(0.05)
        cursed["power"] = 3
    reader.join()
    assert seen == [3]


@pytest.mark.parametrize("error", [Oops("ours"), KeyboardInterrupt(), diorama.CycleError("its")])
def test_an_exception_fails_the_call_and_is_raised_by_it(world, error):
    def effect(world, action):
        world.tag("lamp", "half done")
        raise error

    before = world.hash
    world.add_rule(Stage.AFTER, effect=effect)
    with pytest.raises(type(error)) as caught:
        world.transact(take_lamp)
    assert caught.value is error
    assert caught.traceback[-1].name == "effect"
    assert (error.__context__, world.hash) == (None, before)


def test_an_exception_that_a_callback_catches_goes_no_further(world):
    def careful(world):
        with pytest.raises(Oops):
            world.transact(fail)
        world.tag("lamp", "safe")

    world.transact(careful)
    assert "safe" in world["lamp"].tags


def test_an_exception_is_raised_even_where_the_library_goes_on(world):
    pack = diorama.Pack.new("p", "1")
    pack.add_system("bad", fail)
    pack.add_system("good", lambda w, _: w.tag("lamp", "ticked"))
    world.install(pack)
    with pytest.raises(Oops):
        world.tick()
    assert "ticked" in world["lamp"].tags

    world.set_log(lambda message: 1 / 0)
    with pytest.raises(ExceptionGroup) as caught:
        world.tick()
    assert [type(error) for error in caught.value.exceptions] == [Oops, ZeroDivisionError]
    with pytest.raises(Oops):
        world.explore(won=lambda w: False, progress=fail)


def test_a_wrong_answer_from_a_callback_is_an_error(world):
    world.add_weight_rule(None, lambda *_: "heavy")
    with pytest.raises(TypeError):
        world.total_weight("lamp")


@pytest.mark.parametrize("answer", [False, True, "too_hot"])
def test_a_check_is_told_how_to_refuse(world, answer):
    world.add_rule(Stage.BEFORE, check=lambda *_: answer)
    with pytest.raises(TypeError, match=r"expected Verdict.*world\.refuse\(reason\)"):
        take_lamp(world)


def test_threads_take_turns_with_a_world(world):
    def count():
        for _ in range(200):
            with world.transaction():
                world.set_variable_int("turns", world.variable("turns") + 1)

    threads = [threading.Thread(target=count) for _ in range(4)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert world.variable("turns") == 800


def test_an_inbox_is_posted_to_while_a_thread_waits_on_it():
    inbox, taken = diorama.Inbox.new(), []
    waiter = threading.Thread(target=lambda: taken.append(inbox.take(60_000)))
    waiter.start()
    while inbox._uses == 0:
        waiter.join(0.001)
    with pytest.raises(diorama.BusyError):
        inbox.free()
    inbox.post(b"a\0b")
    waiter.join()
    assert taken == [b"a\0b"]


def test_a_callback_goes_once_no_world_can_run_it(world):
    class Callback:
        def __call__(self, *_):
            pass

    rule, handler = Callback(), Callback()
    world.add_rule(Stage.BEFORE, check=rule, rulebook="scene")
    world.set_timer_handler("ring", handler)
    rule, handler = weakref.ref(rule), weakref.ref(handler)
    fork = world.fork()
    world.remove_rules("scene")
    for _ in range(100):
        world.set_timer_handler("ring", Callback())
    assert take_lamp(fork)
    assert rule()
    assert handler()
    fork.free()
    assert (rule(), handler()) == (None, None)
    assert len(world._callbacks) <= 3


def test_a_finalizer_may_write_the_field_that_is_being_read():
    world = diorama.World.open(
        source="""{"diorama": 1, "traits": {"t": {"fields": {"a": "json"}}},
                   "entities": [{"key": "k", "traits": {"t": {}}}]}"""
    )
    fields = world["k"].traits["t"]
    items = [[f"item number {i} of the list"] for i in range(3000)]

    class Cycle:
        def __init__(self):
            self.me = self

        def __del__(self):
            fields["a"] = None

    fields["a"] = items
    gc.collect()
    Cycle()
    assert fields["a"] == items
    gc.collect()
    assert fields["a"] is None
