#pragma once

#include "revision.hpp"

// Keeps a source's references true through an edit. `draft` is an edited copy of `before`.

namespace diorama::editing {

struct Spelling {
  std::string text;
  /// The entity must be given this key first.
  bool is_new_key = false;
};

/// What a new reference should call the entity.
[[nodiscard]] Spelling spelling_of(const Revision& revision, std::size_t index);
/// Rewrites each reference that now finds a different entity in `after`, the draft as read again.
/// Says whether it changed the draft.
bool mend_references(Draft& draft, const Revision& before, const Revision& after);
/// Takes out the references to an entity and to those written inside it, by the rule of a removal.
void erase_references_within(Draft& draft, const Revision& before, std::size_t index);
/// Takes the entity out of each `contents` that lists it by a reference.
void erase_placements(Draft& draft, const Revision& before, std::size_t index);

}  // namespace diorama::editing
