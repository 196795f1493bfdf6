#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "record.hpp"

namespace diorama::progress {

/// One of a number of namesakes, in either edition.
struct Namesake {
  Look look = kUnknownLook;
  Look outline = kUnknownLook;
  std::optional<Sketch> sketch{};
  bool keyed = false;
};

inline constexpr std::size_t kUnpaired = SIZE_MAX;

struct Partner {
  std::size_t position = kUnpaired;
  /// Only its order and its sketch chose it, from more or fewer than there used to be.
  bool guessed = false;
};

/// For each of the `old` edition's namesakes, which of the `fresh` it is.
[[nodiscard]] std::vector<Partner> pair_namesakes(std::span<const Namesake> old,
                                                  std::span<const Namesake> fresh);

}  // namespace diorama::progress
