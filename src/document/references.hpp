#pragma once

#include "revision.hpp"

// Keeps a source's references true through an edit. `draft` is an edited copy of `before`.

namespace diorama::editing {

/// Rewrites each reference that now finds a different entity in `after`, the draft as read again.
/// Says whether it changed the draft.
bool mend_references(Draft& draft, const Revision& before, const Revision& after);
/// Takes out the references to an entity and to those written inside it, by the rule of a removal.
void erase_references_within(Draft& draft, const Revision& before, std::size_t index);
/// Takes the entity out of each `contents` that lists it by a reference.
void erase_placements(Draft& draft, const Revision& before, std::size_t index);

}  // namespace diorama::editing
