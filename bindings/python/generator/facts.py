"""What the headers say only in words. All else follows from the declarations."""

#: Parameters for which zero, or "", is the usual choice.
DEFAULTS = {
    "dio_document_add.before": "0",
    "dio_document_add.parent": "0",
    "dio_document_connect.door": "0",
    "dio_document_connect.one_way": "False",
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

#: What to tell someone who gives something else in place of a record.
HINTS = {"dio_verdict": "; a check returns world.refuse(reason) to refuse, or None to allow"}

#: Objects that keep the callbacks of whatever they are made from or given.
KEEPS_CALLBACKS = frozenset(["dio_document", "dio_pack", "dio_reloader", "dio_world"])
#: Objects that any threads may use at once.
THREAD_SAFE = frozenset(["dio_inbox", "dio_reloader"])

#: Headers whose calls run none of the host's code, but for those in LOGS.
RUN_NO_CALLBACKS = frozenset(["entities.h", "fields.h", "queries.h", "state.h"])
LOGS = frozenset(["dio_create_with_id"])

#: Prefixes of the calls on a world that are grouped, as in `world.mud.damage`, and their classes.
AREAS = {"grid": "Grid", "mud": "Mud", "test": "Story"}
#: Calls that only look like those of another object.
CALLS_ON_A_WORLD = frozenset(["dio_pack_info"])

#: Functions that get no method, as Python's exceptions, values, lists and closures do their work.
ABSORBED = (
    r"dio_(error_\w+|fail|free|on_release|release_fn|\w+_(init|free)|(set_)?user_data|actions_\w+"
    r"|value_(?!from_json|to_json)\w+)"
)
