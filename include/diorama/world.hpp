#pragma once

#include <cstddef>
#include <cstdint>
#include <iterator>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "diorama/change.hpp"
#include "diorama/guard.hpp"
#include "diorama/options.hpp"
#include "diorama/view.hpp"

namespace diorama {

namespace core {
class World;
}

/// What a new entity starts with. All of it is optional.
struct EntityDef {
  std::string_view name{};
  /// Empty means the prototype's type, or else `object`.
  std::string_view type{};
  std::string_view key{};
  std::string_view proto{};
  Entity parent{};
  /// A map from each trait's name to a map of its fields, which override the prototype's.
  Value traits{};
};

/// What becomes of a removed entity's contents.
enum class Removal : std::uint8_t {
  with_contents,  ///< they are removed too
  spill,          ///< they take its place in its parent
};

/// Entities that have all of `with`, none of `without`, all of `tags`, and the type if it is given.
struct Query {
  std::vector<TraitRef> with{};
  std::vector<TraitRef> without{};
  std::vector<std::string_view> tags{};
  std::string_view type{};
  /// Protocols, each of which some trait of the entity must provide.
  std::vector<std::string_view> providing{};
};

/// A place that refers to an entity: a field of `holder`, or else a story variable.
struct Reference {
  Entity holder{};
  Field field{};
  std::string_view variable{};

  friend bool operator==(const Reference&, const Reference&) = default;
};

/// An entity's direct contents, in order, read without allocating. If the world changes on the
/// way, the rest of the walk is safe but unspecified: copy it first with `to_vector`.
class Contents {
 public:
  class Iterator {
   public:
    using value_type = Entity;
    using difference_type = std::ptrdiff_t;

    Entity operator*() const noexcept { return entity_; }
    Iterator& operator++() noexcept;
    void operator++(int) noexcept { ++*this; }
    bool operator==(std::default_sentinel_t /*end*/) const noexcept { return !entity_; }

   private:
    friend class WorldModel;
    const core::World* world_ = nullptr;
    Entity entity_;
    std::uint32_t next_ = 0;
  };

  [[nodiscard]] Iterator begin() const noexcept { return first_; }
  [[nodiscard]] static std::default_sentinel_t end() noexcept { return {}; }
  [[nodiscard]] bool empty() const noexcept { return first_ == end(); }
  [[nodiscard]] std::vector<Entity> to_vector() const;

 private:
  friend class WorldModel;
  Iterator first_;
};

/// A story's world: entities, their names, traits and containment, and the story's variables.
///
/// - A call that fails changes nothing, even when memory runs out, and none throws.
/// - A `noexcept` reader answers false, empty or none for a handle that is not good in this world;
///   every other call answers `not_found`. `check` tells which it is.
/// - Returned views and pointers are good until the world next changes. Text ends in a NUL.
/// - Lists of entities are in creation order, and contents in their own.
/// - A path is a field's name and then keys or list positions, as in `exits/north/to`. In a key,
///   `~1` stands for `/` and `~0` for `~`. The position `-` is the one after a list's end.
/// - One thread may write. Any number may call const members while none does.
class WorldModel {
 public:
  /// An empty world. `diorama::new_world` makes one with the `fiction` pack.
  [[nodiscard]] static Result<WorldModel> make(WorldOptions options = {});

  /// A world that was moved from can only be assigned to or destroyed.
  WorldModel(WorldModel&& other) noexcept;
  WorldModel& operator=(WorldModel&& other) noexcept;
  WorldModel(const WorldModel&) = delete;
  WorldModel& operator=(const WorldModel&) = delete;
  ~WorldModel();

  // Definitions and settings

  [[nodiscard]] const Registry& registry() const noexcept { return **registry_; }
  /// The options that would make an empty world like this one.
  [[nodiscard]] Result<WorldOptions> options() const;
  /// Adds a pack, or more of one, as `Registry::with` does. It can be undone.
  [[nodiscard]] Result<> install(Pack pack);
  /// Takes on the packs of a newer registry, as `install` would one by one, and shares that
  /// registry if it has grown from this world's. Instances keep their version until `refresh`,
  /// and traits keep the fields and enum values that `newer` lacks.
  [[nodiscard]] Result<> adopt(const Registry::Ptr& newer);
  /// Adds one of the story's own definitions.
  [[nodiscard]] Result<> define(TraitSchema trait);
  [[nodiscard]] Result<> define(TypeDef type);
  [[nodiscard]] Result<> define(PrototypeDef prototype);

