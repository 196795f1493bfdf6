#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "diorama/progress.hpp"
#include "matching.hpp"
#include "record.hpp"

// The steps of a restore, and what they share. All that write run inside its transaction, and all
// throw an `Error`.

namespace diorama::editions {

using Kind = RestoreNote::Kind;

/// What a note is about: an entity, perhaps one of its traits and a path in it, or a variable.
struct NoteSubject {
  Entity entity{};
  std::string trait{};
  std::string path{};

  [[nodiscard]] NoteSubject inner(std::string_view key) const;
};

class Restoration {
 public:
  /// Finds the saved entities in the edition that `live` was opened as.
  Restoration(WorldModel& live, const ProgressSave& progress);

  /// What a label has been matched with, even if that has since been removed.
  [[nodiscard]] Entity matched(Entity label) const noexcept {
    return label ? entities[position_of(label)] : Entity{};
  }
  /// The entity of `world` that a label means. None if the author has deleted it, once play's
  /// removals are made, and for a thing made in play until it is made again.
  [[nodiscard]] Entity entity(Entity label) const noexcept;
  /// Nullptr for a thing made in play.
  [[nodiscard]] const SavedEntity* saved_entity(Entity label) const noexcept;
  /// As messages have it, even if it is gone. It takes a handle too.
  [[nodiscard]] std::string describe(Entity label) const;
  /// Whether it is in the holder that play left it in.
  [[nodiscard]] bool is_where_played(Entity label) const noexcept;

  void note(Kind kind, const NoteSubject& subject, std::string_view what, const Value& played = {});

  WorldModel& world;
  Loader loader;
  /// This edition as it was opened.
  const WorldModel edition;
  const ProgressSave& saved;
  const Renames renames;
  const std::vector<Match> matches;
  /// By the position of a label: what it means here, and the label of where play left it.
  std::vector<Entity> entities;
  const std::vector<Entity> played_places;
  std::unordered_map<Entity, std::string_view> made_names;
  RestoreReport report;

 private:
  /// A thing made in play is nameless until its fields are back, so messages use its saved name.
  [[nodiscard]] std::string describe_live(Entity entity) const;
};

/// Reports each entity and each name that had to be guessed (match_report.cpp).
void note_doubts(Restoration& restoration);
/// Takes `world` back to its baseline, but for its definitions, its ID counters and its lasting
/// variables, and with no player. The `kept` things made in play stay, bare (rewind.cpp).
void rewind(WorldModel& world, std::span<const Entity> kept);
/// Installs what play defined (definitions.cpp).
void restore_definitions(Restoration& restoration);
/// Rewinds, removes what play removed, makes what play made, and sets the player (existence.cpp).
void restore_existence(Restoration& restoration, bool keep_order);
/// Gives entities the versions of their prototypes that play did (definitions.cpp).
void restore_versions(Restoration& restoration);
/// Puts things where play left them (places.cpp).
void restore_places(Restoration& restoration);
/// Takes what play put in a holder out of it, if the author has taken that out of every room
/// (footing.cpp).
void keep_in_rooms(Restoration& restoration);
/// Attaches and detaches traits, and merges their fields (traits.cpp).
void restore_traits(Restoration& restoration);
/// Sees that nothing is open and locked, or locked around the player, by the merge alone
/// (locks.cpp).
void mend_locks(Restoration& restoration);
/// Reports what is on a solid cell, or shut in what cannot be entered (footing.cpp).
void note_bad_footing(Restoration& restoration);

}  // namespace diorama::editions
