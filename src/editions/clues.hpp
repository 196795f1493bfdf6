#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

#include "record.hpp"

// A fingerprint changes with any edit. Clues are single facts, so most of them outlive one.

namespace diorama::editions {

struct Fact {
  enum class Kind : std::uint8_t {
    text,   ///< of a text field, such as a description
    link,   ///< a reference, such as an exit
    held,   ///< the name of one of its contents
    value,  ///< any other value, or its prototype
    whole,  ///< all of those, for an entity that is unusual only as a whole
  };

  Kind kind = Kind::value;
  Clue clue = 0;
};

/// The facts about the entities of a world that does not change, worked out a type at a time.
class FactIndex {
 public:
  explicit FactIndex(const WorldModel& world) noexcept : world_(world) {}

  /// Saves hold these digests, so they must never change.
  [[nodiscard]] const std::vector<Fact>& facts_of(Entity entity);
  /// A few facts, of different kinds, that no other entity of its type has. Missing if the type has
  /// too many entities for so short a digest.
  [[nodiscard]] std::optional<std::vector<Clue>> clues_to(Entity entity);
  /// The entities of a type that have such a fact.
  [[nodiscard]] std::span<const Entity> having(const std::string& type, Clue clue);

 private:
  using ByClue = std::unordered_map<Clue, std::vector<Entity>>;

  const std::vector<Entity>& of_type(const std::string& type);

  const WorldModel& world_;
  std::unordered_map<Entity, std::vector<Fact>> facts_;
  std::map<std::string, std::vector<Entity>> types_;
  std::map<std::string, ByClue> having_;
};

}  // namespace diorama::editions
