#pragma once

#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "diorama/loader.hpp"
#include "fail.hpp"
#include "history/journal.hpp"
#include "schema/conform.hpp"

namespace diorama::core {

/// What is not state: forks inherit it, and undo leaves it alone.
struct Settings {
  struct Rules {
    std::string name;
    std::shared_ptr<const void> object;
  };

  Story story;
  Limits limits;
  LogCallback log;
  std::vector<Rules> rules;
  std::shared_ptr<const State> baseline;
  /// Those of the baseline's packs that were played when it was saved.
  std::vector<std::string> played_packs{};
};

/// How a `Loader` creates, beyond what an `EntityDef` says.
struct Creation {
  /// Empty for the next one that is nobody's key.
  std::string_view id{};
  const std::unordered_set<std::string>* reserved_keys = nullptr;
  /// Gives it no traits, not even its prototype's.
  bool bare = false;
};

/// The inside of a `WorldModel`. Its members validate, and throw an `Error`; those that write more
/// than one primitive are called within `change`.
class World {
 public:
  World(State state, Shared<Settings> inherited, IdStyle style) noexcept
      : journal(std::move(state)), settings(std::move(inherited)), ids(style) {}

  [[nodiscard]] static World& of(WorldModel& model) noexcept { return *model.world_; }
  [[nodiscard]] static const World& of(const WorldModel& model) noexcept { return *model.world_; }
  /// A world with this one's settings and no history.
  [[nodiscard]] WorldModel with_state(const State& other) const;
  /// A second model of the same world.
  [[nodiscard]] static WorldModel alias(const WorldModel& model) noexcept {
    return WorldModel(model.world_);
  }

  [[nodiscard]] static WorldModel model_of(std::shared_ptr<World> world) noexcept {
    return WorldModel(std::move(world));
  }

  [[nodiscard]] const State& state() const noexcept { return journal.state(); }
  [[nodiscard]] const Registry& registry() const noexcept { return *state().registry; }

  /// Runs `body` all or nothing, and returns what it returns or throws.
  template <class Body>
  [[nodiscard]] auto change(Body&& body) {
    return guarded([&] {
      if constexpr (std::is_void_v<std::invoke_result_t<Body>>) {
        journal.atomically(body);
      } else {
        std::invoke_result_t<Body> made{};
        journal.atomically([&] { made = body(); });
        return made;
      }
    });
  }
  /// Runs `body`, and puts the entity's name before the message of an `Error` that it throws.
  template <class Body>
  decltype(auto) about(Slot slot, Body&& body) const {
    try {
      return body();
    } catch (const Error& error) {
      fail(error.code(), "{}: {}", describe(slot), error.message());
    }
  }

  // Arguments (world_core.cpp)

  [[nodiscard]] Slot slot(Entity entity) const {
    if (state().find(entity) == nullptr) [[unlikely]] {
      reject_handle(entity);
    }
    return slot_of(entity);
  }
  [[nodiscard]] const TraitInfo& trait(TraitRef ref) const;
  [[nodiscard]] const FieldInfo& field(Field key) const {
    const FieldInfo* info = state().info(key);
    if (info == nullptr) [[unlikely]] {
      fail(ErrorCode::unknown_field, "that field's key means nothing in this world");
    }
    return *info;
  }
  /// The slot of an entity that has the trait.
  [[nodiscard]] Slot holder(Entity entity, Trait trait) const {
    const Node* node = state().find(entity);
    if (node == nullptr || !state().has(*node, trait.index)) [[unlikely]] {
      reject_holder(entity, trait);
    }
    return slot_of(entity);
  }
  [[nodiscard]] Validation validation(bool stored = false) const noexcept {
    return {&state(), &registry(), settings->limits.text_bytes, stored};
  }
  [[nodiscard]] std::string describe(Slot slot) const;

  // Entities (entities.cpp)

  Entity create(const EntityDef& def, const Creation& how = {});
  /// Checks that an ID is free, and raises its counter to it.
  [[nodiscard]] Id claim_id(std::string_view text);
  /// Takes away all that it has but its place, so that it refers to nothing.
  void strip(Slot slot);

  // Instances (instances.cpp)

  /// Makes it an instance, or no longer one. Its traits stay as they are.
  void write_prototype(Slot slot, Value pin);
  /// The one pin that all this world's new instances of a version share.
  [[nodiscard]] Value pin(std::shared_ptr<const Prototype> version);
  [[nodiscard]] Slot find_instance(std::string_view proto) const noexcept;

