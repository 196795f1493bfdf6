#pragma once

#include <string>
#include <string_view>
#include <vector>

// What people and JavaScript write that is not strict JSON. Each is replaced by text of the same
// length, so that everything else keeps its line and column.

namespace diorama {

/// Just past the string that opens at `at`.
[[nodiscard]] std::size_t skip_string(std::string_view text, std::size_t at) noexcept;

/// `text` with spaces in place of its comments and trailing commas.
[[nodiscard]] std::string without_comments(std::string_view text);

/// Where a string starts that has more than `most` bytes whatever its escapes mean, or `npos`.
[[nodiscard]] std::size_t find_long_string(std::string_view text, std::size_t most) noexcept;

/// Turns each escape that is half of a surrogate pair into `\ufffd`, and gives their offsets.
[[nodiscard]] std::vector<std::size_t> replace_half_pairs(std::string& text);

}  // namespace diorama
