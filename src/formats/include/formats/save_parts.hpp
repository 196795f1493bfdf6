#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "formats/entity_codec.hpp"

// The parts of a save, which a file holds in one object and a store in rows. Those that take a
// writer add members to the object that it has open.

namespace diorama::formats {

/// The format's number, the story and the style of IDs.
void write_heading(JsonWriter& out, const WorldModel& world);
/// The story's own definitions and every pack, so that a reader without one can still keep its
/// data.
void write_registry(JsonWriter& out, const Registry& registry);
/// All of a state but its entities.
void write_globals(JsonWriter& out, const WorldModel& world);
/// That of the baseline, and the story's own definitions as they were if play has changed them.
void write_opened_globals(JsonWriter& out, const WorldModel& world);

/// The baseline under the definitions of now, so that the two can be compared.
[[nodiscard]] WorldModel as_opened(const WorldModel& world);

/// A version of a prototype, as the object `{REF: prototype}`. Parcels have these too.
[[nodiscard]] std::string version_text(const Registry& registry, const Prototype& version);
[[nodiscard]] std::shared_ptr<const Prototype> read_version(const Registry& registry, Json version);
/// Rejects an entity's `proto` unless it is a position among that many.
[[nodiscard]] std::size_t version_position(Json proto, std::size_t versions);
/// The ID of a saved entity. Rejects an object that has none, or has unknown members.
[[nodiscard]] std::string_view checked_id(Json entity);

/// The older versions of prototypes that a save's instances keep, each as a JSON object.
class Versions {
 public:
  explicit Versions(std::vector<std::string> written = {}) noexcept : texts_(std::move(written)) {}

  /// Its ref if it is like the present version, and else its position here, where it is added if
  /// need be. `version` must outlive this.
  [[nodiscard]] const Value& reference_to(const Registry& registry, const Prototype& version);
  [[nodiscard]] const std::vector<std::string>& texts() const noexcept { return texts_; }

 private:
  std::vector<std::string> texts_;
  std::unordered_map<const Prototype*, Value> references_;
};

/// Gives the JSON object that a save has for an entity. Each is good until the next call.
class SaveEntityWriter {
 public:
  SaveEntityWriter(const WorldModel& opened, const WorldModel& world, Versions& versions);
  SaveEntityWriter(const SaveEntityWriter&) = delete;
  SaveEntityWriter& operator=(const SaveEntityWriter&) = delete;

  [[nodiscard]] std::string_view as_opened(Entity entity);
  /// Empty if play has left it as it was.
  [[nodiscard]] std::string_view as_played(Entity entity);

 private:
  struct Side {
    const WorldModel& world;
    EntityWriter writer;
    JsonWriter out{};
  };

  std::string_view write(Side& side, Entity entity, const Prototype* version);

  Side opened_;
  Side played_;
  Versions& versions_;
  /// A parcel that is put back brings new entities with old IDs, so equal text proves nothing.
  bool names_a_newcomer_ = false;
};

/// Calls `visit` with the ID and the JSON object of each of the baseline's entities, in order.
void for_each_opened(const WorldModel& world, Versions& versions,
                     const std::function<void(std::string_view id, std::string_view json)>& visit);

}  // namespace diorama::formats
