#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "accepted.hpp"
#include "diorama/loader.hpp"
#include "diorama/progress.hpp"
#include "excerpt.hpp"
#include "formats/own_values.hpp"
#include "formats/renames.hpp"
#include "formats/story_codec.hpp"

// What a progress save says. Its entities are only labels: as captured they are the world's
// handles, and as read they are `label_at` a position in `entities`, or in `made` after it.

namespace diorama::editions {

using formats::fields_of;
using formats::inherits;
using formats::own_values;
using formats::put_field;
using formats::Renames;
using formats::same_version;

/// No world has such a handle.
[[nodiscard]] constexpr Entity label_at(std::size_t position) noexcept { return {position + 1}; }
[[nodiscard]] constexpr std::size_t position_of(Entity label) noexcept {
  return static_cast<std::size_t>(label.bits - 1);
}

/// A short digest of what an entity is like, which tells it from its namesakes.
using Fingerprint = std::uint32_t;
inline constexpr unsigned kFingerprintBits = 18;
/// Stands for twins that are too far from any saved entity to be worth their bytes.
inline constexpr Fingerprint kNoFingerprint = 0;

/// Each fact about an entity flips one bit of this, so a small edit changes few.
using SimilarityHash = std::uint64_t;
inline constexpr unsigned kSimilarityBits = 36;
/// The most twins that have their outlines and similarity hashes recorded.
inline constexpr std::size_t kMostTwinsDescribed = 64;

/// A short digest of one fact about an entity, such as its description or one of its exits.
using Clue = std::uint16_t;
inline constexpr unsigned kClueBits = 12;
inline constexpr std::size_t kMostClues = 3;

/// An entity of the old edition as it was opened: enough to find it in another.
struct SavedEntity {
  Entity self{};
  std::string type{};
  std::string name{};
  std::string key{};
  /// Its prototype, if that allows only one instance and so names it as a key does.
  std::string proto{};
  Entity place{};
  Fingerprint fingerprint = kNoFingerprint;
  /// Whether another entity, anywhere, had its type and name.
  bool shared = false;
  /// On the first saved entity of a type and name: the `holder_fingerprint` of each namesake that
  /// the save does not list. A lone `kNoFingerprint` if there were too many.
  std::vector<Fingerprint> elsewhere{};
  /// Facts that no other entity of its type had. Missing if the save did not look for any.
  std::optional<std::vector<Clue>> clues{};

  [[nodiscard]] bool keyed() const noexcept { return !key.empty() || !proto.empty(); }
  /// For messages.
  [[nodiscard]] std::string called() const {
    return name.empty() ? "a nameless " + excerpt(type) : excerpt(name);
  }
};

/// All the keyless entities of one type and name in one place, in order, if there were several.
struct Twins {
  struct Run {
    Fingerprint fingerprint = kNoFingerprint;
    std::size_t count = 1;
  };
  struct Listed {
    Entity saved_entity;
    std::size_t position = 0;
  };

  std::vector<Run> fingerprints{};
  std::vector<Listed> entities{};
  /// The `outline_of` each twin. Empty if none has one, or if there are too many.
  std::vector<Fingerprint> outlines{};
  /// The `similarity_hash_of` each. Empty if all look alike, or if there are too many.
  std::vector<SimilarityHash> similarities{};

