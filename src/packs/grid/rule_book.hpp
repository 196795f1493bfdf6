#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "board.hpp"
#include "diorama/grid/rules.hpp"

namespace diorama::grid {

struct StockMovement {
  std::string_view name;
  void (*lay_path)(const Board& board, const Stride& stride, std::vector<Cell>& path);
  bool wraps = false;
  bool reads_turn = false;
};
/// movement.cpp
[[nodiscard]] std::span<const StockMovement> stock_movements() noexcept;

struct StockObjective {
  std::string_view name;
  bool (*holds)(const Board& board, Entity agent);
};
/// objectives.cpp
[[nodiscard]] std::span<const StockObjective> stock_objectives() noexcept;

struct Variant {
  std::string appearance;
  std::string name;
  std::vector<std::string> traits;
};

/// What a host has added. A world's is immutable, since forks share it.
struct HostRules {
  std::map<std::string, MovementRule, std::less<>> movements;
  std::map<std::string, Objective, std::less<>> objectives;
  std::vector<GroupRule> groups;
  std::vector<Variant> variants;
};
/// Null if it has added nothing.
[[nodiscard]] std::shared_ptr<const HostRules> host_rules(const WorldModel& world) noexcept;

/// The movement rule and the objective that a level names.
class LevelRules {
 public:
  /// Throws if either is not registered.
  explicit LevelRules(const Board& board);

  /// Replaces `path`.
  void lay_path(const Stride& stride, std::vector<Cell>& path) const;
  [[nodiscard]] bool wraps() const noexcept {
    return movement_ != nullptr ? movement_->wraps : host_movement_->wraps;
  }
  [[nodiscard]] bool objective_holds(Entity agent) const;

  [[nodiscard]] bool may_read_score() const noexcept { return host_ != nullptr; }
  [[nodiscard]] bool may_read_turn() const noexcept {
    return host_ != nullptr || movement_->reads_turn;
  }

 private:
  const Board& board_;
  const StockMovement* movement_ = nullptr;
  const StockObjective* objective_ = nullptr;
  /// Null unless the level names one of the host's.
  std::shared_ptr<const HostRules> host_;
  const MovementRule* host_movement_ = nullptr;
  const Objective* host_objective_ = nullptr;
};

}  // namespace diorama::grid
