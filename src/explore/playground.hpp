#pragma once

#include <map>
#include <memory>
#include <span>
#include <vector>

#include "core/variable_watch.hpp"
#include "dice.hpp"
#include "diorama/systems.hpp"
#include "game.hpp"

namespace diorama::explorer {

/// A move, and how its chances fall.
struct Step {
  MoveId move = 0;
  FateId fate = 0;

  friend bool operator==(const Step&, const Step&) = default;
};

using Route = std::vector<Step>;

/// One fork that stands for every state in turn. It has a transaction open for each step from the
/// start, so going to another state costs the steps that the two do not share.
class Playground {
 public:
  /// It borrows `options`.
  Playground(const WorldModel& world, const ExploreOptions& options);

  [[nodiscard]] WorldModel& world() noexcept { return world_; }
  [[nodiscard]] Game& game() noexcept { return *game_; }
  [[nodiscard]] bool is_won() const { return game_->won(world_); }
  /// Zero while the story goes on, and else a number for the name of its ending.
  [[nodiscard]] std::uint16_t ending();
  [[nodiscard]] Dice& dice() noexcept { return dice_; }

  /// The steps from the start to the present state.
  [[nodiscard]] const Route& route() const noexcept { return route_; }
  void play(Step step);
  /// For a step that may not be possible here. If it is not, nothing changes.
  bool try_to_play(Step step);
  /// Adds a step that stands for whatever the caller now writes, which no move need be able to do.
  void begin_edit();
  /// Goes back until the route is no longer than that.
  void go_back_to(std::size_t length);
  void go_to(std::span<const Step> route);

  /// Calls `visit(step)` in each state that a move can lead to, and comes back.
  template <class Visit>
  void for_each_outcome(MoveId move, const Visit& visit) {
    constexpr std::size_t kMostOutcomes = 4096;
    std::vector<FateId> fates;
    for (std::size_t next = 0; next <= fates.size(); ++next) {
      if (next == kMostOutcomes) return dice_.note_sampling();
      const Step step{move, next == 0 ? 0 : fates[next - 1]};
      play(step);
      dice_.add_alternatives(fates);
      visit(step);
      go_back_to(route_.size() - 1);
    }
  }

  /// Equal for states that have the same future.
  [[nodiscard]] std::uint64_t key();
  /// Whether code has been seen to read the tick count since this was last asked. From then on it
  /// is part of the key, and earlier keys mean nothing.
  [[nodiscard]] bool has_begun_to_read_ticks() noexcept;
  /// Why the search may have missed some outcome of a move, or nothing.
  [[nodiscard]] std::string_view blind_spot() const noexcept;

  /// It ends in the route's last state.
  [[nodiscard]] std::vector<Move> describe(const Route& route);

 private:
  void open(Step step);
  void note_reads(const language::Node& root);
  void begin_unless_by_chance();

  WorldModel world_;
  const ExploreOptions& options_;
  std::unique_ptr<Game> game_;
  Dice dice_;
  Route route_;
  std::uint64_t generator_;

  /// What the key holds besides the game's own.
  std::vector<Field> unhashed_;
  bool has_order_;
  bool has_creation_order_ = has_order_;
  bool has_ticks_ = false;
  VariableWatch tick_watch_{kTicksVariable};
  bool keeps_any_topic_ = false;
  std::map<std::string, std::uint16_t> endings_;
};

}  // namespace diorama::explorer
