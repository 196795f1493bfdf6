#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "diorama/registry.hpp"
#include "fiction/language/tree.hpp"
#include "json/document.hpp"

namespace diorama::editing {

/// What the language's reader says of a name, and where that is written.
struct Use {
  language::Mention mention;
  JsonItem place;
};

/// A part of a source that is in the language of rules.
struct Statement {
  enum class Kind : std::uint8_t { rule, verb, goal_condition };

  Kind kind = Kind::rule;
  JsonItem place;
  /// The pack that has it, if it is not the story's.
  std::string_view pack{};
  std::vector<Use> uses{};
};

/// The goal's conditions, and the verbs and rules of the story, of the packs that it states and of
/// their prototypes. It takes a source that is wrong in any way.
[[nodiscard]] std::vector<Statement> statements_in(Json root, const Registry& registry);

/// Whether a rule would take it for a pronoun, such as `$thing`.
[[nodiscard]] bool spells_pronoun(std::string_view text) noexcept;

}  // namespace diorama::editing
