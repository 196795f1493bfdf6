#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "diorama/world.hpp"

// A map of a world's rooms. Each room has a cell of a grid to itself; columns grow to the east and
// rows to the south. The same world always gives the same map.

namespace diorama {

/// A room's box, in cells. Links run in the space between boxes.
inline constexpr double kMapBoxWidth = 0.7;
inline constexpr double kMapBoxHeight = 0.6;

/// In cells. The middle of a room's box is at its column and row.
struct MapPoint {
  double x = 0;
  double y = 0;
};

struct MapRoom {
  Entity entity{};
  std::int32_t column = 0;
  std::int32_t row = 0;
  Entity region{};
  bool dark = false;
  /// The player is here.
  bool start = false;
};

struct MapEnd {
  /// A position in `MapLayout::rooms`.
  std::size_t room = 0;
  /// The way out of that room. Empty at the far end of a one-way link, and where a rule moves the
  /// player with no direction.
  std::string direction{};
  bool blocked = false;
};

/// An exit, or a way that a rule makes, with the one that leads back if there is one.
struct MapLink {
  MapEnd from{};
  /// None for a blocked direction with no exit, and for an exit to no room of this world.
  std::optional<MapEnd> to{};
  /// Without `to`: the prototype or the name of what the exit leads to, if anything.
  std::string beyond{};
  Entity door{};
  bool locked = false;
  /// The line to draw, from the edge of one box to the edge of the other. It crosses no box.
  std::vector<MapPoint> path{};
  /// The name of the rule or the verb that makes it. Empty for an exit that is there now.
  std::string rule{};
};

struct MapLayout {
  std::int32_t columns = 0;
  std::int32_t rows = 0;
  /// In creation order.
  std::vector<MapRoom> rooms{};
  std::vector<MapLink> links{};
};

/// Puts each room where its compass exits say, as far as they agree with each other. Rooms that
/// other exits or rules join are put near each other. A world without rooms gives an empty layout.
[[nodiscard]] Result<MapLayout> lay_out_map(const WorldModel& world);

/// The layout as maps and lists, with names added; docs/tools.md has the members.
[[nodiscard]] Result<Value> map_to_value(const WorldModel& world);
/// The same without the entities.
[[nodiscard]] Result<std::string> map_to_json(const WorldModel& world);
/// The layout as a picture. No name can become markup in it.
[[nodiscard]] Result<std::string> map_to_svg(const WorldModel& world);

}  // namespace diorama
