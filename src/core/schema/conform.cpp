#include "conform.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "characters.hpp"
#include "core/expansion_budget.hpp"
#include "diorama/text.hpp"
#include "excerpt.hpp"
#include "fail.hpp"
#include "storage/state.hpp"

namespace diorama::core {
namespace {

using Kind = Value::Kind;
/// The stored form of a value, if that is another. Most are stored as they come, and not copied.
using Altered = std::optional<Value>;

Altered altered(const FieldSchema& schema, const Value& value, const Validation& validation,
                const ErrorPath& where);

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

[[noreturn]] void expected(std::string_view wanted, const Value& value, const ErrorPath& where) {
  reject(ErrorCode::invalid_value, where, fmt::format("expected {}, not {}", wanted, show(value)));
}

bool less(const Value& a, const Value& b) noexcept {
  const bool whole = a.kind() == Kind::integer && b.kind() == Kind::integer;
  return whole ? a.as_int() < b.as_int() : a.as_float() < b.as_float();
}

void check_bounds(const FieldSchema& schema, const Value& measure, std::string_view of_what,
                  const ErrorPath& where) {
  const bool low = !schema.min.is_null() && less(measure, schema.min);
  if (!low && (schema.max.is_null() || !less(schema.max, measure))) return;
  reject(ErrorCode::invalid_value, where,
         fmt::format("{}{} is {} {}", of_what, show(measure),
                     low ? "below the minimum" : "above the maximum",
                     show(low ? schema.min : schema.max)));
}

Value conform_integer(const Value& value, const ErrorPath& where) {
  if (value.kind() == Kind::integer) return value;
  // Beyond this a float no longer says which integer was meant.
  constexpr double kExact = 9007199254740992.0;
  const double number = value.as_float();
  if (value.kind() != Kind::real || !(std::abs(number) <= kExact) || std::trunc(number) != number) {
    expected("a whole number", value, where);
  }
  return static_cast<std::int64_t>(number);
}

Value conform_real(const Value& value, const ErrorPath& where) {
  const bool number = value.kind() == Kind::real || value.kind() == Kind::integer;
  if (!number || !std::isfinite(value.as_float())) expected("a finite number", value, where);
  return value.as_float();
}

void check_string(const FieldSchema& schema, const Value& value, const Validation& validation,
                  const ErrorPath& where) {
  if (value.kind() != Kind::string) expected("text", value, where);
  check_text(value.as_string(), validation, where);
  if (schema.min.is_null() && schema.max.is_null()) return;
  check_bounds(schema, std::ranges::count_if(value.as_string(), starts_character), "a length of ",
               where);
}

void check_enum(const FieldSchema& schema, const Value& value, const ErrorPath& where) {
  if (value.kind() != Kind::string || !schema.has_value(value.as_string())) {
    const auto quoted = [&](std::size_t i) { return '"' + excerpt(schema.values[i]) + '"'; };
    expected("one of " + listing(schema.values.size(), ", ", quoted), value, where);
  }
}

void check_entity(const Value& value, const Validation& validation, const ErrorPath& where) {
  if (value.kind() != Kind::entity) expected("an entity", value, where);
  if (validation.state == nullptr) {
    reject(ErrorCode::invalid_value, where, "no entity can be referred to here");
  }
  if (validation.state->find(value.as_entity()) == nullptr) {
    reject(ErrorCode::not_found, where, "that entity has been removed, or is of another world");
  }
}

void check_proto(const Value& value, const Validation& validation, const ErrorPath& where) {
  if (value.kind() != Kind::string) expected("a prototype's ref", value, where);
  check_text(value.as_string(), validation, where);
  if (validation.stored || validation.registry == nullptr) return;
  const auto found = validation.registry->prototype(value.as_string());
  if (!found) reject(found.error().code(), where, found.error().message());
}

void check_depth(const ErrorPath& where) {
  if (where.depth() <= kMaxValueDepth) return;
  const ErrorPath* field = &where;
  while (field->depth() > 2) field = field->outer;
  reject(ErrorCode::limit, *field,
         fmt::format("lists and maps cannot nest more than {} deep", kMaxValueDepth));
}

Altered altered_item(const FieldSchema& item, const Value& value, const Validation& validation,
                     const ErrorPath& where) {
  if (item.type == FieldType::entity && value.is_null()) expected("an entity", value, where);
  if (item.type == FieldType::json && value.kind() <= Kind::integer) return std::nullopt;
  return altered(item, value, validation, where);
}

Altered altered_list(const FieldSchema& item, const Value& value, const Validation& validation,
                     const ErrorPath& where) {
  if (value.kind() != Kind::list) expected("a list", value, where);
  check_depth(where);
  const auto items = value.items();
  std::vector<Value> changed;
  for (std::size_t i = 0; i < items.size(); ++i) {
    Altered stored = altered_item(item, items[i], validation, {&where, {}, i});
    if (!stored) continue;
    if (changed.empty()) changed.assign(items.begin(), items.end());
    changed[i] = *std::move(stored);
  }
  return changed.empty() ? Altered() : Value::list(std::move(changed));
}

Altered altered_map(const FieldSchema& schema, const FieldSchema& item, const Value& value,
                    const Validation& validation, const ErrorPath& where) {
  if (value.kind() != Kind::map) expected("a map", value, where);
  check_depth(where);
  const auto members = value.members();
  std::vector<Member> changed;
  const auto to_change = [&](std::size_t i) -> Member& {
    if (changed.empty()) changed.assign(members.begin(), members.end());
    return changed[i];
  };
  bool rekeyed = false;
  for (std::size_t i = 0; i < members.size(); ++i) {
    const Member& member = members[i];
    if (member.key.kind() != Kind::string) expected("text as a key", member.key, where);
    check_text(member.name(), validation, where);
    if (!schema.key_synonyms.empty()) {
      if (const std::string key = schema.stored_key(member.name()); key != member.name()) {
        to_change(i).key = key;
        rekeyed = true;
      }
    }
    if (Altered stored = altered_item(item, member.value, validation, {&where, member.name()})) {
      to_change(i).value = *std::move(stored);
    }
  }
  if (rekeyed) {
    std::ranges::sort(changed, {}, &Member::name);
    if (const auto twice = std::ranges::adjacent_find(changed, {}, &Member::name);
        twice != changed.end()) {
      reject(ErrorCode::invalid_value, where, fmt::format("two keys mean \"{}\"", twice->name()));
    }
  }
  return changed.empty() ? Altered() : Value::map(std::move(changed));
}

Altered altered_record(const FieldSchema& schema, const Value& value, const Validation& validation,
                       const ErrorPath& where) {
  if (value.kind() != Kind::map) expected("a record", value, where);
  check_depth(where);
  for (const Member& member : value.members()) {
    if (schema.field(member.name()) == nullptr) reject_field(schema.fields, member.name(), where);
  }
  ExpansionBudget::spend(schema.fields.size() - value.members().size());
  std::vector<Member> changed;
  for (const FieldSchema& field : schema.fields) {
    const Value* given = value.find(field.name);
    if (given == nullptr && field.required && !validation.stored && value[field.unless].is_null()) {
      reject(ErrorCode::invalid_value, {&where, field.name}, "it is required");
    }
    if (given != nullptr && !field.required && *given == field.default_value) continue;
    Altered stored = given != nullptr ? altered(field, *given, validation, {&where, field.name})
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

Altered altered_json(const Value& value, const Validation& validation, const ErrorPath& where) {
  switch (value.kind()) {
    case Kind::real:
      (void)conform_real(value, where);
      break;
    case Kind::string:
      check_text(value.as_string(), validation, where);
      break;
    case Kind::entity:
      check_entity(value, validation, where);
      break;
    case Kind::list:
      return altered_list(any_schema(), value, validation, where);
    case Kind::map:
      return altered_map(any_schema(), any_schema(), value, validation, where);
    default:
      break;
  }
  return std::nullopt;
}

Altered altered_composite(const FieldSchema& schema, const Value& value,
                          const Validation& validation, const ErrorPath& where) {
  Altered stored;
  if (schema.type == FieldType::list) {
    stored = altered_list(schema.of(), value, validation, where);
  } else if (schema.type == FieldType::map) {
    stored = altered_map(schema, schema.of(), value, validation, where);
  } else {
    stored = altered_record(schema, value, validation, where);
  }
  check_whole(schema, stored ? *stored : value, validation, where);
  return stored;
}

Altered altered(const FieldSchema& schema, const Value& value, const Validation& validation,
                const ErrorPath& where) {
  if (validation.stored && !value.is_null() && value == schema.default_value) return std::nullopt;
  switch (schema.type) {
    case FieldType::boolean:
      if (value.kind() != Kind::boolean) expected("true or false", value, where);
      break;
    case FieldType::integer:
    case FieldType::real: {
      Value number = schema.type == FieldType::integer ? conform_integer(value, where)
                                                       : conform_real(value, where);
      check_bounds(schema, number, "", where);
      if (number != value) return number;
      break;
    }
    case FieldType::string:
      check_string(schema, value, validation, where);
      break;
    case FieldType::enumeration:
      check_enum(schema, value, where);
      break;
    case FieldType::entity:
      if (!value.is_null()) check_entity(value, validation, where);
      break;
    case FieldType::proto:
      if (!value.is_null()) check_proto(value, validation, where);
      break;
    case FieldType::json:
      return altered_json(value, validation, where);
    default:
      return altered_composite(schema, value, validation, where);
  }
  return std::nullopt;
}

}  // namespace

std::size_t ErrorPath::depth() const noexcept {
  std::size_t depth = 0;
  for (const ErrorPath* step = outer; step != nullptr; step = step->outer) ++depth;
  return depth;
}

std::string ErrorPath::text() const {
  std::string step = key.data() != nullptr ? excerpt(key) : fmt::to_string(position);
  if (outer == nullptr) return step;
  return outer->text() + (outer->outer == nullptr ? '.' : '/') + step;
}

void reject(ErrorCode code, const ErrorPath& where, std::string_view problem) {
  fail(code, "{}: {}", where.text(), problem);
}

void reject_field(std::span<const FieldSchema> fields, std::string_view name,
                  const ErrorPath& where) {
  check_text(name, {}, where);
  Suggestions suggestions(name);
  for (const FieldSchema& field : fields) suggestions.consider(field.name);
  fail(ErrorCode::unknown_field, "{} has no field \"{}\"{}", where.text(), name,
       suggestions.hint());
}

const FieldSchema& any_schema() noexcept {
  static const FieldSchema any;
  return any;
}

void check_text(std::string_view text, const Validation& validation, const ErrorPath& where) {
  if (text.size() > validation.text_bytes) {
    reject(ErrorCode::limit, where,
           fmt::format("{} bytes of text pass the limit text_bytes ({})", text.size(),
                       validation.text_bytes));
  }
  if (const std::size_t at = find_invalid_utf8(text); at != std::string_view::npos) {
    reject(ErrorCode::invalid_value, where,
           fmt::format("byte {} of the text is not UTF-8", at + 1));
  }
}

void check_whole(const FieldSchema& schema, const Value& value, const Validation& validation,
                 const ErrorPath& where) {
  if (validation.stored) return;
  if (schema.type == FieldType::list || schema.type == FieldType::map) {
    check_bounds(schema, value.items().size() + value.members().size(), "a length of ", where);
  }
  if (schema.type != FieldType::record) return;
  for (const FieldSchema& field : schema.fields) {
    const bool refers = field.type == FieldType::entity || field.type == FieldType::proto;
    if (refers && field.required && value[field.name].is_null() && value[field.unless].is_null()) {
      reject(ErrorCode::invalid_value, {&where, field.name}, "it is required, so cannot be null");
    }
  }
}

Value conform(const FieldSchema& schema, Value value, const Validation& validation,
              const ErrorPath& where) {
  Altered stored = altered(schema, value, validation, where);
  return stored ? *std::move(stored) : std::move(value);
}

}  // namespace diorama::core
