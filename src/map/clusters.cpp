#include <deque>
#include <limits>
#include <optional>
#include <unordered_map>

#include "axis.hpp"
#include "stages.hpp"

// A passage is a rule on the columns and one on the rows: "east" is the same row and a later
// column. Rules are taken on, straight passages first, unless they contradict those before them.

namespace diorama::mapping {
namespace {

// One-way exits make no rules: they are so often chutes and tricks that they would tear a map
// apart.
bool makes_rule(const MapLink& link) {
  return !link.to->direction.empty() && bearing(link) != Cell{};
}

bool is_bent(const MapLink& link) {
  return compass_step(link.from.direction) != -compass_step(link.to->direction);
}

class ClusterBuilder {
 public:
  explicit ClusterBuilder(const LinksByRoom& links) : links_(links) {}

  Cluster build(std::size_t first) && {
    admit(first, {});
    while (const MapLink* link = next_link()) follow(*link);
    constexpr int kMostRounds = 60;
    for (int round = 0; round < kMostRounds; ++round) {
      for (Axis& axis : axes_) axis.tighten();
      if (!part_crowded_rooms()) break;
    }
    return finish();
  }

 private:
  using Occupants = std::unordered_map<Cell, std::size_t, CellHash>;
  static constexpr std::size_t kColumns = 0;
  static constexpr std::size_t kRows = 1;

  [[nodiscard]] Cell at(std::size_t member) const {
    return {axes_[kColumns][member], axes_[kRows][member]};
  }

  void admit(std::size_t room, Cell cell) {
    for (const MapLink* link : links_[room]) {
      if (makes_rule(*link) && !members_.contains(other_room(*link, room))) {
        waiting_[!link->rule.empty() ? 2 : is_bent(*link) ? 1 : 0].push_back(link);
      }
    }
    members_.emplace(room, rooms_.size());
    rooms_.push_back(room);
    axes_[kColumns].add(cell.x);
    axes_[kRows].add(cell.y);
  }

  const MapLink* next_link() {
    for (auto& queue : waiting_) {
      if (queue.empty()) continue;
      const MapLink* link = queue.front();
      queue.pop_front();
      return link;
    }
    return nullptr;
  }

  void follow(const MapLink& link) {
    const Cell way = bearing(link);
    if (!members_.contains(link.to->room)) admit(link.to->room, at(members_[link.from.room]) + way);
    if (!members_.contains(link.from.room))
      admit(link.from.room, at(members_[link.to->room]) - way);
    const std::size_t from = members_[link.from.room];
    const std::size_t to = members_[link.to->room];
    if (is_bent(link) && steps(at(to) - at(from)) > 1) return;
    const bool holds =
        order(axes_[kColumns], from, to, way.x) && order(axes_[kRows], from, to, way.y);
    for (Axis& axis : axes_) holds ? axis.keep() : axis.revert();
    if (holds) honoured_.emplace_back(from, to);
  }

  static bool order(Axis& axis, std::size_t from, std::size_t to, int step) {
    if (step == 0) return axis.require(from, to, 0) && axis.require(to, from, 0);
    return step > 0 ? axis.require(from, to, 1, true) : axis.require(to, from, 1, true);
  }

  // Puts two rooms in different columns or rows, by whichever rule disturbs the fewest others.
  bool part(std::size_t a, std::size_t b, std::initializer_list<std::size_t> along) {
    struct Parting {
      Axis* axis;
      std::size_t low;
      std::size_t high;
    };
    std::optional<Parting> best;
    std::size_t fewest = std::numeric_limits<std::size_t>::max();
    for (const std::size_t index : along) {
      Axis& axis = axes_[index];
      for (const Parting way : {Parting{&axis, a, b}, Parting{&axis, b, a}}) {
        if (axis.require(way.low, way.high, 1) && axis.pushes() < fewest) {
          fewest = axis.pushes();
          best = way;
        }
        axis.revert();
      }
    }
    if (!best) return false;
    const bool parted = best->axis->require(best->low, best->high, 1);
    parted ? best->axis->keep() : best->axis->revert();
    return parted;
  }

  // Parts rooms that share a cell or, if none do, rooms that stand on a link. False if none moved.
  bool part_crowded_rooms() {
    Occupants occupants;
    bool moved = false;
    for (std::size_t member = 0; member < rooms_.size(); ++member) {
      const std::size_t first = occupants.emplace(at(member), member).first->second;
      if (first != member && at(first) == at(member))
        moved |= part(first, member, {kColumns, kRows});
    }
    if (moved) return true;
    for (const auto& [from, to] : honoured_) moved |= clear_link(from, to, occupants);
    return moved;
  }

  bool clear_link(std::size_t from, std::size_t to, const Occupants& occupants) {
    const Cell step = heading(at(to) - at(from));
    if (step.x != 0 && step.y != 0) return false;
    for (Cell cell = at(from) + step; cell != at(to); cell = cell + step) {
      const auto found = occupants.find(cell);
      if (found == occupants.end() || at(found->second) != cell) continue;
      if (part(from, found->second, {step.x == 0 ? kColumns : kRows})) return true;
    }
    return false;
  }

  // A room that no rule could part from another takes the nearest free cell.
  Cluster finish() {
    Cluster cluster{.rooms = rooms_, .cells = {}, .passages = {}};
    CellSet taken;
    std::vector<std::size_t> crowded;
    for (std::size_t member = 0; member < rooms_.size(); ++member) {
      cluster.cells.push_back(at(member));
      if (!taken.insert(at(member)).second) crowded.push_back(member);
    }
    for (const std::size_t member : crowded) {
      cluster.cells[member] = nearest_cell(
          at(member), [&](Cell cell) { return !taken.contains(cell); },
          [&](Cell cell) { return dot(cell - at(member), cell - at(member)); });
      taken.insert(cluster.cells[member]);
    }
    close_gaps(cluster.cells);
    for (const auto& [from, to] : honoured_) {
      const Cell side = heading(cluster.cells[to] - cluster.cells[from]);
      for (const Cell cell : cells_crossed(cluster.cells[from], side, cluster.cells[to], -side)) {
        cluster.passages.push_back(cell);
      }
    }
    return cluster;
  }

  const LinksByRoom& links_;
  /// By member.
  std::vector<std::size_t> rooms_;
  /// By room.
  std::unordered_map<std::size_t, std::size_t> members_;
  std::array<Axis, 2> axes_;
  /// Straight passages, bent ones, and those that only a story's rules make.
  std::array<std::deque<const MapLink*>, 3> waiting_;
  std::vector<std::pair<std::size_t, std::size_t>> honoured_;
};

}  // namespace

std::vector<Cluster> form_clusters(const LinksByRoom& links) {
  std::vector<Cluster> clusters;
  std::vector<bool> clustered(links.size());
  for (std::size_t room = 0; room < links.size(); ++room) {
    if (clustered[room]) continue;
    clusters.push_back(ClusterBuilder(links).build(room));
    for (const std::size_t member : clusters.back().rooms) clustered[member] = true;
  }
  return clusters;
}

}  // namespace diorama::mapping