  [[nodiscard]] std::size_t count() const noexcept {
    std::size_t total = 0;
    for (const Run& run : fingerprints) total += run.count;
    return total;
  }
};

/// A value, or none where a map has no such entry, a variable is not set, or a field is inherited.
using Entry = std::optional<Value>;

[[nodiscard]] inline Entry entry_of(const Value* value) {
  return value != nullptr ? Entry(*value) : std::nullopt;
}
[[nodiscard]] inline bool is_map(const Entry& entry) noexcept {
  return entry && entry->kind() == Value::Kind::map;
}

[[nodiscard]] inline bool is_lasting(const WorldModel& world, std::string_view variable) noexcept {
  return std::ranges::binary_search(world.lasting_variables(), variable, {}, &Value::as_string);
}

/// The entries of `map` that `other` lacks, or has with another value.
[[nodiscard]] Value entries_not_in(const Value& map, const Value& other);

/// A field or a variable. In a pack's map or record, which every edition has to merge with, both
/// values leave out the entries that they share.
struct Edit {
  std::string name{};
  /// Missing if it was not set, or if the trait is new to the entity.
  Entry was{};
  /// Missing if it is no longer set, or reads the prototype again.
  Entry now{};
  /// The value was one that only removals can leave: see `Loader::Checking::as_stored`.
  bool as_stored = false;
};

struct TraitEdits {
  std::string trait{};
  std::vector<Edit> edits{};
};

/// A version of a prototype, whole, in case another edition lacks it. An empty ref means none.
struct Version {
  enum class Origin : std::uint8_t {
    story,   ///< the one that the story opened with
    play,    ///< the latest that play defined
    former,  ///< one that has been replaced since
  };

  PrototypeDef def{};
  Origin origin = Origin::story;
};

/// How an entity differs from the story's; or, if play made it, from a new instance.
struct Changes {
  Entity self{};
  /// A position in `versions`.
  std::optional<std::size_t> version{};
  std::vector<std::string> attached{};
  std::vector<std::string> detached{};
  std::vector<TraitEdits> traits{};
};

struct Made {
  Entity self{};
  std::string id{};
  std::string type{};
  std::string name{};
};

struct ProgressSave {
  int format = kProgressFormat;
  Story story{};
  IdStyle ids = IdStyle::classic;

  /// What play defined, by pack.
  std::vector<Pack> packs{};
  /// From the ref of each of the story's prototypes that play replaced to a digest of it.
  Value replaced = Value::map();
  std::vector<Version> versions{};

  /// Every entity of the story that the rest mentions, and those that they started in.
  std::vector<SavedEntity> entities{};
  std::vector<Twins> twins{};
  /// The story's player.
  Entity first_player{};

  std::vector<Entity> removed{};
  /// In creation order.
  std::vector<Made> made{};
  /// What each holder, or none, has after the contents that kept their place and order.
  std::vector<Loader::Placement> placed{};
  std::vector<Changes> changed{};
  /// What play itself left open and locked, locked around the player, or on a solid cell.
  std::vector<Entity> oddities{};

  std::vector<Edit> variables{};
  std::vector<std::string> lasting{};
  formats::Revisions revisions{};
  /// The handlers of running timers that were rules. Any other may be code that is yet to come.
  std::vector<std::string> timer_rules{};
  /// It was saved without `mark_opened`, so it holds the story too, as if play had made that.
  bool unmarked = false;
  std::optional<Entity> player{};
  std::optional<std::uint64_t> seed{};
  /// Zero for those that play left alone.
  formats::Counters counters{};
};

// All of these throw an `Error`.

[[nodiscard]] ProgressSave capture(const WorldModel& world);
/// Fills in `packs` and `replaced`.
void capture_definitions(const WorldModel& opened, const WorldModel& played,
                         ProgressSave& progress);
/// These fill in `oddities`, once `changed` is known.
void capture_locks(const WorldModel& played, ProgressSave& progress);
void capture_footing(const WorldModel& played, ProgressSave& progress);
/// What play changed, moved, removed or referred to, and the player, with repeats.
[[nodiscard]] std::vector<Entity> touched_in(const ProgressSave& progress);
/// Fills in `entities` and `twins` for those of `touched` and `bystanders` that are in `story`.
void capture_entities(const WorldModel& story, std::span<const Entity> touched,
                      std::span<const Entity> bystanders, ProgressSave& progress);

[[nodiscard]] std::string write(const ProgressSave& progress);
/// Every label in the result is good, and no entity is inside itself.
[[nodiscard]] ProgressSave read(JsonDocument& document, const Limits& limits);

/// Where each entity that was read started, or with `played` where play left it, by position.
[[nodiscard]] std::vector<Entity> places_of(const ProgressSave& progress, bool played);
/// The positions of `places`, each after its place's. Those on or under a loop are left out.
[[nodiscard]] std::vector<std::size_t> outermost_first(const std::vector<Entity>& places);

}  // namespace diorama::editions
