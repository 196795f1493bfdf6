#include <algorithm>

#include "diorama/fiction/progress.hpp"
#include "diorama/fiction/traits.hpp"
#include "fail.hpp"

namespace diorama {
namespace {

bool is_award_of(const Value& entry, std::string_view id) { return entry["id"].as_string() == id; }

}  // namespace

Result<bool> award(WorldModel& world, const Award& entry) {
  return guarded([&] {
    if (entry.id.empty()) fail(ErrorCode::invalid_value, "an award needs an id");
    if (is_awarded(world, entry.id)) return false;
    const Value& awards = world.variable(kLedgerVariable);
    must(world.set_variable(kLedgerVariable, awards.appended(Convert<Award>::to(entry))));
    return true;
  });
}

Result<bool> revoke_award(WorldModel& world, std::string_view id) {
  return guarded([&] {
    if (!is_awarded(world, id)) return false;
    std::vector<Value> kept;
    for (const Value& entry : world.variable(kLedgerVariable).items()) {
      if (!is_award_of(entry, id)) kept.push_back(entry);
    }
    must(world.set_variable(kLedgerVariable, kept.empty() ? Value() : Value::list(kept)));
    return true;
  });
}

bool is_awarded(const WorldModel& world, std::string_view id) noexcept {
  return std::ranges::any_of(world.variable(kLedgerVariable).items(),
                             [&](const Value& entry) { return is_award_of(entry, id); });
}

Result<std::vector<Award>> ledger(const WorldModel& world) {
  return guarded(
      [&] { return Convert<std::vector<Award>>::from(world.variable(kLedgerVariable)); });
}

std::int64_t score(const WorldModel& world) noexcept {
  std::uint64_t sum = 0;  // unsigned, so that absurd points wrap and are not undefined
  for (const Value& entry : world.variable(kLedgerVariable).items()) {
    sum += static_cast<std::uint64_t>(entry["points"].as_int());
  }
  return static_cast<std::int64_t>(sum);
}

std::int64_t max_score(const WorldModel& world) noexcept {
  return world.variable(kMaxScoreVariable).as_int();
}

Result<> set_max_score(WorldModel& world, std::int64_t points) {
  return world.set_variable(kMaxScoreVariable, points == 0 ? Value() : Value(points));
}

Result<bool> begin_scene(WorldModel& world, Entity scene) {
  return guarded([&] {
    const Scene now = must(world.get<Scene>(scene));
    if (now.state == "active" || (now.state == "ended" && !now.recurring)) return false;
    must(world.set(scene, &Scene::state, "active"));
    return true;
  });
}

Result<bool> end_scene(WorldModel& world, Entity scene) {
  return guarded([&] {
    if (must(world.get(scene, &Scene::state)) != "active") return false;
    must(world.set(scene, &Scene::state, "ended"));
    return true;
  });
}

bool is_happening(const WorldModel& world, Entity scene) noexcept {
  return world.peek(scene, &Scene::state).as_string() == "active";
}

}  // namespace diorama
