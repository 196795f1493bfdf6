#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "revision.hpp"

namespace diorama::editing {

/// The steps of a path from an entity's object, or from the root for `kNowhere`. A trait or a
/// direction that the source spells in another way is given as it is written there.
[[nodiscard]] std::vector<std::string> steps_of(std::string_view path, const Revision& revision,
                                                std::size_t index);
/// Writes at a path in a draft of `revision`. A field that is written replaces all that it would
/// inherit, so a write into one that is not yet written starts from a copy of that.
void set_at(Draft& draft, const Revision& revision, std::size_t index, std::string_view path,
            const Piece& piece);
/// An entity's object in a draft, or the root for `kNowhere`.
[[nodiscard]] Json marked_object(Draft& draft, std::size_t index);
/// What is written at the end of some steps. Throws if nothing is.
[[nodiscard]] JsonItem item_at(Json from, const std::vector<std::string>& steps);

}  // namespace diorama::editing
