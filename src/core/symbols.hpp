#pragma once

#include <cstdint>
#include <string_view>

#include "postings.hpp"

namespace diorama::core {

/// Gives names small numbers, from 1. It only grows, so undo leaves it alone.
class Symbols {
 public:
  /// Zero if it has no number.
  [[nodiscard]] std::uint32_t find(std::string_view name) const noexcept;
  std::uint32_t add(std::string_view name);
  [[nodiscard]] std::string_view name(std::uint32_t symbol) const noexcept {
    return names_[symbol].as_string();
  }
  [[nodiscard]] std::uint32_t last() const noexcept { return last_; }

 private:
  Table<Value> names_;
  Postings index_;
  std::uint32_t last_ = 0;
};

}  // namespace diorama::core
