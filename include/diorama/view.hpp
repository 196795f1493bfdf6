#pragma once

#include <concepts>
#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <tuple>
#include <utility>
#include <vector>

#include "diorama/registry.hpp"

// A plain struct can be a by-value view of a trait, or of a record inside one:
//
//   struct Cursed {
//     static constexpr std::string_view trait = "cursed";
//     std::int64_t power = 1;
//     Entity caster;
//     static constexpr auto fields() {
//       return std::tuple{view("power", &Cursed::power), view("caster", &Cursed::caster)};
//     }
//   };
//
// The schema stays the authority: a view may leave fields out, and every write is validated.

namespace diorama {

template <class Struct, class Type>
struct FieldView {
  std::string_view name;
  Type Struct::*member;
};

template <class Struct, class Type>
constexpr FieldView<Struct, Type> view(std::string_view name, Type Struct::*member) noexcept {
  return {name, member};
}

template <class T>
concept RecordView = requires {
  T::fields();
};

template <class T>
concept TraitView = requires {
  std::string_view(T::trait);
};

/// Converts between a member's type and `Value`. Specialise it for types of your own.
template <class T>
struct Convert;

template <class T>
struct ConvertToValue {
  static Value to(const T& member) { return member; }
};
template <>
struct Convert<Value> : ConvertToValue<Value> {
  static Value from(const Value& value) noexcept { return value; }
};
template <>
struct Convert<bool> : ConvertToValue<bool> {
  static bool from(const Value& value) noexcept { return value.as_bool(); }
};
template <>
struct Convert<std::int64_t> : ConvertToValue<std::int64_t> {
  static std::int64_t from(const Value& value) noexcept { return value.as_int(); }
};
template <>
struct Convert<double> : ConvertToValue<double> {
  static double from(const Value& value) noexcept { return value.as_float(); }
};
template <>
struct Convert<Entity> : ConvertToValue<Entity> {
  static Entity from(const Value& value) noexcept { return value.as_entity(); }
};
template <>
struct Convert<std::string> : ConvertToValue<std::string> {
  static std::string from(const Value& value) { return std::string(value.as_string()); }
};

template <class T>
struct Convert<std::vector<T>> {
  static std::vector<T> from(const Value& value) {
    std::vector<T> items;
    items.reserve(value.items().size());
    for (const Value& item : value.items()) items.push_back(Convert<T>::from(item));
    return items;
  }
  static Value to(const std::vector<T>& member) {
    std::vector<Value> items;
    items.reserve(member.size());
    for (const T& item : member) items.push_back(Convert<T>::to(item));
    return Value::list(std::move(items));
  }
};

template <class T>
struct Convert<std::map<std::string, T>> {
  static std::map<std::string, T> from(const Value& value) {
    std::map<std::string, T> entries;
    for (const Member& entry : value.members()) {
      entries.emplace(entry.name(), Convert<T>::from(entry.value));
    }
    return entries;
  }
  static Value to(const std::map<std::string, T>& member) {
    std::vector<Member> entries;
    entries.reserve(member.size());
    for (const auto& [key, item] : member) entries.push_back({key, Convert<T>::to(item)});
    return Value::map(std::move(entries));
  }
};

namespace detail {

template <class T>
constexpr auto views_of() {
  if constexpr (RecordView<T>) {
    return T::fields();
  } else {
    return std::tuple{};
  }
}

template <class T>
inline constexpr std::size_t view_count = std::tuple_size_v<decltype(views_of<T>())>;

/// Calls `visit(position, view)` for each field of `T`.
template <class T, class Visit>
constexpr void for_each_view(Visit&& visit) {
  [[maybe_unused]] std::size_t position = 0;
  std::apply([&](auto... views) { (visit(position++, views), ...); }, views_of<T>());
}

/// One for each field of `T`, and then one that names no field.
template <TraitView T>
inline constinit const auto field_names = std::apply(
    [](auto... views) {
      return std::array<FieldName, sizeof...(views) + 1>{FieldName{T::trait, views.name}...,
                                                         FieldName{T::trait}};
    },
    views_of<T>());

}  // namespace detail

template <RecordView T>
struct Convert<T> {
  static T from(const Value& value) {
    T record{};
    detail::for_each_view<T>([&]<class M>(std::size_t, FieldView<T, M> field) {
      record.*field.member = Convert<M>::from(value[field.name]);
    });
    return record;
  }
  static Value to(const T& record) {
    std::vector<Member> members;
    detail::for_each_view<T>([&]<class M>(std::size_t, FieldView<T, M> field) {
      members.push_back({field.name, Convert<M>::to(record.*field.member)});
    });
    return Value::map(std::move(members));
  }
};

/// The static name of the trait that `T` views.
template <TraitView T>
inline constinit const TraitName trait_of{T::trait};

/// The static name of the field that `member` views.
template <TraitView T, class M>
[[nodiscard]] const FieldName& field_of(M T::*member) noexcept {
  std::size_t found = detail::view_count<T>;
  detail::for_each_view<T>([&]<class Other>(std::size_t position, FieldView<T, Other> field) {
    if constexpr (std::same_as<Other, M>) {
      if (field.member == member) found = position;
    }
  });
  return detail::field_names<T>[found];
}

/// How a thing is named and described. The core's own trait, since display names depend on it.
struct Identity {
  static constexpr std::string_view trait = "core:identity";
  std::string name{};
  std::string description{};
  std::vector<std::string> aliases{};
  std::vector<std::string> adjectives{};
  /// The name of several: "mice".
  std::string plural{};
  bool proper = false;
  /// The name is itself plural, as "garden shears" is.
  bool plural_named = false;
  std::string article{};
  /// By role, such as "subject" and "object".
  std::map<std::string, std::string> pronouns{};

  static constexpr auto fields() {
    return std::tuple{view("name", &Identity::name),
                      view("description", &Identity::description),
                      view("aliases", &Identity::aliases),
                      view("adjectives", &Identity::adjectives),
                      view("plural", &Identity::plural),
                      view("proper", &Identity::proper),
                      view("plural_named", &Identity::plural_named),
                      view("article", &Identity::article),
                      view("pronouns", &Identity::pronouns)};
  }
};

}  // namespace diorama
