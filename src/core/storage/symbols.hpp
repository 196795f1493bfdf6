#pragma once

#include <cstdint>
#include <string_view>

#include "postings.hpp"

namespace diorama::core {

/// Gives names small numbers, from 1. Undo leaves it alone.
class Symbols {
 public:
  /// Zero if it has no number.
  [[nodiscard]] std::uint32_t find(std::string_view name) const noexcept;
  [[nodiscard]] bool is(std::uint32_t symbol, const Value& name) const noexcept {
    return names_[symbol] == name;
  }
  std::uint32_t add(std::string_view name);
  /// Frees the number for another name.
  void remove(std::uint32_t symbol);
  /// Whether a number up to `last` has a name.
  [[nodiscard]] bool in_use(std::uint32_t symbol) const noexcept {
    return names_[symbol].kind() == Value::Kind::string;
  }
  [[nodiscard]] std::size_t size() const noexcept { return index_.size(); }
  [[nodiscard]] std::string_view name(std::uint32_t symbol) const noexcept {
    return names_[symbol].as_string();
  }
  /// Of its name, and the same in every process.
  [[nodiscard]] std::uint64_t digest(std::uint32_t symbol) const noexcept {
    return digests_[symbol];
  }
  [[nodiscard]] std::uint32_t last() const noexcept { return last_; }

 private:
  /// A free number has the next free one in place of a name.
  Table<Value> names_;
  Table<std::uint64_t> digests_;
  Postings index_;
  std::uint32_t last_ = 0;
  std::uint32_t first_free_ = 0;
};

}  // namespace diorama::core
