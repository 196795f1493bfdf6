#include "effects.hpp"

namespace diorama::grid {
namespace {

// Where a thing is and has been this turn.
struct Track {
  Track(const Turn& turn, Entity thing)
      : present(turn.cell(thing)),
        previous(turn.notes->previous(thing, present)),
        trail(turn.notes->trail(thing)) {}

  [[nodiscard]] bool passed(Cell cell) const {
    return std::ranges::binary_search(trail, cell, {}, &TurnNotes::Footprint::second);
  }

  Cell present;
  Cell previous;
  std::span<const TurnNotes::Footprint> trail;
};

bool meet(const Track& victim, const Track& attacker) {
  const auto crosses = [&](const TurnNotes::Footprint& print) {
    return victim.passed(print.second);
  };
  if (victim.present == attacker.present || std::ranges::any_of(attacker.trail, crosses)) {
    return true;
  }
  return victim.present == attacker.previous &&
         (attacker.present == victim.previous || attacker.passed(victim.previous) ||
          (victim.passed(attacker.previous) && victim.passed(attacker.present)));
}

void strike(WorldModel& world, Entity victim, Entity attacker) {
  if (use_effect<Immunity, Phasing>(world, victim)) return;
  const std::int64_t health = world.peek(victim, &Health::health).as_int();
  const std::int64_t loss = world.has<LethalDamage>(attacker)
                                ? health
                                : std::min(health, world.peek(attacker, &Damage::amount).as_int());
  must(world.set(victim, &Health::health, health - loss));
  if (loss == health) must(world.attach(victim, Dead{}));
}

}  // namespace

void deal_damage(Turn& turn) {
  for (const Entity victim : turn.cache->victims) {
    if (turn.world.has<Dead>(victim)) continue;
    const Track track(turn, victim);
    for (const Entity attacker : turn.cache->attackers) {
      if (attacker != victim && meet(track, Track(turn, attacker)) &&
          turn.notes->note_meeting(victim, attacker)) {
        strike(turn.world, victim, attacker);
      }
    }
  }
}

}  // namespace diorama::grid
