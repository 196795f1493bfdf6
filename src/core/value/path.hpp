#pragma once

#include <optional>
#include <string_view>

#include "schema/conform.hpp"

namespace diorama::core {

/// The steps of a path that are still to be taken.
class Path {
 public:
  explicit Path(std::string_view text) noexcept : rest_(text) {}

  [[nodiscard]] bool done() const noexcept { return done_; }
  /// The next step, with its escapes undone.
  [[nodiscard]] Value take();
  /// Takes the rest as one step, as it stands.
  void finish() noexcept { done_ = true; }

 private:
  std::string_view rest_;
  bool done_ = false;
};

/// The part of `value` at `path`. Throws `not_found` or `unknown_field` if there is none.
[[nodiscard]] const Value& value_at(const FieldSchema& schema, const Value& value, Path path,
                                    const ErrorPath& where);

/// The schema of the part at `path`, whether or not there is one.
[[nodiscard]] const FieldSchema& schema_at(const FieldSchema& schema, Path path,
                                           const ErrorPath& where);

/// `value`, which conforms, with the part at `path` replaced, or erased if there is no `part`.
/// It validates the new part and all that it bears on.
[[nodiscard]] Value edited(const FieldSchema& schema, const Value& value, Path path,
                           const std::optional<Value>& part, const Validation& validation,
                           const ErrorPath& where);

}  // namespace diorama::core
