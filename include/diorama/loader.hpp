#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "diorama/world.hpp"

namespace diorama {

/// Whether `text` is a lower-case letter and then a number from 1 in base 36. For `classic`, the
/// number must be one of the first `kClassicIds`.
[[nodiscard]] bool is_id(std::string_view text, IdStyle style) noexcept;
/// The number in an ID, or 0 if `id` is none.
[[nodiscard]] std::uint32_t id_number(std::string_view id) noexcept;
[[nodiscard]] std::string make_id(char prefix, std::uint32_t number);

/// What the reader of a file format needs beyond `WorldModel`: to put back IDs, counters and
/// overrides exactly as they were. Its writes are validated and journaled like any other.
///
/// The usual order is: reserve keys, create every entity, `arrange`, `put` traits (which may now
/// refer to any entity), `check_traits`, and `mark_opened`.
class Loader {
 public:
  struct Placement {
    Entity parent;
    std::vector<Entity> contents;
  };

  enum class Checking : std::uint8_t {
    as_written,  ///< as any write is: for what a person wrote
    as_stored,   ///< also accepts what removals leave: a null required entity, too short a list
  };

  explicit Loader(WorldModel& world) noexcept : world_(world) {}

  /// Keeps `create` from giving an ID that a later entity has as its key.
  [[nodiscard]] Result<> reserve_key(std::string_view key);
  /// As `WorldModel::create`, but the entity has no traits yet, not even its prototype's. A given
  /// `id` is used in place of a new one, and raises its counter.
  [[nodiscard]] Result<Entity> create(const EntityDef& def, std::string_view id = {});

  /// Brings back an entity of the `baseline` that has been removed, with its handle, ID and type,
  /// bare and nowhere. Fails with `conflict` if its ID is now another's key.
  [[nodiscard]] Result<> revive(Entity entity);
  /// Makes it an instance of that version, or of nothing. Its traits and own values stay.
  [[nodiscard]] Result<> set_prototype(Entity entity, std::shared_ptr<const Prototype> version);

  /// The last number that a prefix from `a` to `z` has given.
  [[nodiscard]] static std::uint32_t counter(const WorldModel& world, char prefix) noexcept;
  /// Raises a counter, and never lowers it.
  [[nodiscard]] Result<> raise_counter(char prefix, std::uint64_t last);
  /// Raises or lowers it. Fails with `conflict` if an entity's ID is beyond `last`.
  [[nodiscard]] Result<> set_counter(char prefix, std::uint64_t last);

  /// An entity whose ID is given is never refused for the cap of classic IDs. This makes them wide
  /// if some prefix is now past that cap.
  void widen_ids_if_exceeded() noexcept;

  /// Gives each parent exactly these contents, in time linear in their number at any depth, and
  /// resets no field. What a parent held and no placement names goes nowhere. Fails with `cycle`
  /// for a loop, and with `invalid_value` for an entity that is placed twice.
  [[nodiscard]] Result<> arrange(std::span<const Placement> placements);

  /// Removes just these, and leaves what else they held nowhere. Unlike a removal of each, it
  /// rewrites a value that names many of them only once.
  [[nodiscard]] Result<> remove(std::span<const Entity> entities);

  /// Marks exactly these variables as `WorldModel::set_lasting` does, in one write.
  [[nodiscard]] Result<> set_lasting(std::vector<std::string_view> names);

  /// Gives `entity` the trait with exactly these values as its own; its other fields read the
  /// prototype or their default. It takes `intrinsic::trait` too. Unlike `attach`, it leaves the
  /// entity's other traits to `check_traits`.
  [[nodiscard]] Result<> put(Entity entity, Trait trait, std::span<const FieldValue> values,
                             Checking checking);
  /// Detaches, whatever the entity's other traits require.
  [[nodiscard]] Result<> drop(Entity entity, Trait trait);
  /// Checks what each of its traits requires and excludes.
  [[nodiscard]] Result<> check_traits(Entity entity) const;

  /// Sets a checkpoint and runs `body`, which fails by throwing an `Error`. A failure takes back
  /// all of it: the checkpoint, the loss of what could be redone, and `widen_ids`. It is `busy`
  /// inside a transaction, and `body` runs as if inside one.
  [[nodiscard]] Result<> as_turn(std::string_view label, const std::function<void()>& body);

