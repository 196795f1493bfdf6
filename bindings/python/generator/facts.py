"""What the headers say only in words. All else follows from the declarations."""

#: What to tell someone who gives something else in place of a record.
HINTS = {"dio_verdict": "; a check returns world.refuse(reason) to refuse, or None to allow"}

#: Objects that keep the callbacks of whatever they are made from or given.
KEEPS_CALLBACKS = frozenset(["dio_document", "dio_pack", "dio_reloader", "dio_world"])
#: Objects that any threads may use at once.
THREAD_SAFE = frozenset(["dio_inbox", "dio_reloader"])

#: Headers whose calls run none of the host's code, but for those in LOGS.
RUN_NO_CALLBACKS = frozenset(["entities.h", "fields.h", "queries.h", "state.h"])
LOGS = frozenset(["dio_create_with_id"])

#: The class of each area.
AREAS = {"grid": "Grid", "mud": "Mud", "test": "Story"}
