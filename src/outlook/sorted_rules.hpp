#pragma once

#include <set>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "fiction/stated_rules.hpp"

namespace diorama::outlook {

/// A world's rules by what sets them off. It borrows from the world's registry.
struct SortedRules {
  using Rules = std::vector<const language::Rule*>;

  struct Verb : fiction::UsableVerb {
    Rules before{};
    Rules instead{};
    Rules after{};
    const language::Rule* own = nullptr;
    bool at_sight = false;
    /// Some rule says which things it is for, so each must be tried by itself.
    bool tells_things_apart = false;
    /// For each of `words`, those of `instead` that are not for other words only.
    std::unordered_map<std::string_view, Rules> instead_by_word{};
  };

  explicit SortedRules(const WorldModel& world);

  std::vector<Verb> verbs;
  /// For each turn, the start and timers.
  Rules timed;
  std::set<std::string_view> spawned;
  /// The references by which before and instead rules say which room they are for.
  std::vector<const language::Node*> named_rooms;
  /// Each selection that has no pronoun, and a number that it shares with those that are alike.
  std::unordered_map<const language::Node*, std::size_t> selections;
};

}  // namespace diorama::outlook
