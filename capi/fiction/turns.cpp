#include "diorama/c/turns.h"

#include "conversions.hpp"
#include "diorama/fiction/turns.hpp"

using namespace diorama;
using namespace diorama::capi;

namespace {

// The turn is taken back if it cannot be handed over.
template <class Play>
dio_status hand_over_turn(dio_world* world, const char* luck, dio_value** turn, const Play& play) {
  return writing(world, [&](WorldModel& w) {
    require_output(turn);
    const Luck decided = luck != nullptr ? luck_from(utf8(luck, "luck")) : Luck();
    return w.transact([&] { deliver(turn, to_value(must(play(w, decided)))); });
  });
}

}  // namespace

dio_status dio_begin_story(dio_world* world, const char* luck, dio_value** turn) {
  return hand_over_turn(world, luck, turn, begin_story);
}

dio_status dio_play_turn(dio_world* world, const dio_action* action, const char* luck,
                         dio_value** turn) {
  return hand_over_turn(world, luck, turn, [&](WorldModel& w, const Luck& decided) {
    return play_turn(w, action != nullptr ? action_of(action) : Action(), decided);
  });
}

dio_status dio_say(const dio_world* world, const char* text, const dio_entity* entities,
                   size_t count) {
  return reading(world, [&](const WorldModel& w) {
    std::vector<Entity> about;
    for (const dio_entity entity : array_of(entities, count, "entities")) about.push_back({entity});
    return say(w, utf8(text, "text"), about);
  });
}

dio_status dio_end_story(dio_world* world, bool won, const char* name) {
  return writing(world, [&](WorldModel& w) {
    return end_story(w, {won, std::string(utf8_or_empty(name, "name"))});
  });
}
