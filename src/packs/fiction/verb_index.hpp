#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "diorama/fiction/rules.hpp"
#include "topics.hpp"

namespace diorama::fiction {

struct BoundRule;
struct RuleSet;

/// What a verb asks of one of its nouns.
struct NounSlot {
  Need need = Need::none;
  /// If it lacks this trait, the verb's own check refuses it for the reason `lacking`.
  const TraitName* trait = nullptr;
  std::string_view lacking{};
};

/// An action, with what a check needs to judge it.
struct Attempt {
  const WorldModel& world;
  const RuleSet* rules;
  const Action& action;
};

/// A verb's nouns and, if it is built in, its code.
struct Verb {
  std::string_view name;
  NounSlot thing{};
  NounSlot other{};
  Verdict (*check)(const Attempt&) = nullptr;
  void (*effect)(WorldModel&, const Action&) = nullptr;
  /// It takes a direction, and its thing is optional.
  bool travels = false;
};

/// Rising positions among a set's before, instead and after rules.
using Positions = std::array<std::vector<std::uint32_t>, 3>;

/// A verb as one world has it, with the rules that may apply to it.
struct VerbEntry : Verb {
  /// Null if it is built in.
  const VerbDef* def = nullptr;
  const BoundRule* own = nullptr;
  std::span<const std::string> phrases{};
  Timing time = Timing::if_allowed;
  bool off = false;
  /// Some instead rule is for it; and some of those takes over at sight.
  bool replaceable = false;
  bool at_sight = false;
  /// Some instead rule may allow a noun that lacks the verb's trait.
  bool takes_any_noun = false;

  /// Its own words, and then those that its rules name; as an action has them.
  std::vector<Value> words{};
  /// The rules for just some of those, by each; and its other rules.
  std::vector<Positions> by_word{};
  Positions any_word{};
  /// Of each word in `words`.
  std::map<std::string, std::size_t, std::less<>> places{};
  /// Empty unless it has a topic.
  Topics topics{};

  [[nodiscard]] bool has_topic() const noexcept { return def != nullptr && def->topic; }
  [[nodiscard]] bool has_fixed_words() const noexcept {
    return def != nullptr && !def->topic && !def->words.empty();
  }
  /// Null if it does not know that word.
  [[nodiscard]] const Positions* rules_for(const Value& word) const noexcept;
};

/// Finds an action's verb and rules without looking at the others. It borrows what the set shares.
class VerbIndex {
 public:
  VerbIndex() = default;
  explicit VerbIndex(const RuleSet& set);

  /// The built-in ones first.
  [[nodiscard]] std::span<const VerbEntry> verbs() const noexcept { return verbs_; }
  [[nodiscard]] const VerbEntry* find(std::string_view name) const noexcept;
  /// Throws `not_found`, with near spellings.
  const VerbEntry& require(std::string_view name) const;

  /// Calls `stop` with the position of each rule of that stage that may apply, in order, until it
  /// gives true. `of_word` is from `rules_for`.
  template <class Stop>
  void for_each_rule(Stage stage, const VerbEntry& verb, const Positions* of_word,
                     const Stop& stop) const {
    const auto at = static_cast<std::size_t>(stage);
    std::array<std::span<const std::uint32_t>, 3> lists{any_verb_[at], verb.any_word[at]};
    if (of_word != nullptr) lists.back() = (*of_word)[at];
    for (;;) {
      std::span<const std::uint32_t>* next = nullptr;
      for (auto& list : lists) {
        if (!list.empty() && (next == nullptr || list.front() < next->front())) next = &list;
      }
      if (next == nullptr || stop(next->front())) return;
      *next = next->subspan(1);
    }
  }

 private:
  class Builder;

  std::vector<VerbEntry> verbs_;
  std::unordered_map<std::string_view, std::size_t> by_name_;
  Positions any_verb_;
};

}  // namespace diorama::fiction
