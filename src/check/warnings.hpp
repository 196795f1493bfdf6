#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "diorama/check.hpp"
#include "formats/source_notes.hpp"
#include "keys.hpp"
#include "rule_help.hpp"

namespace diorama::checking {

inline constexpr std::string_view kUnreachable = "unreachable";
inline constexpr std::string_view kBlockedOff = "blocked_off";
inline constexpr std::string_view kNoKey = "no_key";
inline constexpr std::string_view kKeyOutOfReach = "key_out_of_reach";

[[nodiscard]] bool is_silenced(const WorldModel& world, Entity entity, std::string_view code);
/// A fix, and then how to silence the warning.
[[nodiscard]] std::string or_silence(std::string_view fix, std::string_view code);

/// The rooms and the locks of which the author says that story code gets the player in.
[[nodiscard]] std::vector<Entity> vouched_for(const WorldModel& world);

/// Gathers the warnings about one world.
class Warnings {
 public:
  /// `notes` say where a faulty source has left the world in doubt. No warning rests on such a
  /// part.
  Warnings(const WorldModel& checked, const formats::SourceNotes& notes)
      : world(checked),
        entities(must(checked.entities())),
        keys(checked, entities),
        rules(checked, vouched_for(checked)),
        notes_(notes) {}

  const WorldModel& world;
  const std::vector<Entity> entities;
  const Keys keys;
  const RuleHelp rules;

  [[nodiscard]] bool silenced(Entity entity, std::string_view code) const {
    return is_silenced(world, entity, code);
  }
  template <class View>
  [[nodiscard]] bool in_doubt(Entity entity) const {
    return notes_.in_doubt(entity, world.registry().resolve(trait_of<View>));
  }
  [[nodiscard]] bool in_doubt(Entity entity, Trait trait) const {
    return notes_.in_doubt(entity, trait);
  }
  /// Whether the world may lack some of what the source says of the keys to a lock.
  [[nodiscard]] bool keys_in_doubt(Entity lock) const;
  /// Adds one, unless it is silenced.
  void warn(Entity entity, std::string_view code, std::string message, std::string_view fix);

  /// Those added since the last call.
  [[nodiscard]] std::vector<Finding> take() { return std::exchange(found_, {}); }

 private:
  const formats::SourceNotes& notes_;
  std::vector<Finding> found_;
};

/// Rooms that the player cannot get to from `start`.
void warn_of_cut_off_rooms(Warnings& warnings, Entity start);
/// `start`, and the rooms that the author says story code leads to.
[[nodiscard]] std::vector<Entity> starting_rooms(const Warnings& warnings, Entity start,
                                                 bool past_blocks);
/// That, exits that lead astray, and keys and lights that the player cannot get to.
void warn_of_dead_ends(Warnings& warnings);
/// Misspelt directions, and doors that a passage names on one side or on none.
void warn_of_passages(Warnings& warnings);
/// Types, locks and covers that do nothing, for want of something else.
void warn_of_missing_traits(Warnings& warnings);
void warn_of_lookalikes(Warnings& warnings);
/// For the entities that a source states.
void warn_of_keyless_twins(Warnings& warnings,
                           std::span<const formats::SourceNotes::Mention> stated);

}  // namespace diorama::checking
