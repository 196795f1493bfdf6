#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "record.hpp"

// What entities are like, in terms that no ID and no position in a file affects.

namespace diorama::progress {

/// The display name, but empty where that is only the ID.
[[nodiscard]] std::string_view given_name(const WorldModel& world, Entity entity) noexcept;
/// The ref of its prototype if that allows only one instance, or else empty.
[[nodiscard]] std::string_view sole_proto(const WorldModel& world, Entity entity) noexcept;
[[nodiscard]] bool is_keyed(const WorldModel& world, Entity entity) noexcept;
/// Made of its prototype, traits and values, and the names of its contents. Never `kUnknownLook`.
/// Progress saves hold these, so the result must never change.
[[nodiscard]] Look look_of(const WorldModel& world, Entity entity);
/// What editing its text leaves alone: what it refers to, and the names of its contents.
/// `kUnknownLook` if it has neither. Saves hold these too.
[[nodiscard]] Look outline_of(const WorldModel& world, Entity entity);
/// Made of each of its values, each entry of its maps, and the names of its contents. Saves hold
/// these too.
[[nodiscard]] Sketch sketch_of(const WorldModel& world, Entity entity);
/// Made of the name of its holder. Saves hold these too.
[[nodiscard]] Look place_look(const WorldModel& world, Entity entity);
/// Whether its look says no more than which traits it has.
[[nodiscard]] bool is_featureless(const WorldModel& world, Entity entity);
/// Whether one slip of a finger, in a word and not in a number or a lone letter, parts two names.
[[nodiscard]] bool one_typo_apart(std::string_view a, std::string_view b) noexcept;

/// An entity's look, and what that would be with other contents.
class Appearance {
 public:
  Appearance(const WorldModel& world, Entity entity);

  [[nodiscard]] Appearance with(std::string_view name, std::size_t count) const;
  [[nodiscard]] Appearance without(std::string_view name, std::size_t count) const;
  [[nodiscard]] Look look() const noexcept;

 private:
  std::uint64_t sum_;
};

/// A type and a folded name.
using Naming = std::pair<std::string, std::string>;

/// Finds entities by type and name, in a world that does not change, and remembers what it found.
class Namesakes {
 public:
  explicit Namesakes(const WorldModel& world) noexcept : world_(world) {}

  /// In creation order.
  [[nodiscard]] std::span<const Entity> anywhere(std::string_view type, std::string_view name);
  /// In the order of `place`'s contents, or in creation order if it is none.
  [[nodiscard]] std::span<const Entity> in(Entity place, std::string_view type,
                                           std::string_view name);

 private:
  using ByKind = std::map<Naming, std::vector<Entity>>;

  const WorldModel& world_;
  ByKind anywhere_;
  ByKind nowhere_;
  std::unordered_map<Entity, ByKind> inside_;
};

}  // namespace diorama::progress