  // Names (names.cpp)

  /// The entity whose key or UUID this is, or 0.
  [[nodiscard]] Slot find_text(Field field, std::string_view text) const noexcept;
  [[nodiscard]] Slot find_id(Id id) const noexcept;
  /// Throws unless the entity may have this value of `intrinsic::key` or `intrinsic::uuid`.
  void check_unique(Slot slot, Field field, std::string_view text) const;

  // Containment (containment.cpp)

  /// Checks for a loop, and then does `place`.
  void move(Slot thing, Slot parent, Slot before);
  /// Writes its place, and the fields that a move resets. It is all or nothing by itself.
  void place(Slot thing, Slot parent, Slot before);
  void reset_as_moved(Slot thing);
  void write_place(Slot thing, Slot parent, Slot before) {
    journal.write(
        {Primitive::Kind::place, false, thing, parent | std::uint64_t{before} << kSiblingShift});
  }
  /// `root` and all inside it, parents first.
  [[nodiscard]] std::vector<Slot> subtree(Slot root) const;

  // Traits (traits.cpp) and their fields (fields.cpp)

  enum class Fill : std::uint8_t {
    defaults,   ///< a field that is left out takes its default
    inherited,  ///< it reads the prototype
    stored,     ///< it reads the prototype, and the values are checked as `Validation::stored`
  };
  /// Gives it the trait with these values. It does not look at its other traits.
  void put(Slot slot, const TraitInfo& trait, std::span<const FieldValue> values, Fill fill);
  void drop(Slot slot, const TraitInfo& trait);
  void check_companions(Slot slot, const TraitInfo& trait) const;
  void check_all_companions(Slot slot) const;
  void write_trait(Slot slot, Trait trait) {
    journal.write({Primitive::Kind::trait, false, slot, trait.index});
  }

  /// Validates and writes.
  void set(Slot slot, const FieldInfo& field, Value&& value, bool stored = false);
  void write_field(Slot slot, Field field, Value value) {
    journal.write({Primitive::Kind::field, true, slot, field.index, std::move(value)});
  }
  /// Leaves it with no value of its own.
  void disown(Slot slot, Field field) {
    if (state().own_value(slot, field.index) == nullptr) return;
    journal.write({Primitive::Kind::field, false, slot, field.index});
  }
  /// Makes it read `value`, and hold that itself only if it would not inherit it.
  void assign(Slot slot, const FieldInfo& field, const Value& value);

  void write_variable(std::uint32_t symbol, Value value, bool changed = false,
                      std::uint32_t revision = 0) {
    journal.write({Primitive::Kind::variable, changed, symbol, revision, std::move(value)});
  }
  /// Moves to a registry that extends the present one (definitions.cpp).
  void adopt(Registry::Ptr newer);

  /// Sorts what an index or a scan of slots gave.
  void into_creation_order(std::vector<Entity>& entities, bool in_slot_order) const noexcept;

  Journal journal;
  Loader::Dice dice;
  Shared<Settings> settings;
  IdStyle ids;
  /// Whether the baseline is known to be the story.
  bool opened = false;
  bool warned_of_chosen_ids = false;
  /// The world that this is a fork of, and their hash at the time.
  std::weak_ptr<World> origin;
  std::uint64_t origin_hash = 0;
  /// For whoever still watches this world: the fork that was assigned in its place.
  std::shared_ptr<const World> successor;

 private:
  /// Text that needs no more checking, and no converting.
  [[nodiscard]] bool is_plain_text(const FieldInfo& field, const Value& value) const noexcept;
  [[noreturn]] static void reject_handle(Entity entity);
  [[noreturn]] void reject_holder(Entity entity, Trait trait) const;
  [[nodiscard]] Id next_id(char prefix, std::string_view type,
                           const std::unordered_set<std::string>* reserved_keys);

  /// Emptied when the registry changes, so that it keeps no old version alive for long.
  std::unordered_map<const Prototype*, Value> pins_;
};

/// Calls `visit` with each of a trait's fields, an open trait's extras included.
template <class Visit>
void for_each_field(const TraitInfo& trait, Visit&& visit) {
  for (const Field field : trait.fields) visit(field);
  if (trait.extras) visit(trait.extras);
}

}  // namespace diorama::core
