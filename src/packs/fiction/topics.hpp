#pragma once

#include <span>
#include <string_view>

#include "diorama/value.hpp"

namespace diorama::fiction {

/// Its words, folded and without punctuation, with one space between them.
[[nodiscard]] Value stored_topic(std::string_view text);
/// The longest of the stored topics `known` whose words `typed` has in a row; else `typed`.
[[nodiscard]] Value match_topic(const Value& typed, std::span<const Value> known);

}  // namespace diorama::fiction