  [[nodiscard]] const Story& story() const noexcept;
  [[nodiscard]] Result<> set_story(Story story);
  [[nodiscard]] IdStyle id_style() const noexcept;
  /// Lifts the cap of classic IDs. There is no way back, and undo leaves it.
  void widen_ids() noexcept;
  [[nodiscard]] const Limits& limits() const noexcept;
  [[nodiscard]] Result<> set_log(LogCallback log);

  /// The host's code for a pack, such as its verbs, under a name of the pack's choosing. It is not
  /// state: forks inherit it and loading keeps it, but it is neither saved nor undone.
  [[nodiscard]] std::shared_ptr<const void> rules(std::string_view name) const noexcept;
  [[nodiscard]] Result<> set_rules(std::string_view name, std::shared_ptr<const void> rules);

  // Entities

  /// A new entity, which is nowhere yet. With classic IDs it is `id_overflow` if 1,295 of its
  /// prefix exist.
  [[nodiscard]] Result<Entity> create(std::string_view name, EntityType type = types::object);
  [[nodiscard]] Result<Entity> create(std::string_view name, std::string_view type);
  [[nodiscard]] Result<Entity> create(const EntityDef& def);
  /// For a caller that chose the ID. That becomes the entity's key, and the log is told once.
  [[deprecated("IDs are generated: use create({.name, .key})")]] Result<Entity> create_with_id(
      std::string_view id, std::string_view name);
  /// An instance of a prototype, which shares its values until they are written.
  [[nodiscard]] Result<Entity> spawn(std::string_view proto);
  /// A copy of `entity` and all inside it, nowhere yet and without keys or UUIDs. References
  /// within the subtree lead to the copies.
  [[nodiscard]] Result<Entity> clone(Entity entity);
  /// Removes it and every reference to it. Removing the player is `invalid_value`.
  [[nodiscard]] Result<> remove(Entity entity, Removal removal = Removal::with_contents);

  [[nodiscard]] bool exists(Entity entity) const noexcept;
  [[nodiscard]] Result<> check(Entity entity) const;
  [[nodiscard]] std::size_t count() const noexcept;
  [[nodiscard]] Result<std::vector<Entity>> entities() const;
  [[nodiscard]] std::string_view id(Entity entity) const noexcept;
  [[nodiscard]] std::string_view type(Entity entity) const noexcept;
  /// The version of the prototype that it was spawned from, or nullptr.
  [[nodiscard]] const Prototype* prototype(Entity entity) const noexcept;
  /// The one instance of a prototype that has a `single_instance` trait, or none.
  [[nodiscard]] Entity instance_of(std::string_view proto) const noexcept;
  /// Moves an instance, or with none every instance, to its prototype's present version. It takes
  /// the new values and traits, keeps its overrides, and loses a trait that the new version drops
  /// unless it overrides one of its fields. Gives the number of instances that changed version.
  [[nodiscard]] Result<std::size_t> refresh(Entity entity = {});

  // Names

  /// The first that is not empty of its own name, `identity.name`, the attribute `name`, its ID.
  [[nodiscard]] std::string_view name(Entity entity) const noexcept;
  /// As messages have it: `brass lamp (i01)`, or `nowhere` for none.
  [[nodiscard]] std::string describe(Entity entity) const;
  [[nodiscard]] Result<> rename(Entity entity, std::string_view name);
  [[nodiscard]] std::string_view key(Entity entity) const noexcept;
  /// Fails with `conflict` if it is another entity's key or ID. An empty key removes it.
  [[nodiscard]] Result<> set_key(Entity entity, std::string_view key);
  /// Empty until one is given.
  [[nodiscard]] std::string_view uuid(Entity entity) const noexcept;
  /// Gives it a random UUID unless it has one. For one of your own, set `intrinsic::uuid`.
  [[nodiscard]] Result<std::string_view> ensure_uuid(Entity entity);

