#include "verdicts.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "digest.hpp"
#include "fail.hpp"
#include "systems/searching.hpp"
#include "walkthrough_player.hpp"

namespace diorama::explorer {
namespace {

// A move that fails is left for a search to report.
template <class Visit>
void for_each_next_state(Playground& playground, const Visit& visit) {
  const std::size_t length = playground.route().size();
  std::vector<Choice> choices;
  playground.game().list(playground.world(), choices);
  for (const Choice& choice : choices) {
    if (!accepted(guarded([&] { playground.for_each_outcome(choice.move, visit); })))
      playground.go_back_to(length);
  }
}

}  // namespace

// A search's own key counts the ticks where nothing makes any, and not until code has read them.
std::uint64_t Verdicts::key(Playground& playground) const {
  WorldModel& world = playground.world();
  if (edition_.clock().is_read || playground.game().runs_code(world)) {
    return chain(playground.key(),
                 static_cast<std::uint64_t>(world.variable(kTicksVariable).as_int()));
  }
  if (!ticking::has_work(world)) must(world.set_variable(kTicksVariable, Value()));
  return playground.key();
}

void Verdicts::spread_loss(Playground& playground, std::size_t most) {
  std::vector<Route> waiting{{}};
  for (std::size_t next = 0; next < std::min(waiting.size(), most); ++next) {
    playground.go_to(waiting[next]);
    if (std::exchange(known_[key(playground)], {{false}, true}).has_spread) continue;
    for_each_next_state(playground, [&](Step) {
      const bool is_new = known_.try_emplace(key(playground), Known{{false}}).second;
      if (is_new && waiting.size() < most) waiting.push_back(playground.route());
    });
  }
}

Prospect Verdicts::recall(const WorldModel& world) {
  Playground playground(world, edition_.options());
  const std::uint64_t here = key(playground);
  if (const auto known = known_.find(here); known != known_.end()) {
    Prospect prospect = known->second.prospect;
    if (prospect.winnable == false && !known->second.has_spread) spread_loss(playground, 1);
    return prospect;
  }
  Prospect best;
  Step first;
  for_each_next_state(playground, [&](Step step) {
    const auto next = known_.find(key(playground));
    if (next == known_.end() || next->second.prospect.winnable != true) return;
    if (best.winnable && best.win.size() <= next->second.prospect.win.size()) return;
    best = next->second.prospect;
    first = step;
  });
  if (!best.winnable) return best;
  best.win.insert(best.win.begin(), playground.describe({first}).front());
  known_.try_emplace(here, Known{best});
  return best;
}

void Verdicts::learn(const WorldModel& world, const Prospect& proven, std::size_t effort) {
  if (!proven.winnable) return;
  Playground playground(world, edition_.options());
  constexpr std::size_t kMostSpread = 2'000;
  if (!*proven.winnable)
    return spread_loss(playground, std::clamp<std::size_t>(effort, 1, kMostSpread));
  // A win is played to its end before it vouches for the states on its way.
  std::vector<std::uint64_t> keys{key(playground)};
  const auto is_winnable = [&] {
    const auto known = known_.find(keys.back());
    return known != known_.end() && known->second.prospect.winnable == true;
  };
  for (auto move = proven.win.begin(); move != proven.win.end() && !is_winnable(); ++move) {
    if (!accepted(guarded([&] { return try_move(playground.world(), playground.game(), *move); })))
      break;
    keys.push_back(key(playground));
  }
  if (!is_winnable() && !playground.is_won()) keys.resize(1);
  for (auto rest = proven.win.begin(); const std::uint64_t each : keys) {
    known_.try_emplace(each, Known{{true, {rest, proven.win.end()}}});
    if (rest != proven.win.end()) ++rest;
  }
}

}  // namespace diorama::explorer
