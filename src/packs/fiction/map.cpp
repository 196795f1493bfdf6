#include "diorama/fiction/map.hpp"

#include <algorithm>
#include <iterator>

#include "diorama/text.hpp"
#include "exits.hpp"
#include "fail.hpp"
#include "fiction/directions.hpp"

namespace diorama {
namespace {

constexpr auto kDirectionWords = [] {
  std::array<std::string_view, fiction::kDirections.size()> words;
  std::ranges::transform(fiction::kDirections, words.begin(), &fiction::Direction::word);
  return words;
}();

std::string_view opposite_of(const Value& stored) {
  for (const fiction::Direction& direction : fiction::kDirections) {
    if (direction.word == stored.as_string()) return direction.opposite;
  }
  return "";
}

// Writes one entry of `exits` or `blocked`. Null takes it out.
void write_way(WorldModel& world, Entity room, const FieldName& map, std::string_view direction,
               const Value& entry) {
  fiction::require_room(world, room);
  const Value key = fiction::stored_direction(direction);
  if (key.as_string().empty()) fail(ErrorCode::invalid_value, "a direction cannot be empty");
  const Field field = world.registry().resolve(map);
  const Value& ways = *world.peek(room, field);
  must(world.set(
      room, field,
      entry.is_null() ? ways.without(key.as_string()) : ways.with(key.as_string(), entry)));
}

void add_exit(WorldModel& world, Entity from, std::string_view direction, const RoomExit& exit) {
  fiction::require_room(world, exit.to);
  write_way(world, from, field_of(&Room::exits), direction, Convert<RoomExit>::to(exit));
}

}  // namespace

namespace fiction {

bool is_standard_direction(std::string_view stored) noexcept {
  return std::ranges::find(kDirectionWords, stored) != kDirectionWords.end();
}

Value stored_direction(const Value& word) {
  if (is_standard_direction(word.as_string())) return word;
  const std::string folded = fold(word.as_string());
  const std::string_view bare = trim(folded);
  if (bare.empty()) return bare;
  for (const Direction& direction : kDirections) {
    if (std::ranges::count(direction.synonyms, bare) > 0) return direction.word;
  }
  return bare;
}

Way stored_way(const WorldModel& world, Entity room, std::string_view stored) noexcept {
  Way way;
  if (const Value* record = world.peek(room, &Room::exits).find(stored)) {
    const StoredExit exit(*record);
    way = {exit.destination(world), exit.door(), exit.proto()};
  }
  if (const Value* message = world.peek(room, &Room::blocked).find(stored)) {
    way.blocked = message->as_string();
  }
  return way;
}

void require_room(const WorldModel& world, Entity room) {
  if (world.has<Room>(room)) return;
  must(world.check(room));
  fail(ErrorCode::invalid_value, "{} is not a room: it lacks the trait \"room\"",
       world.describe(room));
}

}  // namespace fiction

std::span<const std::string_view> standard_directions() noexcept { return kDirectionWords; }

Result<std::string> direction_word(std::string_view word) {
  return guarded([&] { return std::string(fiction::stored_direction(word).as_string()); });
}

Result<std::string_view> opposite_direction(std::string_view word) {
  return guarded([&] { return opposite_of(fiction::stored_direction(word)); });
}

Entity room_of(const WorldModel& world, Entity entity) noexcept {
  Entity around = world.location(entity);
  while (around && !world.has<Room>(around)) around = world.location(around);
  return around;
}

Result<> connect(WorldModel& world, Entity from, std::string_view direction, Entity to,
                 const ConnectOptions& options) {
  return world.transact([&] {
    // Both are copied first, as they may be borrowed from the exits that are about to change.
    const Value there = fiction::stored_direction(direction);
    const Value back = options.back.empty() ? opposite_of(there) : options.back;
    add_exit(world, from, there.as_string(), {to, options.door});
    if (options.one_way) return;
    if (back.as_string().empty()) {
      fail(ErrorCode::invalid_value,
           "\"{}\" has no opposite: name the way back, or make it one way", there.as_string());
    }
    add_exit(world, to, back.as_string(), {from, options.door});
  });
}

Result<> disconnect(WorldModel& world, Entity room, std::string_view direction) {
  return guarded([&] { write_way(world, room, field_of(&Room::exits), direction, {}); });
}

Result<> block_exit(WorldModel& world, Entity room, std::string_view direction,
                    std::string_view message) {
  return guarded([&] { write_way(world, room, field_of(&Room::blocked), direction, message); });
}

Result<> unblock_exit(WorldModel& world, Entity room, std::string_view direction) {
  return guarded([&] { write_way(world, room, field_of(&Room::blocked), direction, {}); });
}

Result<Way> way_from(const WorldModel& world, Entity room, std::string_view direction) {
  return guarded([&] {
    fiction::require_room(world, room);
    return fiction::stored_way(world, room, fiction::stored_direction(direction).as_string());
  });
}

Result<std::vector<Entity>> door_rooms(const WorldModel& world, Entity door) {
  return guarded([&] {
    std::vector<Entity> rooms;
    must(world.referrers(door, world.registry().resolve(field_of(&Room::exits)), rooms));
    std::erase_if(rooms, [&](Entity room) {
      return std::ranges::none_of(
          world.peek(room, &Room::exits).members(),
          [&](const Member& exit) { return fiction::StoredExit(exit.value).door() == door; });
    });
    return rooms;
  });
}

bool is_in_region(const WorldModel& world, Entity entity, Entity region) noexcept {
  const auto parent = [&](Entity inner) { return world.peek(inner, &Region::parent).as_entity(); };
  const Entity room = world.has<Room>(entity) ? entity : room_of(world, entity);
  Entity around =
      world.has<Region>(entity) ? parent(entity) : world.peek(room, &Room::region).as_entity();
  // Counting the steps ends the walk even if the regions form a ring.
  for (std::size_t left = world.count(); around && left > 0; --left, around = parent(around)) {
    if (around == region) return true;
  }
  return false;
}

Result<std::vector<Entity>> region_rooms(const WorldModel& world, Entity region) {
  return guarded([&] {
    const Registry& registry = world.registry();
    std::vector<Entity> rooms;
    std::vector<Entity> found;
    std::vector<Entity> pending{region};
    while (!pending.empty()) {
      const Entity next = pending.back();
      pending.pop_back();
      must(world.referrers(next, registry.resolve(field_of(&Room::region)), found));
      rooms.insert(rooms.end(), found.begin(), found.end());
      must(world.referrers(next, registry.resolve(field_of(&Region::parent)), found));
      // Each region has one parent, so a ring can only lead back to the first.
      std::ranges::remove_copy(found, std::back_inserter(pending), region);
    }
    std::ranges::sort(rooms);
    return rooms;
  });
}

}  // namespace diorama
