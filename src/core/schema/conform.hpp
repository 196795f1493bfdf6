#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "diorama/registry.hpp"
#include "value/value_access.hpp"

namespace diorama::core {

struct State;

/// What a value is checked against, besides its schema.
struct Validation {
  /// Where its entities must exist. Without one it may hold none.
  const State* state = nullptr;
  /// Where the prototypes that it names must exist. Without one any ref will do.
  const Registry* registry = nullptr;
  std::size_t text_bytes = SIZE_MAX;
  /// Accept what a world can come to hold though no write could put it there: a required entity
  /// that was removed, a list that removals left too short, a default outside its bounds.
  bool stored = false;
};

/// Where inside a trait a value lies, for messages. Lives on the stack, innermost first.
struct ErrorPath {
  const ErrorPath* outer = nullptr;
  /// A field's name or a map's key; or, if it has no data, a list's `position`.
  std::string_view key{};
  std::size_t position = 0;

  [[nodiscard]] std::size_t depth() const noexcept;
  [[nodiscard]] std::string text() const;
};

/// `value` in the form that is stored: whole floats as integers, a record with all its fields.
/// Throws an `Error` whose message begins with the path in `where`.
[[nodiscard]] Value conform(const FieldSchema& schema, Value value, const Validation& validation,
                            const ErrorPath& where);

/// What `conform` checks of a list, a map or a record once its items are known to be good.
void check_whole(const FieldSchema& schema, const Value& value, const Validation& validation,
                 const ErrorPath& where);

void check_text(std::string_view text, const Validation& validation, const ErrorPath& where);

[[noreturn]] void reject(ErrorCode code, const ErrorPath& where, std::string_view problem);
/// Rejects `name`, and suggests which of `fields` was meant.
[[noreturn]] void reject_field(std::span<const FieldSchema> fields, std::string_view name,
                               const ErrorPath& where);

/// The schema of a value that can be anything.
[[nodiscard]] const FieldSchema& any_schema() noexcept;

/// The commonest writes: a bool, or an integer that has no bounds or is within them.
[[nodiscard]] inline bool plainly_conforms(const FieldSchema& schema, const Value& value) noexcept {
  const auto kind = static_cast<Value::Kind>(ValueAccess::tag(value));
  if (schema.type == FieldType::boolean) return kind == Value::Kind::boolean;
  return schema.type == FieldType::integer && kind == Value::Kind::integer &&
         (schema.min.is_null() || value.as_int() >= schema.min.as_int()) &&
         (schema.max.is_null() || value.as_int() <= schema.max.as_int());
}

}  // namespace diorama::core
