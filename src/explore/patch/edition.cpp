#include "edition.hpp"

#include <algorithm>

#include "accepted.hpp"
#include "dice.hpp"
#include "walkthrough_player.hpp"

namespace diorama::explorer {

Edition::Edition(const WorldModel& world, ExploreOptions options)
    : options_(std::move(options)),
      start_(fork_for_play(world, options_.gameplay)),
      game_(make_game(start_, options_.gameplay)),
      clock_(clock_use(start_, *game_)) {
  game_->require_goal();
}

bool Edition::is_over(const WorldModel& world) const {
  return has_ended(world) || game_->won(world);
}

Moves Edition::moves_in(const WorldModel& world) {
  std::vector<Choice> choices;
  game_->list(world, choices);
  Moves moves;
  moves.reserve(choices.size());
  for (const Choice& choice : choices) moves.push_back(game_->describe(world, choice.move));
  return moves;
}

std::string Edition::words_for(const WorldModel& world, const std::string& text) {
  const Moves possible = moves_in(world);
  const auto listed = std::ranges::find(possible, text, &Move::text);
  return listed != possible.end() ? listed->words : text;
}

Moves Edition::with_each_luck(const WorldModel& world, const Move& move) {
  constexpr std::size_t kMostOutcomes = 16;
  WorldModel trial = must(world.fork());
  Dice dice(trial);
  Moves ways;
  std::vector<FateId> fates{0};
  for (std::size_t next = 0; next < std::min(fates.size(), kMostOutcomes); ++next) {
    must(trial.begin());
    dice.load(fates[next]);
    if (accepted(guarded([&] { return game_->play_text(trial, move.text, dice.luck()); })))
      ways.emplace_back(move).luck = dice.text();
    dice.add_alternatives(fates);
    must(trial.rollback());
  }
  return ways;
}

bool Edition::play(WorldModel& world, const Move& move) {
  must(world.begin());
  const Result<Turn> turn = guarded([&] { return try_move(world, *game_, move); });
  const bool is_played = accepted(turn) && turn->verdict.allowed();
  must(is_played ? world.commit() : world.rollback());
  return is_played;
}

// A few of its moves may be refused, since the player has made them already.
std::optional<Moves> Edition::follow(const WorldModel& from, Moves played,
                                     std::span<const Move> win) {
  constexpr std::size_t kMostRefusals = 2;
  WorldModel world = must(from.fork());
  if (!played.empty() && !play(world, played.front())) return std::nullopt;
  std::size_t refusals = 0;
  for (auto move = win.begin(); move != win.end() && !is_over(world); ++move) {
    if (play(world, *move)) {
      played.push_back(*move);
    } else if (++refusals > kMostRefusals) {
      return std::nullopt;
    }
  }
  return game_->won(world) ? std::optional(std::move(played)) : std::nullopt;
}

std::optional<Moves> Edition::adapt(const WorldModel& world, std::span<const Move> win) {
  if (std::optional<Moves> same = follow(world, {}, win)) return same;
  for (Move& move : moves_in(world)) {
    if (std::optional<Moves> longer = follow(world, {std::move(move)}, win)) return longer;
  }
  return std::nullopt;
}

}  // namespace diorama::explorer
