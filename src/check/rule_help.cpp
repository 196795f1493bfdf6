#include "rule_help.hpp"

#include "accepted.hpp"
#include "diorama/fiction/map.hpp"
#include "diorama/fiction/rules.hpp"
#include "diorama/fiction/traits.hpp"
#include "diorama/fiction/turns.hpp"
#include "diorama/loader.hpp"
#include "fiction/goal.hpp"
#include "fiction/stated_rules.hpp"

namespace diorama::checking {

bool has_unseen_code(const WorldModel& world) {
  const Result<bool> hosted = guarded([&] { return fiction::needs_host_rules(world); });
  return !accepted(hosted) || *hosted || has_host_rules(world);
}

RuleHelp::RuleHelp(const WorldModel& world, std::span<const Entity> granted)
    : start_(room_of(world, world.player())), hangs_any_(has_unseen_code(world)) {
  note_verbs(world);
  if (fiction::stated_rules(world.registry()).empty()) return;
  note_ways(world);
  hopes_.reset();
  if (!world.player()) return;
  WorldModel trial = must(Loader::committed(world));
  if (auto found = guarded([&] { return hopes_of(trial, granted); }); accepted(found))
    hopes_ = *std::move(found);
  if (start_ || !accepted(begin_story(trial))) return;
  if (const Entity room = room_of(trial, trial.player()); world.exists(room)) start_ = room;
}

void RuleHelp::note_verbs(const WorldModel& world) {
  if (has_unseen_code(world)) return;
  off_ = {verbs::go, verbs::take, verbs::unlock};
  for (const fiction::UsableVerb& verb : fiction::usable_verbs(world)) off_.erase(verb.name);
}

void RuleHelp::note_ways(const WorldModel& world) {
  for (fiction::RuleWay& way : fiction::rule_ways(world)) {
    if (way.kind == fiction::RuleWay::Kind::unblock) {
      unblocked_.emplace(way.from, way.direction);
      continue;
    }
    hung_.insert(way.door);
    hangs_any_ |= way.is_written;
    if (way.from && !way.direction.empty()) {
      const Entity door = must(way_from(world, way.from, way.direction)).door;
      if (door != way.door) bypassed_.insert(door);
    }
    leads_anywhere_ |= !way.to;
    if (way.to) ways_[way.from].push_back(std::move(way));
  }
}

std::span<const fiction::RuleWay> RuleHelp::ways_from(Entity room) const noexcept {
  const auto found = ways_.find(room);
  return found != ways_.end() ? std::span(found->second) : std::span<const fiction::RuleWay>();
}

bool RuleHelp::unblocks(Entity room, std::string_view direction) const {
  return unblocked_.contains({room, std::string(direction)}) ||
         unblocked_.contains({{}, std::string(direction)});
}

}  // namespace diorama::checking
