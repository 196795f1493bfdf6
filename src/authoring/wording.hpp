#pragma once

#include <string>
#include <string_view>

#include "diorama/check.hpp"
#include "labels.hpp"

// Saying things as an author would, who knows no IDs.

namespace diorama::authoring {

/// A message of the library's, with labels where it has IDs. `world` may be null.
[[nodiscard]] std::string without_ids(std::string_view message, const WorldModel* world);
/// An error of a reader's, about `entity` or about none.
[[nodiscard]] Finding error_finding(const Error& error, const WorldModel* world, Entity entity);

}  // namespace diorama::authoring