  /// By key, else by ID, else by name.
  [[nodiscard]] Result<Entity> find(std::string_view reference) const;
  /// The one entity of that name. A miss suggests near spellings; `ambiguous` lists the namesakes.
  [[nodiscard]] Result<Entity> find_by_name(std::string_view name) const;
  [[nodiscard]] Result<std::vector<Entity>> named(std::string_view name) const;
  /// These three give none for a miss.
  [[nodiscard]] Entity by_id(std::string_view id) const noexcept;
  [[nodiscard]] Entity by_key(std::string_view key) const noexcept;
  [[nodiscard]] Entity by_uuid(std::string_view uuid) const noexcept;

  // Containment

  /// Makes `thing` the last content of `dest`, or puts it nowhere if `dest` is none. Fails with
  /// `cycle` if `dest` is `thing` or lies inside it. It applies no rule of any story.
  [[nodiscard]] Result<> move(Entity thing, Entity dest);
  /// Puts `thing` just before `sibling`, in `sibling`'s parent.
  [[nodiscard]] Result<> move_before(Entity thing, Entity sibling);
  [[nodiscard]] Entity location(Entity entity) const noexcept;
  [[nodiscard]] Contents contents(Entity entity) const noexcept;
  [[nodiscard]] Entity first_content(Entity entity) const noexcept;
  [[nodiscard]] Entity next_sibling(Entity entity) const noexcept;
  /// Whether `thing` is inside `holder`, at any depth.
  [[nodiscard]] bool encloses(Entity holder, Entity thing) const noexcept;
  /// All that is inside it, each parent before its contents.
  [[nodiscard]] Result<std::vector<Entity>> descendants(Entity entity) const;

  // Traits

  /// Gives it the trait, or replaces the one that it has. Fields left out take their defaults.
  [[nodiscard]] Result<> attach(Entity entity, TraitRef trait, const Value& fields = {});
  /// Succeeds if it has no such trait, and fails if another of its traits requires this one.
  [[nodiscard]] Result<> detach(Entity entity, TraitRef trait);
  [[nodiscard]] bool has(Entity entity, Trait trait) const noexcept;
  [[nodiscard]] bool has(Entity entity, TraitRef trait) const noexcept {
    return has(entity, trait.find(registry()));
  }
  /// In the registry's order, without `core:entity`.
  [[nodiscard]] Result<std::vector<Trait>> traits(Entity entity) const;
  /// As above, into a vector that is cleared first, so that a loop can reuse its storage.
  [[nodiscard]] Result<> traits(Entity entity, std::vector<Trait>& keys) const;

  /// The fastest read. Nullptr without the trait.
  [[nodiscard]] const Value* peek(Entity entity, Field field) const noexcept;
  /// The value that the entity holds itself; nullptr if it reads its prototype's or the default.
  [[nodiscard]] const Value* peek_own(Entity entity, Field field) const noexcept;
  /// The value at a path, which must not be empty, in place.
  [[nodiscard]] Result<const Value*> peek(Entity entity, TraitRef trait,
                                          std::string_view path) const;
  [[nodiscard]] Result<Value> get(Entity entity, Field field) const;
  /// The value at a path; with none, a map of all fields. `not_found` without the trait.
  [[nodiscard]] Result<Value> get(Entity entity, TraitRef trait, std::string_view path = {}) const;
  [[nodiscard]] Result<> set(Entity entity, Field field, Value value);
  /// Only the path's last step may be new.
  [[nodiscard]] Result<> set(Entity entity, TraitRef trait, std::string_view path, Value value);
  /// Takes an item out of a list or an entry out of a map. A whole field, or a record's, is reset.
  [[nodiscard]] Result<> erase(Entity entity, TraitRef trait, std::string_view path);
  /// Makes the field read its prototype's value again, or else its default.
  [[nodiscard]] Result<> reset(Entity entity, Field field);
  /// The fields of an instance whose values are its own and not its prototype's.
  [[nodiscard]] Result<std::vector<Field>> overrides(Entity entity) const;
  /// `value` as `set` would store it, or why it would be refused. It writes nothing.
  [[nodiscard]] Result<Value> validate(Field field, const Value& value) const;
  /// What a value at a path, which must not be empty, has to be.
  [[nodiscard]] Result<const FieldSchema*> schema_at(TraitRef trait, std::string_view path) const;
  /// The first of its traits that provides a protocol, or the default key.
  [[nodiscard]] Trait provider(Entity entity, std::string_view protocol) const noexcept;

