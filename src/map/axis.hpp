#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

namespace diorama::mapping {

/// The columns, or the rows, of some rooms, under rules such as "b is at least one past a".
/// Its effort is bounded: once that is spent, it refuses any rule that would move a room.
class Axis {
 public:
  /// Adds a room, whose number is that of the rooms before it.
  void add(int at);
  [[nodiscard]] int operator[](std::size_t room) const { return at_[room]; }

  /// Keeps `high` at least `gap` past `low`, by pushing rooms on. False if the other rules forbid
  /// it, and then `revert` must follow. `tighten` keeps the rooms of an `elastic` rule close.
  [[nodiscard]] bool require(std::size_t low, std::size_t high, int gap, bool elastic = false);
  /// How many pushes there have been since `keep` or `revert`.
  [[nodiscard]] std::size_t pushes() const { return pushed_.size(); }
  void keep();
  /// Takes back the rules and the pushes since `keep`.
  void revert();

  /// Takes up slack, for as long as that shortens the elastic rules in sum.
  void tighten();

 private:
  struct Rule {
    std::size_t low;
    std::size_t high;
    int gap;
    bool elastic;
  };

  [[nodiscard]] int slack(const Rule& rule) const {
    return at_[rule.high] - at_[rule.low] - rule.gap;
  }
  bool slide(std::size_t room, int step);

  std::vector<int> at_;
  std::vector<Rule> rules_;
  std::vector<std::vector<std::size_t>> rules_of_;
  std::size_t kept_rules_ = 0;
  /// Rooms, and where they were.
  std::vector<std::pair<std::size_t, int>> pushed_;
  /// For each room, the latest slide that it was part of.
  std::vector<std::size_t> slid_in_;
  std::size_t slides_ = 0;
  std::int64_t effort_left_ = 1'000'000;
};

}  // namespace diorama::mapping
