#pragma once

#include <algorithm>
#include <bit>
#include <cstring>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/c/base.h"
#include "diorama/world.hpp"
#include "fail.hpp"

// From C's arguments to C++'s. Each throws an `Error` for a bad one, and `what` is the parameter's
// name, for the message.

namespace diorama::capi {

[[noreturn]] void reject_null(const char* what);
void require_utf8(std::string_view text, const char* what);

template <class T>
T& required(T* pointer, const char* what) {
  if (pointer == nullptr) [[unlikely]] {
    reject_null(what);
  }
  return *pointer;
}

// An opaque pointer is the C++ object itself, so a callback can be handed any world or value.

inline WorldModel& model(dio_world* world) {
  return required(reinterpret_cast<WorldModel*>(world), "world");
}
inline const WorldModel& model(const dio_world* world) {
  return required(reinterpret_cast<const WorldModel*>(world), "world");
}
inline Pack& pack_of(dio_pack* pack) { return required(reinterpret_cast<Pack*>(pack), "pack"); }
inline const Pack& pack_of(const dio_pack* pack) {
  return required(reinterpret_cast<const Pack*>(pack), "pack");
}
inline const Value& value_of(const dio_value* value) noexcept {
  static constinit const Value null;
  return value != nullptr ? *reinterpret_cast<const Value*>(value) : null;
}

inline Trait trait_key(dio_trait key) noexcept { return std::bit_cast<Trait>(key); }
inline Field field_key(dio_field key) noexcept { return std::bit_cast<Field>(key); }
const TraitInfo& trait_info(const WorldModel& world, dio_trait key);
const FieldInfo& field_info(const WorldModel& world, dio_field key);

/// For a C++ call that answers a bad handle with nothing, where C must give an error.
inline Entity existing(const WorldModel& world, dio_entity entity) {
  if (!world.exists({entity})) must(world.check({entity}));
  return {entity};
}

/// The same, for an argument that may be zero.
inline Entity existing_or_none(const WorldModel& world, dio_entity entity) {
  return entity != 0 ? existing(world, entity) : Entity{};
}

/// Only for text whose encoding the C++ call checks, or that can do no more than fail to match.
inline std::string_view unchecked(const char* text, const char* what) {
  return &required(text, what);
}

inline std::string_view utf8(const char* text, const char* what) {
  // Most are a short word of ASCII, for which one pass beats `strlen` and then a check.
  constexpr std::size_t kShort = 32;
  required(text, what);
  std::size_t size = 0;
  while (size<kShort&& static_cast<signed char>(text[size])> 0) ++size;
  if (text[size] == '\0') return {text, size};
  const std::string_view whole(text);
  require_utf8(whole, what);
  return whole;
}

inline std::string_view utf8_or_empty(const char* text, const char* what) {
  return text != nullptr ? utf8(text, what) : std::string_view();
}

template <class T>
std::span<T> array_of(T* items, std::size_t count, const char* what) {
  if (count != 0) required(items, what);
  return {items, count};
}

template <class Text = std::string>
std::vector<Text> texts_of(const char* const* texts, std::size_t count, const char* what) {
  std::vector<Text> list;
  for (const char* text : array_of(texts, count, what)) list.emplace_back(utf8(text, what));
  return list;
}

inline std::string_view bytes_of(const void* bytes, std::size_t size, const char* what) {
  return {array_of(static_cast<const char*>(bytes), size, what).data(), size};
}

/// A def's `source`, which ends in a NUL if its size is SIZE_MAX. Nothing if it has none.
inline std::optional<std::string_view> given_source(const void* source, std::size_t size) {
  if (size != SIZE_MAX) return bytes_of(source, size, "source");
  if (source == nullptr) return std::nullopt;
  return static_cast<const char*>(source);
}

/// The C++ enumerator of the same number, from the first to `last`.
template <class Enum>
Enum choice(std::int32_t number, Enum last, const char* what) {
  if (number < 0 || number > static_cast<std::int32_t>(last)) {
    fail(ErrorCode::invalid_value, "{} cannot be {}", what, number);
  }
  return static_cast<Enum>(number);
}

// Structs that begin with their size. New members go at the end.

void require_struct_size(std::size_t size);
void require_no_unknown_members(const void* given, std::size_t size, std::size_t known);

/// Writes as much of `values` as the caller's struct of `size` bytes has room for.
template <class Struct>
void fill(Struct* target, std::size_t size, Struct values) {
  required(target, "def");
  require_struct_size(size);
  values.size = size;
  std::memset(target, 0, size);
  std::memcpy(target, &values, std::min(size, sizeof values));
}

/// The caller's struct, with `defaults` for the members that it is too old to have.
template <class Struct>
Struct completed(const Struct* given, Struct defaults = {}) {
  const std::size_t size = required(given, "def").size;
  if (size == sizeof(Struct)) return *given;
  require_struct_size(size);
  require_no_unknown_members(given, size, sizeof(Struct));
  std::memcpy(&defaults, given, std::min(size, sizeof(Struct)));
  return defaults;
}

}  // namespace diorama::capi