  // Traits through the structs of view.hpp

  template <TraitView T>
  [[nodiscard]] bool has(Entity entity) const noexcept {
    return has(entity, registry().resolve(trait_of<T>));
  }
  template <TraitView T>
  [[nodiscard]] Result<T> get(Entity entity) const;
  template <TraitView T>
  [[nodiscard]] Result<> attach(Entity entity, const T& fields);
  template <TraitView T, class M>
  [[nodiscard]] Result<M> get(Entity entity, M T::*member) const;
  /// The field in place, or a null value without the trait: `world.peek(e, &Light::lit).as_bool()`.
  template <TraitView T, class M>
  [[nodiscard]] const Value& peek(Entity entity, M T::*member) const noexcept {
    const Value* value = peek(entity, registry().resolve(field_of(member)));
    return value != nullptr ? *value : null_value();
  }
  template <TraitView T, class M>
  [[nodiscard]] Result<> set(Entity entity, M T::*member, const std::type_identity_t<M>& value);

  // Attributes, tags and relations

  /// A null value if it has no such attribute.
  [[nodiscard]] const Value& attribute(Entity entity, std::string_view name) const noexcept;
  /// Null removes it.
  [[nodiscard]] Result<> set_attribute(Entity entity, std::string_view name, Value value);
  [[nodiscard]] bool has_tag(Entity entity, std::string_view tag) const noexcept;
  /// Strings, sorted.
  [[nodiscard]] std::span<const Value> tags(Entity entity) const noexcept;
  [[nodiscard]] Result<> tag(Entity entity, std::string_view tag);
  [[nodiscard]] Result<> untag(Entity entity, std::string_view tag);
  /// Relations are one-way. Relating twice, or undoing what is not there, does nothing.
  [[nodiscard]] Result<> relate(Entity from, std::string_view relation, Entity to);
  [[nodiscard]] Result<> unrelate(Entity from, std::string_view relation, Entity to);
  /// Its targets, in the order in which they were related.
  [[nodiscard]] Result<std::vector<Entity>> related(Entity from, std::string_view relation) const;
  /// Those that have `to` as a target.
  [[nodiscard]] Result<std::vector<Entity>> relating(std::string_view relation, Entity to) const;

  // Queries

  [[nodiscard]] Result<std::vector<Entity>> query(const Query& query) const;
  /// As above, into a vector that is cleared first, so that a loop can reuse its storage.
  [[nodiscard]] Result<> query(const Query& query, std::vector<Entity>& matches) const;
  /// Fills `matches` with the entities whose indexed fields (`TraitSchema::index`) equal `values`,
  /// among the contents of `parent` if the index is `within_parent`.
  [[nodiscard]] Result<> lookup(TraitRef trait, std::span<const Value> values, Entity parent,
                                std::vector<Entity>& matches) const;
  /// Fills `holders` with the entities whose `field` refers to `target`.
  [[nodiscard]] Result<> referrers(Entity target, Field field, std::vector<Entity>& holders) const;
  /// Whether `test`, which must not write, is true of any of those. It meets them in no defined
  /// order, and nothing is allocated.
  template <class Test>
  bool any_referrer(Entity target, Field field, const Test& test) const {
    return any_referrer(target, field, &test, [](const void* callable, Entity holder) -> bool {
      return (*static_cast<const Test*>(callable))(holder);
    });
  }
  /// Every field, relation, attribute and variable that refers to `target`.
  [[nodiscard]] Result<std::vector<Reference>> references_to(Entity target) const;

  // The story's state

  /// A null value if it is not set.
  [[nodiscard]] const Value& variable(std::string_view name) const noexcept;
  /// Null unsets it.
  [[nodiscard]] Result<> set_variable(std::string_view name, Value value);
  /// The names of those that are set, sorted.
  [[nodiscard]] Result<std::vector<std::string_view>> variables() const;
  /// Marks a variable, set or not, to outlive undo, redo, restore and a load of the same story,
  /// as a setting should. It can then hold no entity. The mark itself outlives them too; a rollback
  /// takes back both.
  [[nodiscard]] Result<> set_lasting(std::string_view name, bool lasting);
  /// The names of those that are marked: strings, sorted.
  [[nodiscard]] std::span<const Value> lasting_variables() const noexcept;
  [[nodiscard]] Entity player() const noexcept;
  [[nodiscard]] Result<> set_player(Entity entity);

