#pragma once

#include "restoration.hpp"

// The three-way merge of one field or variable.

namespace diorama::editions {

/// `edit` in this edition's terms: its entities, its names, and its fields of records. An entity
/// that is gone stays a label. `trait` is null for a variable.
[[nodiscard]] Edit translated(Restoration& restoration, const NoteSubject& subject,
                              const TraitInfo* trait, const FieldSchema& schema, const Edit& edit);

/// The edition's value with a translated edit made to it, not yet validated. With `as_sets`, lists
/// gain and lose items; otherwise a list is one value.
[[nodiscard]] Entry merged(Restoration& restoration, const NoteSubject& subject,
                           const FieldSchema& schema, const Edit& edit, const Entry& authors,
                           bool as_sets = false);

}  // namespace diorama::editions
