#pragma once

#include "draft.hpp"

namespace diorama::editing {

/// Adds to a source's notes the references that its reader keeps as plain text, to be followed
/// later: a goal's, and those in a grid's legends. An editor must keep them true like any other.
void note_late_references(const WorldModel& world, Json root, formats::SourceNotes& notes);

}  // namespace diorama::editing
