#include <algorithm>

#include "stages.hpp"

// Clusters that stairs, one-way exits and the like join make an island, and islands are packed in
// rows.

namespace diorama::mapping {
namespace {

struct Island {
  std::vector<std::size_t> rooms;
  std::vector<Cell> cells;
  Cell size;
};

LinksByRoom links_by_room(const MapLayout& layout) {
  LinksByRoom links(layout.rooms.size());
  for (const MapLink& link : layout.links) {
    if (!link.to || link.to->room == link.from.room) continue;
    links[link.from.room].push_back(&link);
    links[link.to->room].push_back(&link);
  }
  return links;
}

// How far a link's ends are from where a reader would look for them: near, by the compass, and
// upstairs above.
double strain(const MapLink& link, Cell from, Cell to) {
  constexpr double kUpsideDown = 0.6;
  const auto climb = [](const MapEnd& end) {
    return (end.direction == "up" ? 1 : 0) - (end.direction == "down" ? 1 : 0);
  };
  const int rise = sign(climb(link.from) - climb(*link.to));
  const Cell way = to - from - bearing(link);
  return length(way) + (rise != 0 ? kUpsideDown * (1 + rise * sign(way.y)) : 0);
}

class IslandBuilder {
 public:
  explicit IslandBuilder(const MapLayout& layout)
      : links_(links_by_room(layout)),
        clusters_(form_clusters(links_)),
        homes_(layout.rooms.size()) {
    for (const Cluster& cluster : clusters_) {
      for (std::size_t i = 0; i < cluster.rooms.size(); ++i) {
        homes_[cluster.rooms[i]] = {&cluster, cluster.cells[i], false};
      }
    }
  }

  std::vector<Island> build() && {
    std::vector<Island> islands;
    for (const Cluster& cluster : clusters_) {
      if (!homes_[cluster.rooms.front()].settled) islands.push_back(grow(cluster));
    }
    return islands;
  }

 private:
  struct Home {
    const Cluster* cluster = nullptr;
    /// In its cluster, and in its island once it is settled.
    Cell cell;
    bool settled = false;
  };

  Island grow(const Cluster& first) {
    Island island;
    taken_ = {};
    settle(first, {}, island);
    for (std::size_t next = 0; next < island.rooms.size(); ++next) {
      const std::size_t room = island.rooms[next];
      for (const MapLink* link : links_[room]) {
        const Home& other = homes_[other_room(*link, room)];
        if (!other.settled) settle(*other.cluster, shift_beside(homes_[room].cell, other), island);
      }
    }
    island.size = close_gaps(island.cells);
    return island;
  }

  [[nodiscard]] Cell shift_beside(Cell anchor, const Home& entry) const {
    const auto fits = [&](Cell shift) {
      const auto is_taken = [&](Cell cell) { return taken_.contains(cell + shift); };
      return std::ranges::none_of(entry.cluster->cells, is_taken) &&
             std::ranges::none_of(entry.cluster->passages, is_taken);
    };
    return nearest_cell(anchor - entry.cell, fits,
                        [&](Cell shift) { return strain_at(*entry.cluster, shift); });
  }

  [[nodiscard]] double strain_at(const Cluster& cluster, Cell shift) const {
    double sum = 0;
    for (const std::size_t room : cluster.rooms) {
      const Cell here = homes_[room].cell + shift;
      for (const MapLink* link : links_[room]) {
        const Home& other = homes_[other_room(*link, room)];
        if (!other.settled) continue;
        sum += link->from.room == room ? strain(*link, here, other.cell)
                                       : strain(*link, other.cell, here);
      }
    }
    return sum;
  }

  void settle(const Cluster& cluster, Cell shift, Island& island) {
    for (const std::size_t room : cluster.rooms) {
      Home& home = homes_[room];
      home.cell = home.cell + shift;
      home.settled = true;
      taken_.insert(home.cell);
      island.rooms.push_back(room);
      island.cells.push_back(home.cell);
    }
    for (const Cell cell : cluster.passages) taken_.insert(cell + shift);
  }

  LinksByRoom links_;
  std::vector<Cluster> clusters_;
  std::vector<Home> homes_;
  CellSet taken_;
};

}  // namespace

void place_rooms(MapLayout& layout) {
  std::vector<Island> islands = IslandBuilder(layout).build();
  std::ranges::stable_sort(islands,
                           [](const Island& a, const Island& b) { return a.size.y > b.size.y; });
  double area = 0;
  int width = 0;
  for (const Island& island : islands) {
    area += static_cast<double>(island.size.x) * island.size.y;
    width = std::max(width, island.size.x);
  }
  width = std::max(width, static_cast<int>(std::ceil(std::sqrt(area))));
  Cell corner;
  for (const Island& island : islands) {
    if (corner.x + island.size.x > width) corner = {0, layout.rows};
    for (std::size_t i = 0; i < island.rooms.size(); ++i) {
      MapRoom& room = layout.rooms[island.rooms[i]];
      room.column = corner.x + island.cells[i].x;
      room.row = corner.y + island.cells[i].y;
    }
    corner.x += island.size.x;
    layout.columns = std::max(layout.columns, corner.x);
    layout.rows = std::max(layout.rows, corner.y + island.size.y);
  }
}

}  // namespace diorama::mapping
