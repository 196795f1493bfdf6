#include "conform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "characters.hpp"
#include "diorama/text.hpp"
#include "excerpt.hpp"
#include "expansion_budget.hpp"
#include "fail.hpp"
#include "sorting.hpp"
#include "state.hpp"

namespace diorama::core {
namespace {

using Kind = Value::Kind;
/// The stored form of a value, if that is another. Most are stored as they come, and not copied.
using Altered = std::optional<Value>;

Altered altered(const FieldSchema& schema, const Value& value, const Strictures& strictures,
                const Trail& trail);

std::string show(const Value& value) {
  constexpr std::size_t kLongest = 60;
  switch (value.kind()) {
    case Kind::boolean:
      return value.as_bool() ? "true" : "false";
    case Kind::integer:
      return fmt::to_string(value.as_int());
    case Kind::real:
      return fmt::to_string(value.as_float());
    case Kind::string: {
      const std::string_view text = value.as_string();
      const bool fit = text.size() <= kLongest && find_invalid_utf8(text) == std::string_view::npos;
      return fit ? fmt::format("\"{}\"", text) : "text";
    }
    case Kind::entity:
      return "an entity";
    case Kind::list:
      return "a list";
    case Kind::map:
      return "a map";
    default:
      return "null";
  }
}

[[noreturn]] void expected(std::string_view wanted, const Value& value, const Trail& trail) {
  reject(ErrorCode::invalid_value, trail, fmt::format("expected {}, not {}", wanted, show(value)));
}

bool less(const Value& a, const Value& b) noexcept {
  const bool whole = a.kind() == Kind::integer && b.kind() == Kind::integer;
  return whole ? a.as_int() < b.as_int() : a.as_float() < b.as_float();
}

void check_bounds(const FieldSchema& schema, const Value& measure, std::string_view of_what,
                  const Trail& trail) {
  const bool low = !schema.min.is_null() && less(measure, schema.min);
  if (!low && (schema.max.is_null() || !less(schema.max, measure))) return;
  reject(ErrorCode::invalid_value, trail,
         fmt::format("{}{} is {} {}", of_what, show(measure),
                     low ? "below the minimum" : "above the maximum",
                     show(low ? schema.min : schema.max)));
}

Value conform_integer(const Value& value, const Trail& trail) {
  if (value.kind() == Kind::integer) return value;
  // Beyond this a float no longer says which integer was meant.
  constexpr double kExact = 9007199254740992.0;
  const double number = value.as_float();
  if (value.kind() != Kind::real || !(std::abs(number) <= kExact) || std::trunc(number) != number) {
    expected("a whole number", value, trail);
  }
  return static_cast<std::int64_t>(number);
}

Value conform_real(const Value& value, const Trail& trail) {
  const bool number = value.kind() == Kind::real || value.kind() == Kind::integer;
  if (!number || !std::isfinite(value.as_float())) expected("a finite number", value, trail);
  return value.as_float();
}

void check_string(const FieldSchema& schema, const Value& value, const Strictures& strictures,
                  const Trail& trail) {
  if (value.kind() != Kind::string) expected("text", value, trail);
  check_text(value.as_string(), strictures, trail);
  if (schema.min.is_null() && schema.max.is_null()) return;
  check_bounds(schema, std::ranges::count_if(value.as_string(), starts_character), "a length of ",
               trail);
}

void check_enum(const FieldSchema& schema, const Value& value, const Trail& trail) {
  if (value.kind() != Kind::string || !schema.has_value(value.as_string())) {
    const auto quoted = [&](std::size_t i) { return '"' + excerpt(schema.values[i]) + '"'; };
    expected("one of " + listing(schema.values.size(), ", ", quoted), value, trail);
  }
}

void check_entity(const Value& value, const Strictures& strictures, const Trail& trail) {
  if (value.kind() != Kind::entity) expected("an entity", value, trail);
  if (strictures.state == nullptr) {
    reject(ErrorCode::invalid_value, trail, "no entity can be referred to here");
  }
  if (strictures.state->find(value.as_entity()) == nullptr) {
    reject(ErrorCode::not_found, trail, "that entity has been removed, or is of another world");
  }
}

void check_proto(const Value& value, const Strictures& strictures, const Trail& trail) {
  if (value.kind() != Kind::string) expected("a prototype's ref", value, trail);
  check_text(value.as_string(), strictures, trail);
  if (strictures.stored || strictures.registry == nullptr) return;
  const auto found = strictures.registry->prototype(value.as_string());
  if (!found) reject(found.error().code(), trail, found.error().message());
}

void check_depth(const Trail& trail) {
  if (trail.depth() <= kMaxValueDepth) return;
  const Trail* field = &trail;
  while (field->depth() > 2) field = field->outer;
  reject(ErrorCode::limit, *field,
         fmt::format("lists and maps cannot nest more than {} deep", kMaxValueDepth));
}

Altered altered_item(const FieldSchema& item, const Value& value, const Strictures& strictures,
                     const Trail& trail) {
  if (item.type == FieldType::entity && value.is_null()) expected("an entity", value, trail);
  if (item.type == FieldType::json && value.kind() <= Kind::integer) return std::nullopt;
  return altered(item, value, strictures, trail);
}

Altered altered_list(const FieldSchema& item, const Value& value, const Strictures& strictures,
                     const Trail& trail) {
  if (value.kind() != Kind::list) expected("a list", value, trail);
  check_depth(trail);
  const auto items = value.items();
  std::vector<Value> changed;
  for (std::size_t i = 0; i < items.size(); ++i) {
    Altered stored = altered_item(item, items[i], strictures, {&trail, {}, i});
    if (!stored) continue;
    if (changed.empty()) changed.assign(items.begin(), items.end());
    changed[i] = *std::move(stored);
  }
  return changed.empty() ? Altered() : Value::list(std::move(changed));
}

Altered altered_map(const FieldSchema& schema, const FieldSchema& item, const Value& value,
                    const Strictures& strictures, const Trail& trail) {
  if (value.kind() != Kind::map) expected("a map", value, trail);
  check_depth(trail);
  const auto members = value.members();
  std::vector<Member> changed;
  const auto to_change = [&](std::size_t i) -> Member& {
    if (changed.empty()) changed.assign(members.begin(), members.end());
    return changed[i];
  };
  bool rekeyed = false;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Member& member = members[i];
    if (member.key.kind() != Kind::string) expected("text as a key", member.key, trail);
    check_text(member.name(), strictures, trail);
    if (!schema.key_synonyms.empty()) {
      if (const std::string key = schema.stored_key(member.name()); key != member.name()) {
        to_change(i).key = key;
        rekeyed = true;
      }
    }
    if (Altered stored = altered_item(item, member.value, strictures, {&trail, member.name()})) {
      to_change(i).value = *std::move(stored);
    }
  }
  if (rekeyed) {
    sort_items(changed, {}, &Member::name);
    if (const auto twice = std::ranges::adjacent_find(changed, {}, &Member::name);
        twice != changed.end()) {
      reject(ErrorCode::invalid_value, trail, fmt::format("two keys mean \"{}\"", twice->name()));
    }
  }
  return changed.empty() ? Altered() : Value::map(std::move(changed));
}

Altered altered_record(const FieldSchema& schema, const Value& value, const Strictures& strictures,
                       const Trail& trail) {
  if (value.kind() != Kind::map) expected("a record", value, trail);
  check_depth(trail);
  for (const Member& member : value.members()) {
    if (schema.field(member.name()) == nullptr) reject_field(schema.fields, member.name(), trail);
  }
  ExpansionBudget::spend(schema.fields.size() - value.members().size());
  std::vector<Member> changed;
  for (const FieldSchema& field : schema.fields) {
    const Value* given = value.find(field.name);
    if (given == nullptr && field.required && !strictures.stored && value[field.unless].is_null()) {
      reject(ErrorCode::invalid_value, {&trail, field.name}, "it is required");
    }
    if (given != nullptr && !field.required && *given == field.default_value) continue;
    Altered stored = given != nullptr ? altered(field, *given, strictures, {&trail, field.name})
                                      : field.default_value;
    if (!stored) continue;
    if (changed.empty()) {
      changed.reserve(schema.fields.size() + 1);
      changed.assign(value.members().begin(), value.members().end());
    }
    // Of two members with one key, a map keeps the later.
    changed.push_back({field.name, *std::move(stored)});
  }
  return changed.empty() ? Altered() : Value::map(std::move(changed));
}

Altered altered_json(const Value& value, const Strictures& strictures, const Trail& trail) {
  switch (value.kind()) {
    case Kind::real:
      (void)conform_real(value, trail);
      break;
    case Kind::string:
      check_text(value.as_string(), strictures, trail);
      break;
    case Kind::entity:
      check_entity(value, strictures, trail);
      break;
    case Kind::list:
      return altered_list(any_schema(), value, strictures, trail);
    case Kind::map:
      return altered_map(any_schema(), any_schema(), value, strictures, trail);
    default:
      break;
  }
  return std::nullopt;
}

Altered altered_composite(const FieldSchema& schema, const Value& value,
                          const Strictures& strictures, const Trail& trail) {
  Altered stored;
  if (schema.type == FieldType::list) {
    stored = altered_list(schema.of(), value, strictures, trail);
  } else if (schema.type == FieldType::map) {
    stored = altered_map(schema, schema.of(), value, strictures, trail);
  } else {
    stored = altered_record(schema, value, strictures, trail);
  }
  check_whole(schema, stored ? *stored : value, strictures, trail);
  return stored;
}

Altered altered(const FieldSchema& schema, const Value& value, const Strictures& strictures,
                const Trail& trail) {
  if (strictures.stored && !value.is_null() && value == schema.default_value) return std::nullopt;
  switch (schema.type) {
    case FieldType::boolean:
      if (value.kind() != Kind::boolean) expected("true or false", value, trail);
      break;
    case FieldType::integer:
    case FieldType::real: {
      Value number = schema.type == FieldType::integer ? conform_integer(value, trail)
                                                       : conform_real(value, trail);
      check_bounds(schema, number, "", trail);
      if (number != value) return number;
      break;
    }
    case FieldType::string:
      check_string(schema, value, strictures, trail);
      break;
    case FieldType::enumeration:
      check_enum(schema, value, trail);
      break;
    case FieldType::entity:
      if (!value.is_null()) check_entity(value, strictures, trail);
      break;
    case FieldType::proto:
      if (!value.is_null()) check_proto(value, strictures, trail);
      break;
    case FieldType::json:
      return altered_json(value, strictures, trail);
    default:
      return altered_composite(schema, value, strictures, trail);
  }
  return std::nullopt;
}

}  // namespace

