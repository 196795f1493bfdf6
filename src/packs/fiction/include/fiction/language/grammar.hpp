#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "fiction/language/tree.hpp"

// What can be written in a rule. The reader and the JSON Schema both follow these tables.

namespace diorama::language {

/// What a member of a form holds.
enum class Sort : std::uint8_t {
  entity,
  entities,  ///< one, or a list
  value,
  number,
  values,
  /// No member itself: a `variable`, or an `entity`, a `trait` and a `field`, beside the others.
  target,
  subject,  ///< as `target`, or else a `score` or a `count`
  pair,     ///< two targets or `holder_of`s
  condition,
  conditions,
  effects,
  selection,
  flag,
  text,
  texts,
  trait,
  fields,
  direction,
  prototype,
  verb,
  verbs,  ///< one, or a list; or, for a rule, true
  words,  ///< one, or a list; the two parts of each are its spellings as a direction and as a topic
  timer,
  reason,
  percent,
  outcome,
  need,
  timing,
};

struct Part {
  std::string_view name;
  Sort sort;
  bool required = false;
};

struct Form {
  Op op;
  /// The member that tells it from other forms.
  std::string_view keyword;
  std::string_view help;
  std::vector<Part> parts;
};

struct Pronoun {
  std::string_view spelling;
  Op op;
};

[[nodiscard]] std::span<const Form> condition_forms();
[[nodiscard]] std::span<const Form> effect_forms();
/// These have no keyword.
[[nodiscard]] const Form& selection_form();
[[nodiscard]] const Form& rule_form();
[[nodiscard]] const Form& verb_form();
[[nodiscard]] std::span<const Pronoun> pronouns() noexcept;

/// The texts that an `outcome`, a `need` or a `timing` can be, in the order of their enumerators.
[[nodiscard]] std::span<const std::string_view> choices(Sort sort) noexcept;
/// The members that a `target` or a `subject` can use.
[[nodiscard]] std::span<const std::string_view> inline_members(Sort sort) noexcept;

}  // namespace diorama::language
