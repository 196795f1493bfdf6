#pragma once

#include <algorithm>
#include <bit>
#include <span>
#include <string_view>
#include <vector>

#include "diorama/fiction/traits.hpp"
#include "diorama/world.hpp"
#include "scratch.hpp"

namespace diorama::fiction {

/// An exit's record, read in place. A stored record has all its fields, sorted by name.
class StoredExit {
 public:
  explicit StoredExit(const Value& record) noexcept : fields_(record.members()) {}

  [[nodiscard]] Entity door() const noexcept { return fields_[0].value.as_entity(); }
  [[nodiscard]] std::string_view proto() const noexcept { return fields_[1].value.as_string(); }
  /// None if it leads into another zone.
  [[nodiscard]] Entity destination(const WorldModel& world) const noexcept {
    const Entity to = fields_[2].value.as_entity();
    return to ? to : world.instance_of(proto());
  }

 private:
  std::span<const Member> fields_;
};

/// One way out of a room.
struct Passage {
  Entity from;
  std::string_view direction;
  Entity to;
  Entity door;

  [[nodiscard]] bool is_blocked(const WorldModel& world) const noexcept {
    return world.peek(from, &Room::blocked).find(direction) != nullptr;
  }
};

/// Calls `visit` with each of a room's exits, in the alphabetical order of their directions.
template <class Visit>
void for_each_passage(const WorldModel& world, Entity room, const Visit& visit) {
  for (const Member& member : world.peek(room, &Room::exits).members()) {
    const StoredExit exit(member.value);
    visit(Passage{room, member.name(), exit.destination(world), exit.door()});
  }
}

/// A breadth-first walk over rooms. It allocates nothing for a map of a few hundred.
class RoomWalk {
 public:
  RoomWalk() {
    rooms_.reserve(kRoomsOnStack);
    came_from_.reserve(kRoomsOnStack);
    table_.resize(2 * kRoomsOnStack);
  }

  void start_at(Entity room) {
    if (!has_met(room)) add(room, rooms_.size());
  }

  /// Takes each passage that `can_pass` allows, until it meets `goal` or there is nowhere to go.
  template <class CanPass>
  void go(const WorldModel& world, const CanPass& can_pass, Entity goal = {}) {
    for (; next_ < rooms_.size() && !(goal && has_met(goal)); ++next_) {
      for_each_passage(world, rooms_[next_], [&](const Passage& passage) {
        if (passage.to && !has_met(passage.to) && can_pass(passage)) add(passage.to, next_);
      });
    }
  }

  /// In the order in which they were met.
  [[nodiscard]] std::span<const Entity> rooms() const noexcept { return rooms_; }
  [[nodiscard]] bool has_met(Entity room) const noexcept {
    return static_cast<bool>(table_[place_of(room)]);
  }

  /// Appends a shortest way from a start to a room that has been met, both included.
  void trace(Entity room, std::vector<Entity>& way) const {
    auto step = static_cast<std::size_t>(std::ranges::find(rooms_, room) - rooms_.begin());
    const std::ptrdiff_t first = std::ssize(way);
    for (; came_from_[step] != step; step = came_from_[step]) way.push_back(rooms_[step]);
    way.push_back(rooms_[step]);
    std::reverse(way.begin() + first, way.end());
  }

 private:
  static constexpr std::size_t kRoomsOnStack = 256;

  void add(Entity room, std::size_t from) {
    rooms_.push_back(room);
    came_from_.push_back(from);
    table_[place_of(room)] = room;
    if (2 * rooms_.size() <= table_.size()) return;
    table_.assign(4 * table_.size(), {});
    for (const Entity met : rooms_) table_[place_of(met)] = met;
  }

  [[nodiscard]] std::size_t place_of(Entity room) const noexcept {
    constexpr std::uint64_t kGoldenRatio = 0x9e3779b97f4a7c15;
    const std::size_t mask = table_.size() - 1;
    auto at =
        static_cast<std::size_t>(room.bits * kGoldenRatio >> std::countl_zero(std::uint64_t{mask}));
    while (table_[at] && table_[at] != room) at = (at + 1) & mask;
    return at;
  }

  Scratch<kRoomsOnStack*(3 * sizeof(Entity) + sizeof(std::size_t) + 1)> scratch_;
  std::pmr::vector<Entity> rooms_{scratch_.resource()};
  /// For each of `rooms_`, the position of the one that led to it. A start has its own.
  std::pmr::vector<std::size_t> came_from_{scratch_.resource()};
  /// `rooms_` again, as an open-addressed set.
  std::pmr::vector<Entity> table_{scratch_.resource()};
  std::size_t next_ = 0;
};

}  // namespace diorama::fiction
