#include "verdicts.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "digest.hpp"
#include "fail.hpp"
#include "systems/searching.hpp"
#include "walkthrough_player.hpp"

namespace diorama::explorer {
namespace {

// False if some are left out. A move that fails is left for a search to report.
template <class Visit>
bool for_each_next_state(Playground& playground, const Visit& visit) {
  const std::size_t length = playground.route().size();
  bool is_whole = true;
  std::vector<Choice> choices;
  playground.game().list(playground.world(), choices);
  for (const Choice& choice : choices) {
    Move move = playground.game().describe(playground.world(), choice.move);
    const auto arrive = [&](Step) {
      move.luck = playground.dice().text();
      visit(move);
    };
    if (accepted(guarded([&] { playground.for_each_outcome(choice.move, arrive); }))) continue;
    playground.go_back_to(length);
    is_whole = false;
  }
  return is_whole && playground.blind_spot().empty();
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
    for_each_next_state(playground, [&](const Move&) {
      const bool is_new = known_.try_emplace(key(playground), Known{{false}}).second;
      if (is_new && waiting.size() < most) waiting.push_back(playground.route());
    });
  }
}

void Verdicts::spread_win(std::uint64_t state, Moves win) {
  if (!known_.try_emplace(state, Known{{true, std::move(win)}}).second) return;
  std::vector<std::uint64_t> won{state};
  for (std::size_t next = 0; next < won.size(); ++next) {
    const auto ways = ways_.extract(won[next]);
    if (ways.empty()) continue;
    for (const auto& [from, move] : ways.mapped()) {
      if (known_.contains(from)) continue;
      Moves longer = known_.at(ways.key()).prospect.win;
      longer.insert(longer.begin(), move);
      known_.emplace(from, Known{{true, std::move(longer)}});
      won.push_back(from);
    }
  }
}

bool Verdicts::is_enclosed(std::uint64_t state) {
  std::unordered_set<std::uint64_t> reached{state};
  for (std::vector<std::uint64_t> waiting{state}; !waiting.empty();) {
    const std::uint64_t next = waiting.back();
    waiting.pop_back();
    if (const auto known = known_.find(next); known != known_.end()) {
      if (known->second.prospect.winnable == true) return false;
      continue;
    }
    const auto onward = onward_.find(next);
    if (onward == onward_.end()) return false;
    for (const std::uint64_t each : onward->second) {
      if (reached.insert(each).second) waiting.push_back(each);
    }
  }
  for (const std::uint64_t each : reached) known_.try_emplace(each, Known{{false}, true});
  return true;
}

Prospect Verdicts::recall(const WorldModel& world) {
  Playground playground(world, edition_.options());
  const std::uint64_t here = key(playground);
  if (const auto known = known_.find(here); known != known_.end()) {
    Prospect prospect = known->second.prospect;
    if (prospect.winnable == false && !known->second.has_spread) spread_loss(playground, 1);
    return prospect;
  }
  if (playground.is_won()) return {};
  if (!expanded_.insert(here).second) return is_enclosed(here) ? Prospect{false} : Prospect();
  Prospect best;
  std::vector<std::uint64_t> onward_states;
  const bool is_whole = for_each_next_state(playground, [&](const Move& move) {
    const std::uint64_t there = onward_states.emplace_back(key(playground));
    if (playground.is_won()) spread_win(there, {});
    const auto next = known_.find(there);
    if (next == known_.end()) return ways_[there].push_back({here, move});
    const Prospect& onward = next->second.prospect;
    if (onward.winnable != true || (best.winnable && best.win.size() <= onward.win.size())) return;
    best = onward;
    best.win.insert(best.win.begin(), move);
  });
  if (is_whole) onward_.emplace(here, std::move(onward_states));
  if (best.winnable) spread_win(here, best.win);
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
    spread_win(each, {rest, proven.win.end()});
    if (rest != proven.win.end()) ++rest;
  }
}

}  // namespace diorama::explorer
