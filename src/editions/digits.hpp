#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "record.hpp"

// The words and digits that the writer and the reader of progress saves agree on.

namespace diorama::editions {

/// A fingerprint is three of these digits, a clue two and a similarity hash six, least significant
/// first.
inline constexpr std::string_view kDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
inline constexpr unsigned kDigitBits = 6;
inline constexpr std::size_t kFingerprintLength = kFingerprintBits / kDigitBits;
inline constexpr std::size_t kClueLength = kClueBits / kDigitBits;
/// Stands for the clues of an entity that had none.
inline constexpr std::string_view kNoClues = ".";
inline constexpr std::size_t kSimilarityLength = kSimilarityBits / kDigitBits;

/// In the order of `Version::Origin`.
inline constexpr std::array<std::string_view, 3> kOrigins{"story", "play", "former"};

}  // namespace diorama::editions
