#include <unordered_map>

#include "stages.hpp"

// A link is straight if it can be, and otherwise follows the streets between the boxes. Streets are
// counted in half cells: a box is at even coordinates, and a street at an odd one.

namespace diorama::mapping {
namespace {

class Router {
 public:
  explicit Router(const MapLayout& layout) : rooms_(layout.rooms), ends_at_(rooms_.size()) {
    for (const MapRoom& room : rooms_) boxes_.insert(cell_of(room));
    for (const MapLink& link : layout.links) {
      reserve(link.from);
      if (link.to) reserve(*link.to);
    }
  }

  std::vector<MapPoint> path(const MapLink& link) {
    const Cell from = cell_of(rooms_[link.from.room]);
    if (!link.to) {
      constexpr double kStub = 0.12;
      const Cell side = side_of(link.from, {1, -1});
      const MapPoint start = port(from, side);
      return {start, {start.x + side.x * kStub, start.y + side.y * kStub}};
    }
    const Cell to = cell_of(rooms_[link.to->room]);
    const Cell from_side = side_of(link.from, to - from);
    const Cell to_side = side_of(*link.to, from == to ? from_side : from - to);
    std::vector<MapPoint> points{port(from, from_side)};
    if (!can_be_straight(from, from_side, to, to_side)) {
      follow_streets(from + from + from_side, to + to + to_side, points);
    }
    points.push_back(port(to, to_side));
    return points;
  }

 private:
  void reserve(const MapEnd& end) {
    for (std::size_t i = 0; i < kSides.size(); ++i) {
      if (kSides[i] == compass_step(end.direction)) ++ends_at_[end.room][i];
    }
  }

  // A compass exit has its own side. Any other end takes the least used that faces `way` best.
  Cell side_of(const MapEnd& end, Cell way) {
    if (const Cell side = compass_step(end.direction); side != Cell{}) return side;
    auto& ends = ends_at_[end.room];
    const auto rank = [&](std::size_t i) {
      return std::pair(ends[i], -dot(kSides[i], heading(way)) / length(kSides[i]));
    };
    std::size_t best = 0;
    for (std::size_t i = 1; i < kSides.size(); ++i) {
      if (rank(i) < rank(best)) best = i;
    }
    ++ends[best];
    return kSides[best];
  }

  // Whether a line from this side of a box, to something that lies `way`, leads away from the box.
  static bool faces(Cell side, Cell way) { return side.x * way.x > 0 || side.y * way.y > 0; }

  [[nodiscard]] bool can_be_straight(Cell from, Cell from_side, Cell to, Cell to_side) const {
    const Cell way = to - from;
    const bool true_to_compass = from_side == heading(way) && to_side == -from_side;
    const bool neighbourly = steps(way) == 1 && faces(from_side, way) && faces(to_side, -way);
    if (!true_to_compass && !neighbourly) return false;
    return std::ranges::none_of(cells_crossed(from, from_side, to, to_side),
                                [&](Cell cell) { return boxes_.contains(cell); });
  }

  static bool is_street(int coordinate) { return coordinate % 2 != 0; }

  // The crossing next to a place in a street, on the way to `goal`.
  static Cell crossing(Cell place, Cell goal) {
    if (!is_street(place.x)) place.x += goal.x < place.x ? -1 : 1;
    if (!is_street(place.y)) place.y += goal.y < place.y ? -1 : 1;
    return place;
  }

  void follow_streets(Cell start, Cell end, std::vector<MapPoint>& points) {
    std::vector<Cell> turns{start};
    const bool one_street =
        (start.x == end.x && is_street(end.x)) || (start.y == end.y && is_street(end.y));
    if (!one_street) {
      const Cell first = crossing(start, end);
      const Cell last = crossing(end, first);
      turns.insert(turns.end(), {first, {last.x, first.y}, last});
    }
    turns.push_back(end);
    turns.erase(std::unique(turns.begin(), turns.end()), turns.end());
    const double lane = take_lane(turns);
    for (const Cell turn : turns) {
      points.push_back({turn.x / 2.0 + (is_street(turn.x) ? lane : 0),
                        turn.y / 2.0 + (is_street(turn.y) ? lane : 0)});
    }
  }

  // How far from the middle of its streets a link runs, so as not to lie on another.
  double take_lane(const std::vector<Cell>& turns) {
    std::vector<Traffic*> passed{&traffic_[turns.front()]};
    for (std::size_t i = 1; i < turns.size(); ++i) {
      for (Cell place = turns[i - 1]; place != turns[i];) {
        place = place + heading(turns[i] - place);
        passed.push_back(&traffic_[place]);
      }
    }
    Traffic sums{};
    for (const Traffic* traffic : passed) {
      for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += (*traffic)[i];
    }
    const auto lane = static_cast<std::size_t>(std::ranges::min_element(sums) - sums.begin());
    for (Traffic* traffic : passed) ++(*traffic)[lane];
    return kLanes[lane];
  }

  static constexpr std::array kLanes{0.02, -0.02, 0.06, -0.06, 0.1, -0.1};
  using Traffic = std::array<std::uint32_t, kLanes.size()>;

  const std::vector<MapRoom>& rooms_;
  CellSet boxes_;
  /// For each room, how many links end at each of its sides.
  std::vector<std::array<int, kSides.size()>> ends_at_;
  std::unordered_map<Cell, Traffic, CellHash> traffic_;
};

}  // namespace

void route_links(MapLayout& layout) {
  Router router(layout);
  for (MapLink& link : layout.links) link.path = router.path(link);
}

}  // namespace diorama::mapping
