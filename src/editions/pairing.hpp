#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "record.hpp"

namespace diorama::editions {

/// One of a number of namesakes, in either edition.
struct Namesake {
  Fingerprint fingerprint = kNoFingerprint;
  Fingerprint outline = kNoFingerprint;
  std::optional<SimilarityHash> similarity{};
  bool keyed = false;
};

inline constexpr std::size_t kUnpaired = SIZE_MAX;

struct Partner {
  std::size_t position = kUnpaired;
  /// It was chosen by order and similarity alone, where the choice mattered.
  bool guessed = false;
};

/// For each of the `old` edition's namesakes, which of the `fresh` it is.
[[nodiscard]] std::vector<Partner> pair_namesakes(std::span<const Namesake> old,
                                                  std::span<const Namesake> fresh);

}  // namespace diorama::editions
