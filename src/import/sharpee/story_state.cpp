#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>

#include "diorama/fiction/progress.hpp"
#include "migration.hpp"

namespace diorama::sharpee {
namespace {

constexpr auto kPartsWithOwnPlace =
    std::to_array<std::string_view>({"entities", "spatialIndex", "relationships", "idCounters",
                                     "playerId", "state", "scoreLedger", "scoreMaxScore"});

void read_player(Migration& migration, Json id) {
  if (id.is_null()) return;
  if (const Thing* player = migration.find(id.string())) {
    must(migration.world.set_player(player->entity));
  } else {
    migration.repaired("The player \"{}\" is not in the save; there is now no player.",
                       id.string());
  }
}

void keep_misfit(Migration& migration, std::string_view name, const Value& value) {
  const std::string variable = keep_in_variable(migration, name, value);
  if (variable.empty()) return;
  migration.repaired("What does not fit of {} is kept in the variable {}.", name, variable);
}

void read_variables(Migration& migration, Json state) {
  if (!state.is(JsonKind::object)) return keep_misfit(migration, "state", state.value());
  std::vector<Member> misfits;
  for (const JsonMember member : state.members()) {
    const Value value = member.value.value();
    if (member.name == kLedgerVariable || member.name == kMaxScoreVariable) {
      misfits.push_back({member.name, value});
    } else {
      blame(member.value, [&] { must(migration.world.set_variable(member.name, value)); });
    }
  }
  keep_misfit(migration, "state", Value::map(std::move(misfits)));
}

// Written whole: `award` would search and copy the ledger for each entry.
void read_ledger(Migration& migration, const Value& entries) {
  if (entries.kind() != Value::Kind::list) return keep_misfit(migration, "scoreLedger", entries);
  std::vector<Value> awards;
  std::vector<Value> misfits;
  std::unordered_set<std::string_view> ids;
  for (const Value& entry : entries.items()) {
    const std::string_view id = entry["id"].as_string();
    const auto points = whole_number(entry["points"]);
    if (!id.empty() && points && ids.insert(id).second) {
      awards.push_back(entry.with("points", *points));
    } else {
      misfits.push_back(entry);
    }
  }
  if (!awards.empty()) {
    must(migration.world.set_variable(kLedgerVariable, Value::list(std::move(awards))));
  }
  keep_misfit(migration, "scoreLedger", Value::list(std::move(misfits)));
}

void read_max_score(Migration& migration, const Value& points) {
  const auto whole = whole_number(points);
  if (!whole) return keep_misfit(migration, "scoreMaxScore", points);
  must(set_max_score(migration.world, *whole));
}

}  // namespace

std::optional<std::int64_t> whole_number(const Value& value) noexcept {
  if (value.kind() == Value::Kind::integer) return value.as_int();
  constexpr double kLargestExact = 0x1p53;
  const double number = value.as_float();
  const bool whole = std::abs(number) <= kLargestExact && std::trunc(number) == number;
  if (value.kind() != Value::Kind::real || !whole) return std::nullopt;
  return static_cast<std::int64_t>(number);
}

std::string keep_in_variable(Migration& migration, std::string_view name, const Value& value) {
  if (value.is_null() || value == Value::list() || value == Value::map()) return {};
  std::string variable = fmt::format("sharpee.{}", name);
  for (int copy = 2; !migration.world.variable(variable).is_null(); ++copy) {
    variable = fmt::format("sharpee.{}.{}", name, copy);
  }
  must(migration.world.set_variable(variable, value));
  return variable;
}

void read_story_state(Migration& migration) {
  const Json save = migration.save;
  read_player(migration, save["playerId"]);
  read_variables(migration, save["state"]);
  read_ledger(migration, save["scoreLedger"].value());
  read_max_score(migration, save["scoreMaxScore"].value());
  for (const JsonMember part : save.members()) {
    if (std::ranges::find(kPartsWithOwnPlace, part.name) != kPartsWithOwnPlace.end()) continue;
    blame(part.value, [&] { keep_in_variable(migration, part.name, part.value.value()); });
  }
}

}  // namespace diorama::sharpee
