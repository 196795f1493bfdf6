"""What the headers say only in words. All else follows from the declarations."""

#: Outputs, members and callbacks' parameters that can be zero or NULL.
MAY_BE_NONE = frozenset(
    [
        "dio_action.other",
        "dio_action.thing",
        "dio_entity_fn.entity",
        "dio_get_entity.value",
        "dio_inbox_take.parcel",
        "dio_mud_event.other",
        "dio_mud_kill.corpse",
        "dio_read_entity.value",
        "dio_reference.holder",
        "dio_sighting.holder",
        "dio_survey.place",
        "dio_timer_fn.owner",
        "dio_verdict.other",
        "dio_verdict.subject",
        "dio_way.door",
        "dio_way.to",
        "dio_zone_put_back.entity",
        "dio_zone_receive.entity",
    ]
)

#: Pointers that are read as well as written.
READ_AND_WRITTEN = frozenset(
    [
        "dio_read_feed.cursor",
        "dio_read_feed_json.cursor",
        "dio_read_feed_text.cursor",
        "dio_weight_fn.weight",
    ]
)

#: Parameters for which zero, or "", is the usual choice.
DEFAULTS = {
    "dio_document_add.before": "0",
    "dio_document_add.parent": "0",
    "dio_document_get.path": '""',
    "dio_document_move.before": "0",
    "dio_get_json.path": '""',
    "dio_get_value.path": '""',
    "dio_inbox_take.wait_ms": "0",
    "dio_lookup.parent": "None",
    "dio_mud_apply_affect.duration": "0",
    "dio_mud_damage.attacker": "None",
    "dio_mud_kill.killer": "None",
    "dio_mud_remove_affect.source": "None",
    "dio_open_feed.steps": "0",
    "dio_refresh.entity": "None",
    "dio_refuse.other": "None",
    "dio_refuse.subject": "None",
    "dio_remove.removal": "Removal.REMOVE_CONTENTS",
    "dio_test_expect_contents.order": "TestOrder.IN_ORDER",
    "dio_zone_new.run": "0",
    "dio_zone_receive.parent": "None",
}

#: Objects that keep the callbacks of whatever they are made from or given.
KEEPS_CALLBACKS = frozenset(["dio_document", "dio_pack", "dio_reloader", "dio_world"])
#: Objects that any threads may use at once.
THREAD_SAFE = frozenset(["dio_inbox", "dio_reloader"])

#: Prefixes of the calls on a world that are grouped, as in `world.mud.damage`, and their classes.
AREAS = {"grid": "Grid", "mud": "Mud", "test": "Story"}
#: Calls that only look like those of another object.
CALLS_ON_A_WORLD = frozenset(["dio_pack_info"])

#: Functions that get no method, as Python's exceptions, values, lists and closures do their work.
ABSORBED = (
    r"dio_(error_\w+|fail|free|on_release|release_fn|\w+_(init|free)|(set_)?user_data|actions_\w+"
    r"|value_(?!from_json|to_json)\w+)"
)
