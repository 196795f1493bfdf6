#pragma once

#include "diorama/json.hpp"
#include "diorama/systems.hpp"
#include "support.hpp"

namespace diorama::test {

/// A world from a source's members, after `"diorama": 1`.
inline WorldModel world_of(std::string_view members) {
  return must(open_memory("{\"diorama\": 1, " + std::string(members) + "}"));
}

/// A pack from its file's members, after `"diorama_pack": 1`.
inline Pack pack_of(std::string_view members) {
  return must(parse_pack("{\"diorama_pack\": 1, " + std::string(members) + "}"));
}

inline WorldModel saved_and_opened(const WorldModel& world, const OpenOptions& options = {}) {
  return must(open_memory(must(write_save(world)), options));
}

inline Entity the(const WorldModel& world, std::string_view reference) {
  return must(world.find(reference));
}

/// A field as JSON, with entities as IDs.
inline std::string shown(const WorldModel& world, Entity entity, const char* trait,
                         std::string_view path = {}) {
  return must(get_json(world, entity, trait, path));
}

/// Runs ticks in which nothing may fail.
inline void run_ticks(WorldModel& world, int count) {
  for (int i = 0; i < count; ++i) {
    for (const TickFailure& failure : must(tick(world)).failures) FAIL(failure.error.message());
  }
}

}  // namespace diorama::test
