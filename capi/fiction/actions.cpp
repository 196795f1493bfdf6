#include "diorama/c/actions.h"

#include <memory>

#include "conversions.hpp"
#include "diorama/text.hpp"

using namespace diorama;
using namespace diorama::capi;

struct dio_actions {
  std::vector<Action> owned;
  std::vector<dio_action> views;
};

namespace {

void hand_over(std::vector<Action> actions, dio_actions*& output) {
  auto list = std::make_unique<dio_actions>(dio_actions{std::move(actions), {}});
  list->views = each(list->owned, c_action);
  output = list.release();
}

}  // namespace

dio_status dio_check_action(const dio_world* world, const dio_action* action,
                            dio_verdict* verdict) {
  return reading(world, verdict, [&](const WorldModel& w) {
    return c_verdict(must(check_action(w, action_of(action))));
  });
}

dio_status dio_perform(dio_world* world, const dio_action* action, dio_verdict* verdict) {
  return writing(world, verdict,
                 [&](WorldModel& w) { return c_verdict(must(perform(w, action_of(action)))); });
}

size_t dio_actions_count(const dio_actions* actions) {
  return actions != nullptr ? actions->views.size() : 0;
}

const dio_action* dio_actions_at(const dio_actions* actions, size_t index) {
  return index < dio_actions_count(actions) ? &actions->views[index] : nullptr;
}

void dio_actions_free(dio_actions* actions) { delete actions; }

dio_status dio_possible_actions(const dio_world* world, dio_entity actor, dio_actions** actions) {
  return reading(world, [&](const WorldModel& w) {
    hand_over(must(possible_actions(w, {actor})), required(actions, "actions"));
  });
}

dio_status dio_format_action(const dio_world* world, const dio_action* action, char** text) {
  return reading(world, text,
                 [&](const WorldModel& w) { return format_action(w, action_of(action)); });
}

dio_status dio_parse_actions(const dio_world* world, const char* lines, dio_actions** actions) {
  return reading(world, [&](const WorldModel& w) {
    std::vector<Action> parsed;
    for (std::string_view rest = trim(utf8(lines, "lines")); !rest.empty();) {
      const std::string_view line = rest.substr(0, rest.find('\n'));
      parsed.push_back(must(parse_action(w, line)));
      rest = trim(rest.substr(line.size()));
    }
    hand_over(std::move(parsed), required(actions, "actions"));
  });
}

dio_status dio_total_weight(const dio_world* world, dio_entity thing, double* weight) {
  return reading(world, weight, [&](const WorldModel& w) { return total_weight(w, {thing}); });
}

dio_status dio_carried_weight(const dio_world* world, dio_entity holder, double* weight) {
  return reading(world, weight, [&](const WorldModel& w) { return carried_weight(w, {holder}); });
}

dio_status dio_key_fits(const dio_world* world, dio_entity key, dio_entity lock, bool* fits) {
  return reading(world, fits, [&](const WorldModel& w) { return key_fits(w, {key}, {lock}); });
}
