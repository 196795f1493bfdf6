#include "schema_rules.hpp"

#include <algorithm>

#include "conform.hpp"
#include "diorama/text.hpp"
#include "excerpt.hpp"
#include "fail.hpp"
#include "name_search.hpp"

namespace diorama::core {
namespace {

void require(bool holds, const ErrorPath& where, std::string_view rule) {
  if (!holds) reject(ErrorCode::invalid_value, where, rule);
}

void require_few(std::size_t count, const ErrorPath& where, std::string_view what) {
  if (count <= kMostParts) return;
  reject(ErrorCode::limit, where, fmt::format("it cannot have more than {} {}", kMostParts, what));
}

void require_distinct(std::vector<std::string_view> names, const ErrorPath& where) {
  std::ranges::sort(names);
  const auto twice = std::ranges::adjacent_find(names);
  if (twice != names.end()) require(false, where, fmt::format("\"{}\" is given twice", *twice));
}

Value implicit_default(const FieldSchema& field) {
  switch (field.type) {
    case FieldType::boolean:
      return false;
    case FieldType::integer:
      return 0;
    case FieldType::real:
      return 0.0;
    case FieldType::string:
      return "";
    case FieldType::enumeration:
      return field.values.front();
    case FieldType::list:
      return Value::list();
    case FieldType::map:
      return Value::map();
    case FieldType::record: {
      std::vector<Member> members;
      for (const FieldSchema& part : field.fields)
        members.push_back({part.name, part.default_value});
      return Value::map(std::move(members));
    }
    default:
      return {};
  }
}

void complete_bounds(FieldSchema& field, const ErrorPath& where) {
  if (field.min.is_null() && field.max.is_null()) return;
  const FieldType type = field.type;
  require(type == FieldType::integer || type == FieldType::real || type == FieldType::string ||
              type == FieldType::list || type == FieldType::map,
          where, "only a number, text, a list or a map can have a min or a max");
  const FieldSchema bound{.type = type == FieldType::real ? type : FieldType::integer};
  if (!field.min.is_null()) field.min = conform(bound, field.min, {}, {&where, "min"});
  if (!field.max.is_null()) {
    field.max = conform({.type = bound.type, .min = field.min}, field.max, {}, {&where, "max"});
  }
}

template <class Whole>
void complete_fields(Whole& whole, const ErrorPath& where);

void complete_field(FieldSchema& field, const ErrorPath& where) {
  require(where.depth() < kMaxValueDepth, where, "the schema nests too deep");
  require(field.type <= FieldType::proto, where, "it has no known type");
  check_text(field.help, {}, where);
  require((field.type == FieldType::enumeration) == !field.values.empty(), where,
          "an enum, and only an enum, needs values");
  require_few(field.values.size(), where, "values");
  require_few(field.key_synonyms.size(), where, "key_synonyms");
  require_few(field.fields.size(), where, "fields");
  NameSearch::prepare(field);
  for (const std::string& value : field.values) check_text(value, {}, where);
  require_distinct({field.values.begin(), field.values.end()}, where);
  require(where.depth() == 1 || !(field.reset_on_move || field.unhashed), where,
          "only a trait's own fields can be reset_on_move or unhashed");
  require(!field.additive || field.type == FieldType::integer || field.type == FieldType::real,
          where, "only a number can be additive");
  require(field.key_synonyms.empty() || field.type == FieldType::map, where,
          "only a map can have key_synonyms");
  for (const auto& [synonym, stored] : field.key_synonyms) {
    check_text(synonym + ' ' + stored, {}, where);
    require(field.stored_key(stored) == stored && fold(synonym) == synonym, where,
            "key_synonyms must be case-folded, and a stored key cannot itself be a synonym");
  }
  if (field.type == FieldType::list || field.type == FieldType::map) {
    require(field.fields.size() == 1, where, "a list or a map needs \"of\"");
    field.fields.front().name.clear();
    complete_field(field.fields.front(), {&where, "of"});
  } else if (field.type == FieldType::record) {
    complete_fields(field, where);
  } else {
    require(field.fields.empty(), where, "only a list, a map or a record has parts");
  }
  complete_bounds(field, where);
  const Value implicit = implicit_default(field);
  field.default_value = field.default_value.is_null() || field.default_value == implicit
                            ? implicit
                            : conform(field, field.default_value, {}, {&where, "default"});
}

template <class Whole>
void complete_fields(Whole& whole, const ErrorPath& where) {
  std::vector<std::string_view> names;
  for (FieldSchema& field : whole.fields) {
    check_defined_name(field.name, fmt::format("a field of {}", where.text()));
    names.push_back(field.name);
    complete_field(field, {&where, field.name});
  }
  require_distinct(names, where);
  for (const FieldSchema& field : whole.fields) {
    require(field.unless.empty() || (where.outer != nullptr && whole.field(field.unless)),
            {&where, field.name}, "\"unless\" must name another field of the same record");
  }
}

bool widens(const FieldSchema& older, const FieldSchema& newer) {
  const auto beyond = [](const Value& old_bound, const Value& new_bound, double sign) {
    return new_bound.is_null() ||
           (!old_bound.is_null() && sign * new_bound.as_float() >= sign * old_bound.as_float());
  };
  const auto kept = [&](const std::string& value) { return newer.has_value(value); };
  return older.name == newer.name && older.type == newer.type && beyond(older.min, newer.min, -1) &&
         beyond(older.max, newer.max, 1) && (older.required || !newer.required) &&
         older.key_synonyms == newer.key_synonyms && std::ranges::all_of(older.values, kept) &&
         std::ranges::equal(older.fields, newer.fields, widens);
}

}  // namespace

void check_name(std::string_view name, std::string_view of_what, std::string_view forbidden) {
  if (name.empty()) fail(ErrorCode::invalid_value, "{} needs a name", of_what);
  if (find_invalid_utf8(name) != std::string_view::npos || name.find('\0') != std::string::npos) {
    fail(ErrorCode::invalid_value, "the name of {} must be UTF-8, with no NUL", of_what);
  }
  if (name.find_first_of(forbidden) != std::string_view::npos) {
    fail(ErrorCode::invalid_value, "the name of {} cannot contain \"{}\", as \"{}\" does", of_what,
         forbidden, name);
  }
}

void check_defined_name(std::string_view name, std::string_view of_what,
                        std::string_view forbidden) {
  check_name(name, of_what, forbidden);
  if (name.size() <= kLongestExcerpt) return;
  fail(ErrorCode::limit, "the name of {} cannot have more than {} bytes, as \"{}\" does", of_what,
       kLongestExcerpt, excerpt(name));
}

void check_cited_name(std::string_view name, std::string_view of_what, std::string_view forbidden) {
  check_defined_name(name, of_what, forbidden);
  if (trim(name) == name) return;
  fail(ErrorCode::invalid_value, "the name of {} cannot start or end with a space, as \"{}\" does",
       of_what, name);
}

void check_definition_count(std::size_t count, std::string_view what) {
  if (count <= kMostDefinitions) return;
  fail(ErrorCode::limit, "a world cannot have more than {} {}", kMostDefinitions, what);
}

void complete(TraitSchema& trait) {
  check_defined_name(trait.name, "a trait");
  const ErrorPath where{nullptr, trait.name};
  check_text(trait.help, {}, where);
  require_few(trait.fields.size(), where, "fields");
  NameSearch::prepare(trait);
  complete_fields(trait, where);
  require_few(trait.protocols.size(), where, "protocols");
  for (const std::string& protocol : trait.protocols) check_defined_name(protocol, "a protocol");
  if (!trait.index) return;
  require(!trait.index->fields.empty(), where, "its index needs a field");
  require_few(trait.index->fields.size(), where, "fields in its index");
  for (const std::string& name : trait.index->fields) {
    if (trait.field(name) == nullptr) reject_field(trait.fields, name, where);
  }
}

void check_successor(const TraitSchema& older, const TraitSchema& newer) {
  for (const FieldSchema& field : older.fields) {
    const FieldSchema* kept = newer.field(field.name);
    if (kept == nullptr || !widens(field, *kept)) {
      fail(ErrorCode::conflict,
           "{}.{} is already defined: it cannot be taken away, change its type or accept less",
           older.name, field.name);
    }
  }
  if (older.single_instance != newer.single_instance) {
    fail(ErrorCode::conflict, "{} is already defined: single_instance cannot change", older.name);
  }
  if (older.open && (!newer.open || newer.fields.size() != older.fields.size())) {
    fail(ErrorCode::conflict, "{} is already defined as open: it cannot close or gain fields",
         older.name);
  }
}

bool can_hold_entities(const FieldSchema& field) noexcept {
  return field.type == FieldType::entity || field.type == FieldType::json ||
         std::ranges::any_of(field.fields, can_hold_entities);
}

bool can_name_prototypes(const FieldSchema& field) noexcept {
  return field.type == FieldType::proto || std::ranges::any_of(field.fields, can_name_prototypes);
}

}  // namespace diorama::core
