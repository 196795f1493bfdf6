#ifndef DIORAMA_C_UNDO_H
#define DIORAMA_C_UNDO_H

// Transactions, turns, forks and the hash.

#include "diorama/c/base.h"

/// Opens a transaction, which `dio_commit` or `dio_rollback` ends. Transactions nest.
DIO_API dio_status dio_begin(dio_world* world);
/// Ends the innermost transaction and keeps its changes. DIO_BAD_REQUEST if none is open, and
/// DIO_BUSY in a callback that did not open it.
DIO_API dio_status dio_commit(dio_world* world);
/// Ends the innermost transaction and takes back its changes. It needs no memory, and fails only as
/// `dio_commit` does.
DIO_API dio_status dio_rollback(dio_world* world);
/// How many transactions are open.
DIO_API size_t dio_transaction_depth(const dio_world* world);
/// Runs `body` in a transaction, and takes back its changes if it fails.
DIO_API dio_status dio_transact(dio_world* world, dio_change_fn body, void* user);

/// Marks the start of a turn, to which `dio_undo` goes back. DIO_BUSY inside a transaction.
/// Not in a callback.
DIO_API dio_status dio_checkpoint(dio_world* world);
/// As `dio_checkpoint`, with a label for `dio_undo_label` to give. Not in a callback.
DIO_API dio_status dio_checkpoint_labeled(dio_world* world, const char* label);
/// Takes back the latest checkpoint and all since. DIO_NO_HISTORY if there is none, and DIO_BUSY
/// inside a transaction. Not in a callback.
DIO_API dio_status dio_undo(dio_world* world);
/// Reverses the latest undo. DIO_NO_HISTORY if there is none, or a change or a checkpoint has come
/// since; DIO_BUSY inside a transaction. Not in a callback.
DIO_API dio_status dio_redo(dio_world* world);
/// How many turns can be undone.
DIO_API size_t dio_undo_depth(const dio_world* world);
/// How many turns can be redone.
DIO_API size_t dio_redo_depth(const dio_world* world);
/// The label of a turn that can be undone, or "". Index 0 is the one that the next undo would take
/// back. It is borrowed until the world next changes.
DIO_API const char* dio_undo_label(const dio_world* world, size_t index);
/// The label of a turn that can be redone, or "". Index 0 is the one that the next redo would bring
/// back. It is borrowed until the world next changes.
DIO_API const char* dio_redo_label(const dio_world* world, size_t index);
/// Caps the undo history by turns and by bytes, in place of the default of 32 MB. Zero means no
/// cap. The oldest turns go first. The one in progress goes only if it alone passes both `bytes`
/// and 32 MB. DIO_BUSY inside a transaction. Not in a callback.
DIO_API dio_status dio_limit_history(dio_world* world, size_t turns, size_t bytes);
/// Forgets all that could be undone or redone. DIO_BUSY inside a transaction. Not in a callback.
DIO_API dio_status dio_clear_history(dio_world* world);

/// Gives an independent world in the same state and with no history, which shares storage and may
/// go to another thread. Handles are good in both. DIO_BUSY inside a transaction. Free it with
/// `dio_world_free`.
DIO_API dio_status dio_fork(const dio_world* world, dio_world** fork);
/// Gives a fork of the story as it was first opened, or as `dio_mark_opened` found it. For a world
/// that has had neither, the fork is empty. Free it with `dio_world_free`.
DIO_API dio_status dio_baseline(const dio_world* world, dio_world** baseline);
/// A 64-bit hash of the state. Equal states hash alike on every platform. It takes constant time,
/// but for the first call after many changes, which reads the whole world.
DIO_API uint64_t dio_hash(const dio_world* world);
/// Recomputes the indexes and the hash, and compares them with those that the world keeps.
/// DIO_CORRUPT is a fault in the library.
DIO_API dio_status dio_verify(const dio_world* world);

#endif
