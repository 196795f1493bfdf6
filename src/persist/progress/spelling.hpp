#pragma once

#include <array>
#include <cstddef>
#include <string_view>

#include "record.hpp"

// The words and digits that the writer and the reader of progress saves agree on.

namespace diorama::progress {

/// A look is written as three of these, and a sketch as six, the least significant first.
inline constexpr std::string_view kLookDigits =
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
inline constexpr unsigned kLookDigitBits = 6;
inline constexpr std::size_t kLookLength = kLookBits / kLookDigitBits;
inline constexpr std::size_t kSketchLength = kSketchBits / kLookDigitBits;

/// In the order of `Version::Origin`.
inline constexpr std::array<std::string_view, 3> kOrigins{"story", "play", "former"};

}  // namespace diorama::progress
