#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/error.hpp"
#include "diorama/schema.hpp"

namespace diorama {

class Registry;
class WorldModel;

/// An entity type whose IDs begin with a letter of its own.
struct TypeDef {
  std::string name{};
  char prefix = 'o';

  friend bool operator==(const TypeDef&, const TypeDef&) = default;
};

/// A verb or a rule as a source states it, which the `fiction` pack reads. See docs/rules.md.
struct RuleDef {
  /// A verb's name, or a rule's `id`.
  std::string name{};
  /// The rest of its JSON.
  Value body{};

  friend bool operator==(const RuleDef&, const RuleDef&) = default;
};

/// A template for entities. It holds no entities, only refs to other prototypes.
struct PrototypeDef {
  /// By convention `zone:kind:name`.
  std::string ref{};
  /// The ref of a prototype that this one overrides field by field, or empty.
  std::string extends{};
  std::string name{};
  std::string type{};
  std::vector<std::string> tags{};
  /// A map from each trait's name to a map of its fields.
  Value traits = Value::map();
  /// They hold for its instances, and for those of the prototypes that extend it.
  std::vector<RuleDef> rules{};

  friend bool operator==(const PrototypeDef&, const PrototypeDef&) = default;
};

/// A function that `tick` (systems.hpp) runs for each entity that a query matches.
struct SystemDef {
  std::string name{};
  /// Lower runs first. Equals run in the order in which they were installed.
  std::int32_t priority = 0;
  /// Names of traits. With no `with`, it runs once a tick, for no entity.
  std::vector<std::string> with{};
  std::vector<std::string> without{};
  std::function<Result<>(WorldModel& world, Entity entity)> run{};
};

/// What a timer (systems.hpp) does when it is due. `owner` is none for one of the world's.
using TimerFunction = std::function<Result<>(WorldModel& world, Entity owner, const Value& data)>;

struct HandlerDef {
  std::string name{};
  TimerFunction run{};
};

/// What one pack gives to another, such as its rules for the actions of `fiction`.
struct Extension {
  /// The pack that reads it, and that says what type `data` has.
  std::string pack{};
  std::shared_ptr<const void> data{};
};

/// A named bundle of definitions. The one without a name holds a story's own.
struct Pack {
  std::string name{};
  std::string version{};
  /// Packs that must be installed first.
  std::vector<std::string> dependencies{};
  std::vector<TypeDef> types{};
  std::vector<TraitSchema> traits{};
  std::vector<PrototypeDef> prototypes{};
  std::vector<SystemDef> systems{};
  std::vector<HandlerDef> handlers{};
  std::vector<Extension> extensions{};
  /// Runs for each new registry that has the pack. It may refuse the definitions, or work out what
  /// the pack's code needs of them, which `Registry::prepared` then gives to any thread.
  std::function<Result<std::shared_ptr<const void>>(const Registry&)> prepare{};
  /// Runs when a world source that uses the pack has been read, to complete or refuse it. An export
  /// tries it on a fork, to learn whether its source must be read without it.
  std::function<Result<>(WorldModel&)> finish_source{};
  /// These run for each entity of a parcel (zones.hpp): before it leaves, and once it has arrived
  /// or been put back. They are the place to convert what counts in one world's ticks.
  std::function<Result<>(WorldModel&, Entity)> depart{};
  std::function<Result<>(WorldModel&, Entity)> arrive{};
  /// Before a tick counts, `review` runs for each entity on which one of the traits in `watched`
  /// has been attached, detached or written since the last tick, by any call. It may run for others
  /// too, as it does after a load, so it must change only what is out of date.
  std::vector<std::string> watched{};
  std::function<Result<>(WorldModel&, Entity)> review{};
  /// True if any of it was read from JSON. No program supplies that, so an export states it whole.
  bool from_json = false;
  /// True if only the schemas are known, from a save: the data is kept, and no code runs.
  bool stand_in = false;
  /// One that is stated again takes the place of its namesake.
  std::vector<RuleDef> verbs{};
  std::vector<RuleDef> rules{};
  /// Finds a timer's handler that is not in `handlers`, or gives an empty function.
  std::function<TimerFunction(const WorldModel&, std::string_view name)> find_handler{};
  /// Lists what the definitions name and a source that has been read lacks. It is given the names
  /// under the source's `state`.
  std::function<std::vector<Error>(const WorldModel&, std::span<const std::string_view> variables)>
      audit_source{};
};

}  // namespace diorama
