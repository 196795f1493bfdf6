#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "diorama/pack.hpp"

namespace diorama::grid {

inline constexpr std::string_view kStockPrefix = "grid:stock:";

/// A stock prototype, and the character that stands for it in rows and in text pictures.
struct Stock {
  char glyph;
  std::string_view name;
  std::string_view appearance;
  std::int64_t priority;
  enum class Drawn : std::uint8_t { whole, as_icon, as_background } drawn;
  /// Its other traits, as JSON.
  std::string_view traits;
};

[[nodiscard]] std::span<const Stock> stock_things() noexcept;
[[nodiscard]] PrototypeDef prototype_of(const Stock& stock);

}  // namespace diorama::grid
