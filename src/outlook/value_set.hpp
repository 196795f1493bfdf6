#pragma once

#include <vector>

#include "fiction/language/tree.hpp"

namespace diorama::outlook {

/// The values that something may have.
struct ValueSet {
  std::vector<Value> some{};
  /// Also any number above, or below, one of those.
  bool higher = false;
  bool lower = false;
  bool anything = false;

  /// These two say whether it grew.
  bool add(const Value& value);
  bool add(const ValueSet& more);
  [[nodiscard]] bool may_be(const Value& value) const;
};

/// Whether a comparison of some two of their values can come out as `wanted`.
[[nodiscard]] bool may_compare(language::Op comparison, const ValueSet& a, const ValueSet& b,
                               bool wanted);

}  // namespace diorama::outlook
