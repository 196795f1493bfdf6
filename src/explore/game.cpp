#include "game.hpp"

#include <algorithm>
#include <unordered_map>

#include "accepted.hpp"
#include "diorama/loader.hpp"
#include "fail.hpp"
#include "fiction/stated_rules.hpp"
#include "systems/searching.hpp"

namespace diorama::explorer {
namespace {

class HostGame final : public Game {
 public:
  using Game::Game;

  void list(const WorldModel& world, std::vector<Choice>& choices) override {
    for (const std::string& move : must(gameplay().moves(world))) {
      const auto [known, is_new] = ids_.try_emplace(move, static_cast<MoveId>(moves_.size()));
      if (is_new) moves_.push_back(move);
      choices.push_back({known->second});
    }
  }

  void play(WorldModel& world, MoveId move, const Luck& /*luck*/) override {
    must(gameplay().play(world, moves_[move]));
  }

  // A host need not list a move that leads nowhere, such as looking about.
  Turn play_text(WorldModel& world, std::string_view text, const Luck& /*luck*/) override {
    const Result<> played = world.transact([&] { return gameplay().play(world, text); });
    if (accepted(played)) return {};
    if (std::ranges::count(must(gameplay().moves(world)), text) > 0) must(played);
    return {.verdict = Verdict("not_a_move")};
  }

  [[nodiscard]] bool runs_code(const WorldModel& /*world*/) const override { return true; }

  [[nodiscard]] Move describe(const WorldModel& /*world*/, MoveId move) const override {
    return {moves_[move], moves_[move]};
  }

 private:
  std::vector<std::string> moves_;
  std::unordered_map<std::string, MoveId> ids_;
};

}  // namespace

Game::Game(const WorldModel& world, const Gameplay& gameplay)
    : gameplay_(gameplay),
      goal_(fiction::goal_of(world)),
      has_goal_(gameplay.won || declares_a_win(world)) {}

std::uint64_t Game::key(WorldModel& world) const { return ticking::timeless_hash(world); }

bool Game::try_to_play(WorldModel& world, MoveId move, const Luck& luck) {
  std::vector<Choice> choices;
  list(world, choices);
  if (std::ranges::count(choices, move, &Choice::move) == 0) return false;
  play(world, move, luck);
  return true;
}

bool Game::won(const WorldModel& world) const {
  return gameplay_.won ? must(gameplay_.won(world)) : goal_->is_met(world);
}

void Game::require_goal() const {
  if (has_goal()) return;
  fail(
      ErrorCode::invalid_value,
      R"(the story has no goal: give its source one, such as "goal": [{{"entity": "idol", "in": "you"}}])");
}

std::unique_ptr<Game> make_game(const WorldModel& world, const Gameplay& gameplay) {
  if (static_cast<bool>(gameplay.moves) != static_cast<bool>(gameplay.play)) {
    fail(ErrorCode::bad_request, "a host's own moves need both callbacks: to list and to play");
  }
  if (gameplay.actor) must(world.check(gameplay.actor));
  if (gameplay.moves) return std::make_unique<HostGame>(world, gameplay);
  std::unique_ptr<Game> level = grid_game(world, gameplay);
  return level ? std::move(level) : fiction_game(world, gameplay, gameplay.actor);
}

WorldModel fork_for_play(const WorldModel& world, const Gameplay& gameplay) {
  WorldModel fork = must(world.fork());
  // Rules and the goal go on meaning the things that they mean now, even if play removes one.
  if (!Loader::is_opened(fork)) must(Loader(fork).mark_opened());
  if (gameplay.won && world.story().declarations.find("goal") != nullptr) {
    Story story = world.story();
    story.declarations = story.declarations.without("goal");
    must(fork.set_story(std::move(story)));
  }
  return fork;
}

bool declares_a_win(const WorldModel& world) {
  bool found = !fiction::goal_of(world)->conditions.empty() || has_ended(world);
  for (const language::Rule* rule : fiction::stated_rules(world.registry())) {
    for_each_effect(*rule, [&](const language::Node& node) {
      found |= node.op == language::Op::end && node.parts.front().value.as_int() == 1;
    });
  }
  return found;
}

bool lacks_host_rules(const WorldModel& world, const Gameplay& gameplay) {
  return fiction::needs_host_rules(world) && !gameplay.moves && !has_host_rules(world);
}

}  // namespace diorama::explorer
