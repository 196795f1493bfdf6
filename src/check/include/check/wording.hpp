#pragma once

#include <string>
#include <string_view>

#include "core/labels.hpp"
#include "diorama/check.hpp"

// Words messages for authors, who know names and keys but no IDs.

namespace diorama::checking {

/// A message of the library's, with labels where it has IDs. `world` may be null.
[[nodiscard]] std::string without_ids(std::string_view message, const WorldModel* world);
/// An error of a reader's, about `entity` or about none.
[[nodiscard]] Finding error_finding(const Error& error, const WorldModel* world, Entity entity);

}  // namespace diorama::checking
