#pragma once

#include <string_view>

namespace diorama::grid {

/// The side of the square in which shapes are drawn.
inline constexpr int kShapeSide = 100;

/// SVG elements, in which each `#` begins a colour of six digits. A variant without a shape has
/// the plain one, and a name without a shape has that of `none`.
[[nodiscard]] std::string_view shape_of(std::string_view name, std::string_view variant) noexcept;

}  // namespace diorama::grid
