#include "effects.hpp"

namespace diorama::grid {
namespace {

// `visit` may remove the effect that it is given.
template <class Visit>
void for_each_active_effect(const Turn& turn, Visit&& visit) {
  for (const Entity holder : turn.cache->effect_holders) {
    for (Entity next = turn.world.first_content(holder); next;) {
      const Entity held = std::exchange(next, turn.world.next_sibling(next));
      if (is_effect(turn.world, held)) visit(held);
    }
  }
}

}  // namespace

void age_effects(Turn& turn) {
  for_each_active_effect(turn, [&](Entity effect) {
    if (turn.world.has<TimeLimit>(effect)) add_to(turn.world, effect, &TimeLimit::amount, -1);
  });
}

void remove_spent_effects(Turn& turn) {
  for_each_active_effect(turn, [&](Entity effect) {
    if (is_spent(turn.world, effect)) must(turn.world.remove(effect));
  });
}

}  // namespace diorama::grid
