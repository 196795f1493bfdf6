#include <algorithm>

#include "diorama/fiction/map.hpp"
#include "diorama/fiction/traits.hpp"
#include "diorama/grid.hpp"
#include "fail.hpp"
#include "fiction/stated_rules.hpp"
#include "game.hpp"

namespace diorama::explorer {
namespace {

bool is_in_story(const WorldModel& world, Entity agent) {
  return world.has<Actor>(agent) && room_of(world, agent);
}

bool may_read_level(const WorldModel& world, const fiction::Goal& goal) {
  const std::optional<Goal> simple = simple_goal(world, goal);
  return !simple || std::ranges::any_of(*simple, [&](const Condition& each) {
    return world.has<grid::Grid>(each.entity);
  });
}

/// An agent's steps, on whichever board `level` says that it plays.
class SteppingGame : public Game {
 public:
  void list(const WorldModel& world, std::vector<Choice>& choices) override {
    const Entity board = level(world);
    if (!board || grid::outcome(world, board) != grid::Outcome::playing) return;
    for (MoveId move = 0; move < kSteps; ++move) choices.push_back({move});
  }

  void play(WorldModel& world, MoveId move, const Luck& /*luck*/) override {
    must(grid::step(world, agent_, grid::kActions[move]));
  }

  // The grid refuses nothing itself: a step into a wall only leaves the agent where it was.
  Turn play_text(WorldModel& world, std::string_view text, const Luck& /*luck*/) override {
    const grid::Action action = must(grid::parse_action(text));
    if (grid::outcome(world, level(world)) != grid::Outcome::playing)
      return {.verdict = Verdict(reasons::ended, agent_)};
    const auto cell = [&] { return world.get(agent_, grid::Position::trait).value_or(Value()); };
    const Value before = cell();
    must(grid::step(world, agent_, action));
    const bool is_blocked = action <= grid::Action::right && cell() == before;
    return {.failed = std::string(is_blocked ? reasons::blocked : "")};
  }

  [[nodiscard]] Move describe(const WorldModel& /*world*/, MoveId move) const override {
    const std::string word(to_string(grid::kActions[move]));
    return {word, word};
  }

  // The level's own key leaves out the turn and the score, which a goal or a rule might read.
  [[nodiscard]] std::uint64_t key(WorldModel& world) const override {
    const Entity board = level(world);
    return reads_level_ || !board ? Game::key(world) : must(grid::state_key(world, board));
  }

 protected:
  static constexpr MoveId kSteps = grid::kActions.size();

  SteppingGame(const WorldModel& world, const Gameplay& gameplay, Entity agent, bool under_rules)
      : Game(world, gameplay),
        agent_(agent),
        reads_level_(under_rules || gameplay.won || may_read_level(world, goal())) {}

  [[nodiscard]] Entity agent() const noexcept { return agent_; }
  [[nodiscard]] virtual Entity level(const WorldModel& world) const = 0;

 private:
  Entity agent_;
  bool reads_level_;
};

/// One level by itself. Without a goal, its objective wins it.
class LevelGame final : public SteppingGame {
 public:
  LevelGame(const WorldModel& world, const Gameplay& gameplay, Entity mover)
      : SteppingGame(world, gameplay, mover, false), level_(world.location(mover)) {}

  [[nodiscard]] bool has_goal() const override { return true; }

  [[nodiscard]] bool won(const WorldModel& world) const override {
    return Game::has_goal() ? Game::won(world) : grid::outcome(world, level_) == grid::Outcome::won;
  }

  [[nodiscard]] std::vector<std::string> left_out(const WorldModel& world) const override {
    if (!is_in_story(world, agent())) return {};
    return {"The story's moves: without a goal, only this level is played."};
  }

 private:
  [[nodiscard]] Entity level(const WorldModel& /*world*/) const override { return level_; }

  Entity level_;
};

/// A story whose rooms may be boards. Its own moves are numbered after the steps.
class StoryWithBoards final : public SteppingGame {
 public:
  StoryWithBoards(const WorldModel& world, const Gameplay& gameplay, Entity mover)
      : SteppingGame(world, gameplay, mover, fiction::additions_to(world).change_play),
        story_(fiction_game(world, gameplay, mover)) {}

  void list(const WorldModel& world, std::vector<Choice>& choices) override {
    const std::size_t first = choices.size();
    story_->list(world, choices);
    for (Choice& choice : std::span(choices).subspan(first)) choice.move += kSteps;
    SteppingGame::list(world, choices);
  }

  Turn begin(WorldModel& world, const Luck& luck) override { return story_->begin(world, luck); }

  void play(WorldModel& world, MoveId move, const Luck& luck) override {
    if (move >= kSteps) return story_->play(world, move - kSteps, luck);
    SteppingGame::play(world, move, luck);
  }

  // Off a board, `wait` is the story's.
  Turn play_text(WorldModel& world, std::string_view text, const Luck& luck) override {
    const bool is_step = text.find('(') == std::string_view::npos && text != kStartMove &&
                         text != kPassMove && (text != kWaitMove || level(world));
    return is_step ? SteppingGame::play_text(world, text, luck)
                   : story_->play_text(world, text, luck);
  }

  [[nodiscard]] bool runs_code(const WorldModel& world) const override {
    return story_->runs_code(world);
  }

  [[nodiscard]] Move describe(const WorldModel& world, MoveId move) const override {
    if (move < kSteps) return SteppingGame::describe(world, move);
    Move described = story_->describe(world, move - kSteps);
    if (described.text == kWaitMove) described.text = kPassMove;
    return described;
  }

  [[nodiscard]] std::vector<std::string> left_out(const WorldModel& world) const override {
    std::vector<std::string> notes = story_->left_out(world);
    notes.emplace_back(
        "Steps on a board that the mover walks into, unless a rule places it there.");
    return notes;
  }

 private:
  [[nodiscard]] Entity level(const WorldModel& world) const override {
    return grid::level_of(world, agent());
  }

  std::unique_ptr<Game> story_;
};

}  // namespace

std::unique_ptr<Game> grid_game(const WorldModel& world, const Gameplay& gameplay) {
  Entity agent = gameplay.actor ? gameplay.actor : world.player();
  if (!agent && world.registry().find_trait(grid::Agent::trait)) {
    const std::vector<Entity> agents = must(world.query({.with = {grid::Agent::trait}}));
    if (agents.size() > 1) {
      fail(ErrorCode::ambiguous, "there are {} agents: say which one moves", agents.size());
    }
    if (!agents.empty()) agent = agents.front();
  }
  if (!world.has<grid::Agent>(agent)) return nullptr;
  if (is_in_story(world, agent) &&
      (gameplay.won || declares_a_win(world) || !grid::level_of(world, agent))) {
    return std::make_unique<StoryWithBoards>(world, gameplay, agent);
  }
  return std::make_unique<LevelGame>(world, gameplay, agent);
}

}  // namespace diorama::explorer