std::size_t Trail::depth() const noexcept {
  std::size_t depth = 0;
  for (const Trail* step = outer; step != nullptr; step = step->outer) ++depth;
  return depth;
}

std::string Trail::text() const {
  std::string step = key.data() != nullptr ? excerpt(key) : fmt::to_string(position);
  if (outer == nullptr) return step;
  return outer->text() + (outer->outer == nullptr ? '.' : '/') + step;
}

void reject(ErrorCode code, const Trail& trail, std::string_view problem) {
  fail(code, "{}: {}", trail.text(), problem);
}

void reject_field(std::span<const FieldSchema> fields, std::string_view name, const Trail& trail) {
  check_text(name, {}, trail);
  Suggestions suggestions(name);
  for (const FieldSchema& field : fields) suggestions.consider(field.name);
  fail(ErrorCode::unknown_field, "{} has no field \"{}\"{}", trail.text(), name,
       suggestions.hint());
}

const FieldSchema& any_schema() noexcept {
  static const FieldSchema any;
  return any;
}

void check_text(std::string_view text, const Strictures& strictures, const Trail& trail) {
  if (text.size() > strictures.text_bytes) {
    reject(ErrorCode::limit, trail,
           fmt::format("{} bytes of text pass the limit text_bytes ({})", text.size(),
                       strictures.text_bytes));
  }
  if (const std::size_t at = find_invalid_utf8(text); at != std::string_view::npos) {
    reject(ErrorCode::invalid_value, trail,
           fmt::format("byte {} of the text is not UTF-8", at + 1));
  }
}

void check_whole(const FieldSchema& schema, const Value& value, const Strictures& strictures,
                 const Trail& trail) {
  if (strictures.stored) return;
  if (schema.type == FieldType::list || schema.type == FieldType::map) {
    check_bounds(schema, value.items().size() + value.members().size(), "a length of ", trail);
  }
  if (schema.type != FieldType::record) return;
  for (const FieldSchema& field : schema.fields) {
    const bool refers = field.type == FieldType::entity || field.type == FieldType::proto;
    if (refers && field.required && value[field.name].is_null() && value[field.unless].is_null()) {
      reject(ErrorCode::invalid_value, {&trail, field.name}, "it is required, so cannot be null");
    }
  }
}

Value conform(const FieldSchema& schema, Value value, const Strictures& strictures,
              const Trail& trail) {
  Altered stored = altered(schema, value, strictures, trail);
  return stored ? *std::move(stored) : std::move(value);
}

}  // namespace diorama::core
