#pragma once

#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "arguments.hpp"

// From C++'s results to C's. The type of a result says who owns it: a `std::string_view` (which
// must end in a NUL) or a `const Value*` is borrowed, and a `std::string`, a `Value` or a
// `WorldModel` becomes the caller's.

namespace diorama::capi {

/// What is already C's stays as it is.
template <class T>
requires std::is_trivially_copyable_v<T> T to_c(T value)
noexcept { return value; }
inline dio_entity to_c(Entity entity) noexcept { return entity.bits; }
inline dio_trait to_c(Trait key) noexcept { return std::bit_cast<dio_trait>(key); }
inline dio_field to_c(Field key) noexcept { return std::bit_cast<dio_field>(key); }
inline const char* to_c(std::string_view text) noexcept { return text.empty() ? "" : text.data(); }
/// It would dangle if the string were a temporary. Say that it is not by passing a view.
const char* to_c(const std::string& text) = delete;
inline const dio_value* to_c(const Value* value) noexcept {
  return value == nullptr || value->is_null() ? nullptr : reinterpret_cast<const dio_value*>(value);
}
inline dio_world* to_c(WorldModel* world) noexcept { return reinterpret_cast<dio_world*>(world); }
inline const dio_world* to_c(const WorldModel* world) noexcept {
  return reinterpret_cast<const dio_world*>(world);
}

/// The caller's array. It takes any range whose items `to_c` does.
template <class T>
struct List {
  T* items;
  std::size_t capacity;
  std::size_t* total;
};
template <class T>
List(T*, std::size_t, std::size_t*) -> List<T>;

/// A file's content, from a `std::string`.
struct Bytes {
  char** bytes;
  std::size_t* size;
};

/// An output that the caller may pass as NULL.
template <class T>
struct Optional {
  T* output;
};
template <class T>
Optional(T*) -> Optional<T>;

template <class T>
void require_output(const Optional<T>& /*output*/) noexcept {}
template <class T>
void require_output(T* output) {
  required(output, "an output");
}
template <class T>
void require_output(const List<T>& list) {
  array_of(list.items, list.capacity, "a list with room for items");
  required(list.total, "total");
}
inline void require_output(const Bytes& output) { required(output.bytes, "bytes"); }

template <class T, class Given>
void deliver(T* output, const Given& given) noexcept {
  *output = to_c(given);
}
template <class T, class Given>
void deliver(const Optional<T>& optional, const Given& given) noexcept {
  if (optional.output != nullptr) deliver(optional.output, given);
}
template <class T, class Range>
void deliver(const List<T>& list, Range&& range) {
  std::size_t total = 0;
  for (auto&& item : range) {
    if (total < list.capacity) list.items[total] = to_c(item);
    ++total;
  }
  *list.total = total;
}

// These allocate, so a call that changes the world and gives one of them needs a transaction.
void deliver(char** output, const std::string& text);
void deliver(const Bytes& output, const std::string& bytes);
void deliver(dio_value** output, const Value& value);
void deliver(dio_world** output, WorldModel&& world);

/// Text and a report, either of which may be NULL. The caller gets both or neither.
void deliver(char** text_output, const std::string& text, dio_value** report_output,
             const Value& report);

/// A vector that this thread reuses, for a C++ call that fills one. It may be taken again inside a
/// callback.
class ScratchEntities {
 public:
  ScratchEntities() noexcept;
  ScratchEntities(ScratchEntities&&) noexcept = default;
  ~ScratchEntities();

  [[nodiscard]] std::vector<Entity>& operator*() noexcept { return entities_; }
  [[nodiscard]] std::span<const Entity> view() const noexcept { return entities_; }

 private:
  std::vector<Entity> entities_;
};
void deliver(const List<dio_entity>& list, ScratchEntities&& entities) noexcept;

/// The entities that `fill(vector)` finds, without allocating.
template <class Fill>
ScratchEntities gathered(Fill&& fill) {
  ScratchEntities entities;
  must(fill(*entities));
  return entities;
}

/// What `project` makes of each item, for a `List`. Text in it must be borrowed from the world.
template <class Range, class Project>
auto each(const Range& range, Project project) {
  std::vector<decltype(to_c(std::invoke(project, *range.begin())))> items;
  items.reserve(range.size());
  for (const auto& item : range) items.push_back(to_c(std::invoke(project, item)));
  return items;
}

/// A list of strings, for a report.
template <class Range>
Value string_list(const Range& strings) {
  return Value::list(std::vector<Value>(strings.begin(), strings.end()));
}

}  // namespace diorama::capi
