#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/world.hpp"

// A progress save holds only what play has changed since the story was opened, and can be restored
// onto any edition of that story. docs/restoring.md has the rules.

namespace diorama {

/// The newest format that this library reads, and the one that it writes.
inline constexpr int kProgressFormat = 2;

/// The same state of the same edition gives the same bytes.
[[nodiscard]] Result<std::string> write_progress(const WorldModel& world);
/// `write_progress`, and then as `save` does.
[[nodiscard]] Result<> save_progress(const WorldModel& world, std::string_view path);

/// One place where the saved game and this edition did not simply add up.
struct RestoreNote {
  enum class Kind : std::uint8_t {
    conflict,   ///< play and the author both changed it
    invalid,    ///< this edition refuses what play made of it, so the edition's stands
    dropped,    ///< this edition no longer has what play changed or referred to
    relocated,  ///< its holder is gone, or it would have been inside itself
  };

  Kind kind = Kind::conflict;
  /// None for a variable, a definition, or an entity that this edition lacks.
  Entity entity{};
  /// Empty unless it is about a trait. Without one, `path` starts with a variable's name.
  std::string trait{};
  std::string path{};
  /// What play had there, less any entity that is gone.
  Value played{};
  /// A sentence for people, which says what was done.
  std::string message{};
};

/// "conflict", "invalid", "dropped" or "relocated". Followed by a NUL.
[[nodiscard]] std::string_view to_string(RestoreNote::Kind kind) noexcept;

/// What became of one entity of an old edition.
struct EntityMatch {
  enum class Kind : std::uint8_t {
    certain,
    guessed,
    missing,  ///< it was deleted, or has changed beyond recognition
  };

  Kind kind = Kind::certain;
  /// As the old edition had them. `place` is the name of the holder that it started in.
  std::string name{};
  std::string key{};
  std::string place{};
  /// In the old edition. None in a restore's report, since that edition is not open.
  Entity before{};
  /// In the new edition. None if it is missing, or if the restore has removed it.
  Entity after{};
  /// For a guess: why it is one, in words.
  std::string why{};
};

/// "certain", "guessed" or "missing". Followed by a NUL.
[[nodiscard]] std::string_view to_string(EntityMatch::Kind kind) noexcept;

/// Finds every entity of `before` in `after`, both as they were opened, as a restore would for a
/// game that had touched them all. The result is in creation order. A real save knows fewer
/// entities, so its restore can be less sure.
[[nodiscard]] Result<std::vector<EntityMatch>> match_editions(const WorldModel& before,
                                                              const WorldModel& after);

struct RestoreReport {
  struct NewId {
    std::string old_id;
    std::string new_id;
  };

  /// The edition that the game was saved from.
  std::string edition{};
  std::vector<RestoreNote> notes{};
  /// The things made in play whose IDs this edition uses for something else.
  std::vector<NewId> new_ids{};
  /// The entities that play touched, and that are matched by a guess or not at all.
  std::vector<EntityMatch> unsure{};
};

/// A map of `edition`, `notes`, `new_ids` and `unsure`, with the members' names, `old` and `new`
/// for IDs, and no `before`. Throws `std::bad_alloc` if memory runs out.
[[nodiscard]] Value to_value(const RestoreReport& report);

struct RestoreOptions {
  /// Fails with `conflict` if the report would have any note.
  bool strict = false;
  /// A thing made in play that has to be made again comes, in creation order, after those that kept
  /// their handles. This gives the saved order instead, and ends the handles that are in its way.
  bool keep_order = false;
  /// Runs last, as part of the same step, and may change the world. If it fails, the restore does.
  std::function<Result<>(WorldModel& world, const RestoreReport& report)> migrate{};
  /// What messages call the file. `restore` uses the path if this is empty.
  std::string name{};
};

/// Discards what `world` has changed since it was opened, and merges the saved game into it, as one
/// turn that `undo` takes back. Handles to the entities that are there before and after stay good.
/// Fails, changing nothing, with `bad_save` for anything but a whole progress save of this story,
/// with `busy` inside a transaction, and with `bad_request` if `world` was built by calls and
/// `Loader::mark_opened` has not said where its story ends and play begins.
[[nodiscard]] Result<RestoreReport> restore(WorldModel& world, std::string_view path,
                                            const RestoreOptions& options = {});
[[nodiscard]] Result<RestoreReport> restore_memory(WorldModel& world, std::string_view bytes,
                                                   const RestoreOptions& options = {});

}  // namespace diorama
