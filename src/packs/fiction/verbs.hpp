#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "rule_set.hpp"

namespace diorama::fiction {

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

/// One of the pack's verbs, or a host's.
struct Verb {
  std::string_view name;
  NounSlot thing{};
  NounSlot other{};
  Verdict (*check)(const Attempt&) = nullptr;
  void (*effect)(WorldModel&, const Action&) = nullptr;
  /// It takes a direction, and its thing is optional.
  bool travels = false;
  const VerbDef* hosts = nullptr;
};

[[nodiscard]] std::span<const Verb> standard_verbs() noexcept;
[[nodiscard]] Verb host_verb(const VerbDef& def) noexcept;
[[nodiscard]] std::optional<Verb> find_verb(const RuleSet* rules, std::string_view name) noexcept;
/// Throws `not_found`, with near spellings.
Verb require_verb(const RuleSet* rules, std::string_view name);

/// Whether `thing` can go into `dest` without making a loop or passing a limit.
[[nodiscard]] Verdict check_move(const Attempt& attempt, Entity thing, Entity dest);
/// Refuses a thing that another actor has, at any depth.
[[nodiscard]] Verdict check_unowned(const Attempt& attempt, Entity thing);
/// Refuses a shut container, unless the actor is in it.
[[nodiscard]] Verdict check_way_in(const Attempt& attempt, Entity holder);

// Getting about (travel.cpp)

Verdict check_enter(const Attempt& attempt);
Verdict check_exit(const Attempt& attempt);
void do_exit(WorldModel& world, const Action& action);
Verdict check_go(const Attempt& attempt);
void do_go(WorldModel& world, const Action& action);

}  // namespace diorama::fiction
