#pragma once

#include <array>
#include <map>
#include <string_view>

#include "diorama/persist.hpp"
#include "formats/value_codec.hpp"

// What sources and saves say of the world as a whole, in the members that they share.

namespace diorama::formats {

class SourceNotes;

/// Checks the member that gives a file's format number, and gives that number.
int read_format(Json root, std::string_view member, std::string_view what, int newest);

/// `story`, `title`, `edition`, `metadata` and the declarations.
[[nodiscard]] Story read_story(Json root);
void write_story(JsonWriter& out, const Story& story);
/// Its identity in quotes, for messages.
[[nodiscard]] std::string story_called(const Story& story);
/// As `Json::allow_only`, with the story's members allowed too.
void allow_only_with_story(Json root, std::vector<std::string_view> members,
                           SourceNotes* notes = nullptr);

[[nodiscard]] IdStyle read_id_style(Json root);
/// Zero if it is absent.
[[nodiscard]] std::uint64_t read_seed(Json json);

/// An empty world with the file's `ids` and story.
[[nodiscard]] WorldModel make_world(Json root, WorldOptions options, Registry::Ptr registry,
                                    SourceNotes* notes = nullptr);

/// From the name of a lasting variable to its `Loader::revision`.
using Revisions = std::map<std::string, std::uint32_t, std::less<>>;
/// Those that a saved game must state. It can leave out a 1 where the value differs from the
/// story's.
[[nodiscard]] Revisions stated_revisions(const WorldModel& world);
/// The member `revisions`, unless it would be empty.
void write_revisions(JsonWriter& out, const Revisions& revisions);
[[nodiscard]] Revisions read_revisions(Json object);

/// `player`, `state`, `lasting` and `seed`. Reading makes the world's exactly those.
void read_variables(WorldModel& world, Json object, const Resolver& resolve);
/// Those that are `unset` are declared as null.
void write_variables(JsonWriter& out, const WorldModel& world, const Encoding& how,
                     std::span<const std::string_view> unset = {});

/// The last number of each prefix from `a` to `z`.
using Counters = std::array<std::uint32_t, 26>;
void read_counters(WorldModel& world, Json object);
/// `counters`, for those that are not what a reader would take them to be.
void write_counters(JsonWriter& out, const WorldModel& world, const Counters& implied = {});

/// `registry` with the named pack, or null if the options cannot supply it.
[[nodiscard]] Registry::Ptr with_named_pack(const Registry::Ptr& registry, std::string_view name,
                                            const ReadOptions& options);
/// A save's copy of a pack gives way to the one that the options supply. This refuses a registry
/// with a copy that could not, since no save of its world would load.
void require_room_for_code(Registry::Ptr registry, const ReadOptions& options);

}  // namespace diorama::formats