  /// The generator (SplitMix64) is part of the state: it is saved, hashed, forked and undone.
  [[nodiscard]] Result<> seed_random(std::uint64_t seed);
  /// Uniform from `low` to `high`, both included.
  [[nodiscard]] Result<std::int64_t> random(std::int64_t low, std::int64_t high);
  /// The seed that would go on from here.
  [[nodiscard]] std::uint64_t random_state() const noexcept;

  // Time

  /// Transactions nest. Rolling back never allocates, so it cannot fail once one is open.
  [[nodiscard]] Result<> begin();
  Result<> commit();
  Result<> rollback();
  [[nodiscard]] std::size_t transaction_depth() const noexcept;
  /// Runs `body` as `guarded` does, and takes back its changes if it fails. It may return a
  /// `Result`, another value or nothing.
  template <class Body>
  [[nodiscard]] auto transact(Body&& body);

  /// Begins a turn. These three are `busy` inside a transaction.
  [[nodiscard]] Result<> checkpoint(std::string_view label = {});
  /// Takes back the latest checkpoint and all since.
  [[nodiscard]] Result<> undo();
  /// Reverses the latest undo, unless there has been a change or a checkpoint since.
  [[nodiscard]] Result<> redo();
  [[nodiscard]] std::size_t undo_depth() const noexcept;
  [[nodiscard]] std::size_t redo_depth() const noexcept;
  /// The label of the turn that the next undo or redo would act on, or of one `steps` beyond it.
  [[nodiscard]] std::string_view undo_label(std::size_t steps = 0) const noexcept;
  [[nodiscard]] std::string_view redo_label(std::size_t steps = 0) const noexcept;
  /// Until this is called, the cap is `kDefaultHistoryLimit`.
  [[nodiscard]] Result<> limit_history(HistoryLimit limit);
  [[nodiscard]] Result<> clear_history();

  /// Starts the change feed, unless it is running, and gives a cursor at its end. It keeps the last
  /// `capacity` steps, or the most that any caller asked for. A fork has no feed; `load` ends it.
  [[nodiscard]] Result<FeedCursor> open_feed(std::size_t capacity = 65536);
  /// All that has changed since `cursor`, which it advances. Undo and redo are changes like any
  /// other; a transaction shows once it is committed. `feed_lost` if some are no longer kept.
  [[nodiscard]] Result<std::vector<Change>> read_feed(FeedCursor& cursor) const;
  /// Ends the feed for all its readers.
  void close_feed() noexcept;

  /// An independent world in the same state and with no history, which shares storage and may go
  /// to another thread. It is `busy` inside a transaction.
  [[nodiscard]] Result<WorldModel> fork() const;
  /// A fork of the story as it was first opened, or marked as opened. Otherwise it is empty.
  [[nodiscard]] Result<WorldModel> baseline() const;
  /// Equal for equal states, on every platform. It leaves out the order of siblings, ID counters,
  /// which fields are overrides, and `unhashed` fields. It takes constant time, but for the first
  /// call of it or of `fork` after many changes, which reads the whole world.
  [[nodiscard]] std::uint64_t hash() const noexcept;
  /// Recomputes all that is derived and compares. A failure is a fault in the library.
  [[nodiscard]] Result<> verify() const;

 private:
  friend class core::World;
  explicit WorldModel(std::shared_ptr<core::World> world) noexcept;
  static const Value& null_value() noexcept;
  bool any_referrer(Entity target, Field field, const void* callable,
                    bool (*call)(const void*, Entity)) const;
  /// Why a read or a write of this name cannot be done.
  [[nodiscard]] Error explain_miss(Entity entity, const FieldName& name) const;
  [[nodiscard]] Result<> attach(Entity entity, const TraitName& trait,
                                std::span<const FieldName> names, std::span<FieldValue> values);

  /// Shared only with what `Loader::watch` gives.
  std::shared_ptr<core::World> world_;
  const Registry::Ptr* registry_ = nullptr;
};

}  // namespace diorama

#include "diorama/world_templates.hpp"
