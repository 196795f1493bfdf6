#include "diorama/c/explore.h"

#include "diorama/patch.hpp"
#include "diorama/text.hpp"
#include "diorama/walkthrough.hpp"
#include "glue.hpp"

using namespace diorama;
using namespace diorama::capi;

namespace {

dio_explore_def default_explore_def() {
  const ExploreOptions usual;
  dio_explore_def def{};
  def.max_states = usual.max_states;
  def.max_bytes = usual.max_bytes;
  def.max_seconds = usual.max_seconds;
  def.extra_states = usual.extra_states;
  def.max_dead_ends = usual.max_dead_ends;
  def.prune = usual.prune;
  return def;
}

/// A callback that answers through its last parameter.
template <class Answer>
std::function<Result<Answer>(const WorldModel&)> question_for_host(
    dio_status (*ask)(const dio_world*, void*, Answer*), void* user) {
  if (ask == nullptr) return {};
  return [ask, user](const WorldModel& world) {
    Answer answer{};
    return call_back(world, [&](const dio_world* w) { return ask(w, user, &answer); }).map([&] {
      return answer;
    });
  };
}

std::vector<std::string> moves_in(const char* lines) {
  std::vector<std::string> moves;
  for (std::string_view rest = utf8_or_empty(lines, "the list of moves"); !rest.empty();) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    if (!trim(line).empty()) moves.emplace_back(trim(line));
    rest.remove_prefix(std::min(rest.size(), line.size() + 1));
  }
  return moves;
}

Gameplay gameplay_of(const dio_explore_def& def) {
  Gameplay gameplay{{def.actor}, question_for_host(def.won, def.user)};
  if (def.moves != nullptr) {
    gameplay.moves = [ask = question_for_host(def.moves, def.user)](const WorldModel& world) {
      return ask(world).map(moves_in);
    };
  }
  if (def.play != nullptr) {
    gameplay.play = [def](WorldModel& world, std::string_view move) {
      const std::string text(move);
      return call_back(world, [&](dio_world* w) { return def.play(w, text.c_str(), def.user); });
    };
  }
  return gameplay;
}

ExploreOptions explore_options(const dio_explore_def* given) {
  if (given == nullptr) return {};
  const dio_explore_def def = completed(given, default_explore_def());
  ExploreOptions options{gameplay_of(def), def.max_states,    def.max_bytes,
                         def.max_seconds,  def.extra_states,  def.max_dead_ends,
                         def.prune,        def.order_matters, question_for_host(def.key, def.user)};
  options.first_win = def.first_win;
  options.seed = def.seed;
  options.guide = utf8_or_empty(def.guide, "guide");
  if (def.progress != nullptr) {
    options.progress = [def](const SearchEffort& so_far) {
      bool go_on = true;
      must(call_back([&] { go_on = def.progress(so_far.states, so_far.seconds, def.user); }));
      return go_on;
    };
  }
  return options;
}

}  // namespace

dio_status dio_goal_met(const dio_world* world, bool* met) {
  return reading(world, met, [](const WorldModel& w) { return goal_met(w); });
}

dio_status dio_explore_def_init(dio_explore_def* def, size_t size) {
  return attempt([&] { fill(def, size, default_explore_def()); });
}

dio_status dio_explore(const dio_world* world, const dio_explore_def* def, dio_value** report,
                       char** walkthrough) {
  return reading(world, [&](const WorldModel& w) {
    require_output(report);
    const Restriction original(w, Access::read);
    const Exploration found = must(explore(w, explore_options(def)));
    deliver(walkthrough, must(write_walkthrough(found)), report, to_value(found));
  });
}

dio_status dio_replay(const dio_world* world, const char* walkthrough, const dio_explore_def* def,
                      size_t* moves) {
  return reading(world, Optional{moves}, [&](const WorldModel& w) {
    const Restriction original(w, Access::read);
    return replay(w, utf8(walkthrough, "walkthrough"), "walkthrough",
                  explore_options(def).gameplay);
  });
}

dio_status dio_try_patch(const dio_world* before, const dio_world* after,
                         const char* const* walkthroughs, size_t count, const dio_explore_def* def,
                         dio_value** report, char** text) {
  return reading(after, [&](const WorldModel& w) {
    require_output(report);
    const Restriction new_edition(w, Access::read);
    const Restriction old_edition(model(before), Access::read);
    const auto texts = texts_of(walkthroughs, count, "walkthroughs");
    const PatchReport found =
        must(try_patch(model(before), w, {explore_options(def), {texts.begin(), texts.end()}}));
    deliver(text, must(write_report(found)), report, to_value(found));
  });
}
