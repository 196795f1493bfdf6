#pragma once

#include <vector>

#include "diorama/loader.hpp"
#include "formats/trait_set.hpp"
#include "formats/value_codec.hpp"

// The members that describe an entity in every format: `name`, `key`, `uuid`, `tags`,
// `attributes`, `relations` and `traits`. Its ID, type, prototype and place are each format's own.
// An instance states only its overrides, and `null` for a trait of its prototype that it has lost.

namespace diorama::formats {

class SourceNotes;

class EntityWriter {
 public:
  /// With `how.defaults`, it writes every field of every trait as it reads.
  EntityWriter(const WorldModel& world, Encoding how);

  /// Writes `type` unless that is what the entity's prototype, or the lack of one, implies.
  void write_type(JsonWriter& out, Entity entity) const;
  void write(JsonWriter& out, Entity entity);
  /// `contents` as references, unless it has none.
  void write_contents(JsonWriter& out, Entity entity) const;

 private:
  [[nodiscard]] const Value* stated(Entity entity, const FieldInfo& field, bool instance) const;
  void write_fields(JsonWriter& out, Entity entity, const TraitInfo& trait, bool instance) const;
  [[nodiscard]] bool only_inherits(Entity entity, const TraitInfo& trait) const;

  const WorldModel& world_;
  Encoding how_;
  /// Each trait's place among all sorted by name, which does not depend on how they were installed.
  std::vector<std::uint32_t> rank_;
  std::vector<Trait> traits_;
};

class EntityReader {
 public:
  /// With `notes`, it skips each bad field or trait, and writes the problem there.
  EntityReader(WorldModel& world, Resolver resolve, Loader::Checking checking,
               SourceNotes* notes = nullptr)
      : world_(world),
        loader_(world),
        resolve_(std::move(resolve)),
        checking_(checking),
        notes_(notes) {}

  /// Gives it just what its display name is made of, so that references can then find it.
  void read_name(Entity entity, Json object);
  /// Makes it what `object` says, whatever it was.
  void read(Entity entity, Json object);

 private:
  [[nodiscard]] const TraitInfo& trait_named(Entity entity, const JsonMember& member) const;
  void read_trait(Entity entity, const JsonMember& member);
  [[nodiscard]] bool decode_values(Entity entity, const TraitInfo& trait, Json fields);
  void put(Entity entity, const TraitInfo& trait, Json fields);
  void salvage(Entity entity, const TraitInfo& trait, Json fields, bool all_decoded);
  [[nodiscard]] bool salvage_value(Entity entity, FieldValue& given, Json json);
  void about(Entity entity, Trait trait = {}) const noexcept;

  WorldModel& world_;
  Loader loader_;
  Resolver resolve_;
  Loader::Checking checking_;
  SourceNotes* notes_;
  std::vector<FieldValue> values_;
  TraitSet stated_;
  /// Those that it has been given; it loses the rest of `held_`.
  TraitSet given_;
  std::vector<Trait> held_;
};

}  // namespace diorama::formats
