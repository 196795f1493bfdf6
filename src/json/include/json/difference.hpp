#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

namespace diorama {

/// How many bytes two texts share at their starts, and then at their ends.
struct CommonEnds {
  std::size_t head = 0;
  std::size_t tail = 0;
};

[[nodiscard]] inline CommonEnds common_ends(std::string_view a, std::string_view b) {
  // Whole blocks are compared many times faster than their bytes one by one.
  constexpr std::size_t kBlock = 1024;
  const std::size_t most = std::min(a.size(), b.size());
  std::size_t head = 0;
  for (const std::size_t step : {kBlock, std::size_t{1}}) {
    while (head + step <= most && a.substr(head, step) == b.substr(head, step)) head += step;
  }
  std::size_t tail = 0;
  for (const std::size_t step : {kBlock, std::size_t{1}}) {
    const auto next = [&](std::string_view text) {
      return text.substr(text.size() - tail - step, step);
    };
    while (head + tail + step <= most && next(a) == next(b)) tail += step;
  }
  return {head, tail};
}

}  // namespace diorama