  /// Makes the present state the world's `baseline`, and clears its history.
  [[nodiscard]] Result<> mark_opened();
  /// Accepts the baseline as it is, for a story that starts empty.
  void accept_baseline() noexcept;
  /// False until one of those two has been called.
  [[nodiscard]] static bool is_opened(const WorldModel& world) noexcept;
  /// The baseline, to read and not to play: if a save was written under other versions of the
  /// packs, it has only that save's schemas of them. Its handles of traits are good in `world`.
  [[nodiscard]] static Result<WorldModel> stored_baseline(const WorldModel& world);
  /// The baseline with the packs that `world` has now. What the story has defined since it opened
  /// is part of play, and is left out.
  [[nodiscard]] static Result<WorldModel> baseline_with_packs(const WorldModel& world);

  /// The packs that have been installed or added to since the story was opened, sorted. A save
  /// keeps one copy of each pack, so its reader must say which these were.
  [[nodiscard]] static Result<std::vector<std::string>> played_packs(const WorldModel& world);
  [[nodiscard]] Result<> set_played_packs(std::vector<std::string> names);
  /// About how often a lasting variable has changed, over all sessions. Saves carry it, so that the
  /// newer of two wins. It is no part of the hash.
  [[nodiscard]] static std::uint32_t revision(const WorldModel& world,
                                              std::string_view name) noexcept;
  /// For a value that has just been taken from a save.
  [[nodiscard]] Result<> set_revision(std::string_view name, std::uint32_t revision);
  /// Whether a variable is lasting and outranks a save's `revision` of it: this world changed it,
  /// or has it from a save that is no older. If so, its own revision is raised to keep it ahead.
  [[nodiscard]] Result<bool> keep_over(std::string_view name, std::uint32_t revision);

  /// Becomes `loaded`, keeping this world's rules, log and history limit, and its lasting variables
  /// if the story is the same. All handles and history end. It is `busy` inside a transaction.
  [[nodiscard]] Result<> replace_with(WorldModel loaded);

  /// The world itself, to be read later. It follows moves and loads, and keeps the last state of a
  /// world that has been destroyed.
  [[nodiscard]] static Result<std::shared_ptr<const WorldModel>> watch(const WorldModel& world);
  /// `watch` for the world that this is an unchanged fork of. Null if there is none, or it is gone.
  /// It reads nothing of that world, so another thread may be using it.
  [[nodiscard]] static Result<std::shared_ptr<const WorldModel>> watch_origin(
      const WorldModel& world);
  /// A fork without what open transactions have changed.
  [[nodiscard]] static Result<WorldModel> committed(const WorldModel& world);

  /// A part of the state that has been written, though perhaps with the value that it had.
  struct Written {
    enum class Kind : std::uint8_t { place, trait, field, variable };
    /// Making or removing an entity counts as writing its place.
    Kind kind = Kind::place;
    Entity entity{};
    /// The `index` of the trait or the field, or a number for the variable.
    std::uint32_t index = 0;
    std::string_view variable{};
  };
  /// Replaces `parts` with what the innermost transaction has written so far, in order and with
  /// repeats. It leaves out the player, the generator and what has since been removed.
  [[nodiscard]] static Result<> written(const WorldModel& world, std::vector<Written>& parts);

  /// Answers this world's `random` in place of its generator, whenever it gives a number. Forks do
  /// not inherit it.
  using Dice = std::function<std::optional<std::int64_t>(std::int64_t low, std::int64_t high)>;
  void set_dice(Dice dice) noexcept;

  /// A count that is no part of the state, but that a rollback takes back. A pack that keeps a list
  /// outside the world learns from it how much of that list still stands.
  [[nodiscard]] static std::size_t& tally(const WorldModel& world) noexcept;

  /// The entities that `Pack::review` has yet to see, in creation order. That is no part of the
  /// state, and a rollback does not take back `mark_reviewed`.
  [[nodiscard]] static Result<std::vector<Entity>> unreviewed(const WorldModel& world);
  [[nodiscard]] Result<> mark_reviewed();

  /// The entities, of either world, whose fields, traits, prototype, parent, contents or existence
  /// may differ, in creation order. For forks of one world it skips the storage that they share.
  [[nodiscard]] static Result<std::vector<Entity>> touched(const WorldModel& before,
                                                           const WorldModel& after);

 private:
  WorldModel& world_;
  std::unordered_set<std::string> reserved_keys_;
};

}  // namespace diorama
