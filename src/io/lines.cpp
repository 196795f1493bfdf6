#include "io/lines.hpp"

#include <algorithm>

#include "characters.hpp"

namespace diorama::io {
namespace {

constexpr std::size_t kMilestoneBytes = 256;

Position advanced(Position position, std::string_view text, std::size_t from, std::size_t to) {
  for (; from < to; ++from) {
    if (text[from] == '\n' || (text[from] == '\r' && text.substr(from + 1, 1) != "\n")) {
      position = {position.line + 1, 1};
    } else if (starts_character(text[from])) {
      ++position.column;
    }
  }
  return position;
}

}  // namespace

Position Lines::position(std::string_view text, std::size_t offset) {
  offset = std::min(offset, text.size());
  const std::size_t last = offset / kMilestoneBytes;
  if (milestones_.empty()) milestones_.push_back({1, 1});
  while (milestones_.size() <= last) {
    const std::size_t end = milestones_.size() * kMilestoneBytes;
    milestones_.push_back(advanced(milestones_.back(), text, end - kMilestoneBytes, end));
  }
  return advanced(milestones_[last], text, last * kMilestoneBytes, offset);
}

}  // namespace diorama::io
