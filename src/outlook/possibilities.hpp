#pragma once

#include <map>
#include <set>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

#include "diorama/world.hpp"
#include "entity_set.hpp"
#include "value_set.hpp"

namespace diorama::outlook {

/// All the values that each part of a world's state may have, starting from those that it has.
class Possibilities {
 public:
  /// Each of `unborn` stands for all the instances that a rule may spawn of its prototype.
  Possibilities(const WorldModel& start, const std::vector<Entity>& unborn);

  const WorldModel& world;
  /// Whether anything has been added since this was last cleared.
  bool grew = false;

  // Entities

  [[nodiscard]] std::size_t count() const noexcept { return entities_.size(); }
  [[nodiscard]] Entity entity(Index index) const noexcept { return entities_[index]; }
  [[nodiscard]] Index index_of(Entity entity) const noexcept;
  [[nodiscard]] EntitySet empty() const { return EntitySet(count()); }
  [[nodiscard]] EntitySet only(Index index) const;
  /// Those that exist, or may be spawned.
  [[nodiscard]] const EntitySet& living() const noexcept { return living_; }
  [[nodiscard]] bool stands_for_many(Index index) const noexcept { return many_.has(index); }
  /// The one entity that the set is sure to mean, or `kNone`.
  [[nodiscard]] Index sole(const EntitySet& set) const noexcept;
  [[nodiscard]] bool may_be_removed(Index index) const noexcept { return removed_.has(index); }
  [[nodiscard]] bool may_remove_any() const noexcept { return may_remove_any_; }
  void add_birth(Index index) { grew |= living_.add(index); }
  void add_removal(Index index);

  // Places

  [[nodiscard]] const EntitySet& places(Index thing) const noexcept { return places_[thing]; }
  [[nodiscard]] EntitySet places(const EntitySet& things) const;
  /// The holders that are met on the way out from them, going on past those for which `go_on` is
  /// true.
  template <class GoOn>
  [[nodiscard]] EntitySet outwards(const EntitySet& things, const GoOn& go_on) const {
    EntitySet met = places(things);
    for (EntitySet passed = empty(); met.any([&](Index holder) { return !passed.has(holder); });) {
      EntitySet(met).any([&](Index holder) {
        if (passed.add(holder) && holder != kNone && go_on(holder)) met.add(places_[holder]);
        return false;
      });
    }
    return met;
  }
  /// All that may enclose any of them.
  [[nodiscard]] EntitySet around(const EntitySet& things) const;
  /// With `kNone` if one may be in no room.
  [[nodiscard]] EntitySet rooms_of(const EntitySet& things) const;
  void add_places(const EntitySet& things, const EntitySet& holders);

  // Traits, tags, fields and variables

  [[nodiscard]] bool may_have(Index index, Trait trait, bool wanted = true) const;
  template <class View>
  [[nodiscard]] bool may_have(Index index, bool wanted = true) const {
    return may_have(index, world.registry().resolve(trait_of<View>), wanted);
  }
  void add_trait(Index index, Trait trait, bool has);
  [[nodiscard]] bool may_be_tagged(Index index, std::string_view tag, bool wanted) const;
  void add_tag(Index index, std::string_view tag, bool has);

  /// Null stands for the lack of the trait.
  [[nodiscard]] ValueSet field(Index index, Field field) const;
  [[nodiscard]] bool is_written(Index index, Field field) const;
  void add_field(Index index, Field field, const ValueSet& values);
  template <class View, class M>
  [[nodiscard]] Field key_of(M View::*member) const noexcept {
    return world.registry().resolve(field_of(member));
  }
  [[nodiscard]] const ValueSet& variable(std::string_view name);
  void add_variable(std::string_view name, const ValueSet& values);

  [[nodiscard]] EntitySet entities_in(const ValueSet& values) const;
  [[nodiscard]] ValueSet as_values(const EntitySet& set) const;

  // The rest

  EntitySet players;
  ValueSet score;
  /// The owners of each timer that may be running.
  std::map<std::string, EntitySet, std::less<>> timers;
  std::set<std::string, std::less<>> endings;

  struct Exit {
    std::string direction;
    Index to = kNone;
    Index door = kNone;

    friend auto operator<=>(const Exit&, const Exit&) = default;
  };
  [[nodiscard]] const std::set<Exit>& exits(Index room) const noexcept { return exits_[room]; }
  void add_exit(Index room, Exit exit) { grew |= exits_[room].insert(std::move(exit)).second; }
  [[nodiscard]] bool may_be_clear(Index room, std::string_view direction) const;
  void add_clearing(Index room, std::string_view direction) {
    grew |= cleared_.emplace(room, direction).second;
  }

 private:
  [[nodiscard]] static std::uint64_t key(Index index, std::uint32_t part) noexcept {
    return std::uint64_t{index} << 32U | part;
  }

  /// Sorted, and none comes first.
  std::vector<Entity> entities_;
  EntitySet living_;
  EntitySet many_;
  /// The analysis gives up on a rule that makes or unmakes one.
  EntitySet rooms_;
  EntitySet removed_;
  bool may_remove_any_ = false;
  std::vector<EntitySet> places_;
  std::vector<std::set<Exit>> exits_;
  std::set<std::pair<Index, std::string>> cleared_;
  /// The traits and tags that may be the opposite of what they are.
  std::set<std::uint64_t> flipped_traits_;
  std::set<std::pair<Index, std::string>> flipped_tags_;
  std::unordered_map<std::uint64_t, ValueSet> fields_;
  /// Their names are those of rules, which outlive it.
  std::unordered_map<std::string_view, ValueSet> variables_;
};

}  // namespace diorama::outlook
