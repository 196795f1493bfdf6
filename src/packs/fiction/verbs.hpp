#pragma once

#include <span>
#include <string_view>

#include "rule_set.hpp"

namespace diorama::fiction {

[[nodiscard]] std::span<const Verb> standard_verbs() noexcept;
/// Null if no built-in verb has that name.
[[nodiscard]] const Verb* standard_verb(std::string_view name) noexcept;
/// Whether it is built in, and no story or host may have another verb of that name.
[[nodiscard]] bool is_reserved_verb(std::string_view name) noexcept;
[[nodiscard]] Verb defined_verb(const VerbDef& def) noexcept;
/// Throws unless its name, nouns and words are well formed.
void check_verb_def(const VerbDef& def);

/// Whether `thing` can go into `dest` without making a loop or passing a limit.
[[nodiscard]] Verdict check_move(const Attempt& attempt, Entity thing, Entity dest);
/// Refuses a thing that another actor has, at any depth.
[[nodiscard]] Verdict check_unowned(const Attempt& attempt, Entity thing);
/// Refuses a shut container, unless the actor is in it.
[[nodiscard]] Verdict check_way_in(const Attempt& attempt, Entity holder);

// Hidden things (covers.cpp)

Verdict check_look(const Attempt& attempt);
void do_look(WorldModel& world, const Action& action);
/// Moves `thing`, and leaves in view what lay under or behind it.
void shift(WorldModel& world, Entity thing, Entity dest);
/// As `shift`, for what an actor moves by hand. That is concealed no longer.
void handle(WorldModel& world, Entity thing, Entity dest);

// Getting about (travel.cpp)

Verdict check_enter(const Attempt& attempt);
Verdict check_exit(const Attempt& attempt);
void do_exit(WorldModel& world, const Action& action);
Verdict check_go(const Attempt& attempt);
void do_go(WorldModel& world, const Action& action);

}  // namespace diorama::fiction
