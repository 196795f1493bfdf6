#pragma once

#include "draft.hpp"
#include "statements.hpp"

namespace diorama::editing {

/// Adds to a source's notes the references that its reader keeps as plain text, to be followed
/// later: those in rules, in the goal and in a grid's legends. An editor must keep them true like
/// any other.
void note_late_references(const WorldModel& world, Json root, std::span<const Statement> statements,
                          formats::SourceNotes& notes);

}  // namespace diorama::editing
