#pragma once

#include <cstddef>
#include <vector>

#include "geometry.hpp"

// The stages of a layout, in order. Each throws an `Error`, or `std::bad_alloc`.

namespace diorama::mapping {

/// The rooms and links of a world, not yet placed.
MapLayout find_links(const WorldModel& world);

/// For each room, the links that join it to another.
using LinksByRoom = std::vector<std::vector<const MapLink*>>;

inline std::size_t other_room(const MapLink& link, std::size_t room) {
  return link.from.room == room ? link.to->room : link.from.room;
}

/// Which way `to` lies from `from`. A passage that leaves east and arrives from the north goes
/// southeast. Zero if the link does not say.
inline Cell bearing(const MapLink& link) {
  return heading(compass_step(link.from.direction) - compass_step(link.to->direction));
}

/// Rooms that two-way compass exits join, laid out among themselves.
struct Cluster {
  std::vector<std::size_t> rooms;
  /// For each of the rooms, a cell of its own.
  std::vector<Cell> cells;
  /// The cells that its straight links pass through.
  std::vector<Cell> passages;
};

/// Each room is in one.
std::vector<Cluster> form_clusters(const LinksByRoom& links);
/// Gives every room its column and row, and the layout its size.
void place_rooms(MapLayout& layout);
/// Gives every link its path.
void route_links(MapLayout& layout);

}  // namespace diorama::mapping
