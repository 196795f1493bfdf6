#ifndef DIORAMA_C_UNDO_H
#define DIORAMA_C_UNDO_H

// Transactions, turns, forks and the hash.

#include "diorama/c/base.h"

/// Transactions nest. Rolling back cannot fail once one is open.
DIO_API dio_status dio_begin(dio_world* world);
DIO_API dio_status dio_commit(dio_world* world);
DIO_API dio_status dio_rollback(dio_world* world);
DIO_API size_t dio_transaction_depth(const dio_world* world);
/// Runs `body` in a transaction, and takes back its changes if it fails.
DIO_API dio_status dio_transact(dio_world* world, dio_change_fn body, void* user);

/// Begins a turn. These four are DIO_BUSY inside a transaction. Not in a callback.
DIO_API dio_status dio_checkpoint(dio_world* world);
DIO_API dio_status dio_checkpoint_labeled(dio_world* world, const char* label);
/// Takes back the latest checkpoint and all since.
DIO_API dio_status dio_undo(dio_world* world);
/// Reverses the latest undo, unless there has been a change or a checkpoint since.
DIO_API dio_status dio_redo(dio_world* world);
DIO_API size_t dio_undo_depth(const dio_world* world);
DIO_API size_t dio_redo_depth(const dio_world* world);
/// The label of a turn. Index 0 is the one that the next undo or redo would act on.
DIO_API const char* dio_undo_label(const dio_world* world, size_t index);
DIO_API const char* dio_redo_label(const dio_world* world, size_t index);
/// Replaces the default cap of 32 MB. Zero means no cap. The oldest turns go first, and the one in
/// progress stays. Not in a callback.
DIO_API dio_status dio_limit_history(dio_world* world, size_t turns, size_t bytes);
/// Not in a callback.
DIO_API dio_status dio_clear_history(dio_world* world);

/// An independent world in the same state and with no history, which shares storage and may go to
/// another thread. It is DIO_BUSY inside a transaction.
DIO_API dio_status dio_fork(const dio_world* world, dio_world** fork);
/// A fork of the story as it was first opened, or marked as opened. Otherwise it is empty.
DIO_API dio_status dio_baseline(const dio_world* world, dio_world** baseline);
/// Equal for equal states, on every platform, in constant time.
DIO_API uint64_t dio_hash(const dio_world* world);
/// Recomputes all that is derived and compares. DIO_CORRUPT is a fault in the library.
DIO_API dio_status dio_verify(const dio_world* world);

#endif
