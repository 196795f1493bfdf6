#pragma once

#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "diorama/zones.hpp"
#include "formats/own_values.hpp"
#include "formats/value_codec.hpp"

// A parcel has its label, the schemas and prototypes that its entities use, the entities as a save
// would have them, and their `origin`: what only the sender needs, to put them back. All here
// throws an `Error`.

namespace diorama::zones {

inline constexpr std::string_view kParcelMark = "diorama_parcel";

/// `travellers` are an entity and then its descendants.
[[nodiscard]] std::string write_parcel(const WorldModel& world, std::span<const Entity> travellers,
                                       const ParcelLabel& label);

/// A parcel whose format and seal are good. `bytes` must outlive it.
struct Parcel {
  Parcel(std::string_view bytes, const Limits& limits);

  JsonDocument document;
  ParcelLabel label;
};

/// The registry that a parcel's entities are read under: the world's, if it agrees with the
/// sender's on all that they use. Otherwise the world is first given the traits and fields that it
/// lacks.
[[nodiscard]] Registry::Ptr senders_registry(WorldModel& world, const Parcel& parcel);

/// A parcel's entities, in a small world of their own and under the sender's definitions. What
/// stayed behind is there as a bare stand-in with its ID.
class Unpacked {
 public:
  Unpacked(const Parcel& parcel, Registry::Ptr registry, const Limits& limits);
  Unpacked(const Unpacked&) = delete;
  Unpacked& operator=(const Unpacked&) = delete;

  [[nodiscard]] const WorldModel& world() const noexcept { return world_; }
  /// The outermost first, and each parent before its contents.
  [[nodiscard]] std::span<const Entity> travellers() const noexcept { return travellers_; }
  [[nodiscard]] formats::Resolver resolver();

 private:
  void arrange(Json objects);

  WorldModel world_;
  std::vector<Entity> travellers_;
};

/// From each of an `Unpacked`'s travellers to what it has become in a world.
using Counterparts = std::unordered_map<Entity, Entity>;
using Replace = std::function<Entity(Entity)>;

/// Gives back to the world's fields and variables the references that the parcel's leaving cleared.
void restore_links(WorldModel& world, Json links, Unpacked& unpacked, const Counterparts& made,
                   const Replace& rehome);

}  // namespace diorama::zones
