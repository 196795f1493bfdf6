#pragma once

#include <cstddef>
#include <optional>

#include "formats/source_notes.hpp"

namespace diorama::formats {

/// Reads the entity at `index` of `notes.entities` into a fork of `start`, and finishes that world.
/// `notes` come with every mention but that entity's own references. It gives nothing if the entity
/// is at fault, or if a reference no longer finds what it did.
[[nodiscard]] std::optional<WorldModel> read_one_entity(const SourceNotes::Unfinished& start,
                                                        Json root, std::size_t index,
                                                        SourceNotes& notes);

}  // namespace diorama::formats
