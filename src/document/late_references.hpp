#pragma once

#include "draft.hpp"
#include "statements.hpp"

namespace diorama::editing {

/// The references in a source's notes, and those that its reader keeps as plain text, to be
/// followed later: those in rules, in the goal and in a grid's legends. An editor must keep them
/// true like any other. They are in document order.
[[nodiscard]] std::vector<Mention> with_late_references(const WorldModel& world, Json root,
                                                        std::span<const Statement> statements,
                                                        const formats::SourceNotes& notes);

}  // namespace diorama::editing
