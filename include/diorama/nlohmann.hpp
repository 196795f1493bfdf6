#pragma once

// For a host that uses nlohmann/json, which no other header of ours includes:
//
//   nlohmann::json json = world.variable("inventory");
//   must(world.set_variable("inventory", json.get<diorama::Value>()));
//
// Those two throw an `Error` for what the other side cannot hold. A value with entities needs its
// world: see `to_nlohmann`.

#include <cmath>
#include <nlohmann/json.hpp>

#include "diorama/json.hpp"

namespace diorama {

namespace detail {

template <class Json>
Json to_nlohmann(const Value& value) {
  switch (value.kind()) {
    case Value::Kind::boolean:
      return value.as_bool();
    case Value::Kind::integer:
      return value.as_int();
    case Value::Kind::real:
      return value.as_float();
    case Value::Kind::string:
      return std::string(value.as_string());
    case Value::Kind::entity:
      throw Error(ErrorCode::invalid_value,
                  "an entity has no JSON without its world: use to_nlohmann");
    case Value::Kind::list: {
      Json items = Json::array();
      for (const Value& item : value.items()) items.push_back(to_nlohmann<Json>(item));
      return items;
    }
    case Value::Kind::map: {
      Json members = Json::object();
      for (const Member& member : value.members()) {
        members[std::string(member.name())] = to_nlohmann<Json>(member.value);
      }
      return members;
    }
    default:
      return nullptr;
  }
}

template <class Json>
Value from_nlohmann(const Json& json, std::size_t depth = 0) {
  if (depth > kMaxValueDepth) throw Error(ErrorCode::limit, "this JSON nests too deep for a value");
  if (json.is_null()) return {};
  if (json.is_boolean()) return json.template get<bool>();
  if (json.is_string()) return json.template get_ref<const std::string&>();
  if (json.is_number()) {
    const bool too_large =
        json.is_number_unsigned() && json.template get<std::uint64_t>() > INT64_MAX;
    if (json.is_number_integer() && !too_large) return json.template get<std::int64_t>();
    if (std::isfinite(json.template get<double>())) return json.template get<double>();
  }
  if (json.is_array()) {
    std::vector<Value> items;
    for (const Json& item : json) items.push_back(from_nlohmann(item, depth + 1));
    return Value::list(std::move(items));
  }
  if (!json.is_object()) {
    throw Error(ErrorCode::invalid_value,
                "a value cannot hold bytes, or a number that is not finite");
  }
  std::vector<Member> members;
  for (const auto& member : json.items()) {
    members.push_back({member.key(), from_nlohmann(member.value(), depth + 1)});
  }
  return Value::map(std::move(members));
}

}  // namespace detail

/// With each entity as `{"$entity": ID}`, as in `to_json`.
[[nodiscard]] inline Result<nlohmann::json> to_nlohmann(const WorldModel& world,
                                                        const Value& value) {
  return guarded([&] { return nlohmann::json::parse(must(to_json(world, value))); });
}

/// With each `{"$entity": REFERENCE}` as that entity, as in `parse_json`.
[[nodiscard]] inline Result<Value> from_nlohmann(const WorldModel& world,
                                                 const nlohmann::json& json) {
  return guarded([&] {
    // Refuses what `dump` would turn into something else.
    (void)detail::from_nlohmann(json);
    try {
      return must(parse_json(world, json.dump()));
    } catch (const nlohmann::json::type_error& not_utf8) {
      throw Error(ErrorCode::invalid_value, not_utf8.what());
    }
  });
}

}  // namespace diorama

template <>
struct nlohmann::adl_serializer<diorama::Value> {
  template <class Json>
  static void to_json(Json& json, const diorama::Value& value) {
    json = diorama::detail::to_nlohmann<Json>(value);
  }
  template <class Json>
  static void from_json(const Json& json, diorama::Value& value) {
    value = diorama::detail::from_nlohmann(json);
  }
};
