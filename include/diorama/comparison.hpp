#pragma once

#include <string>
#include <vector>

#include "diorama/world.hpp"

namespace diorama {

/// One way in which two stories differ, as an author would be told it. It holds no ID.
struct Difference {
  /// "story", or the word for a `Change::Kind`.
  std::string kind{};
  /// The name of the entity that it is about, or empty.
  std::string subject{};
  /// A sentence on one line.
  std::string text{};
};

/// What `diff` finds, after any differences of title, edition, goal, packs, traits, prototypes,
/// verbs and rules. Namesakes are told apart by key, or else by place.
[[nodiscard]] Result<std::vector<Difference>> compare_stories(const WorldModel& before,
                                                              const WorldModel& after);
/// A list of maps of `kind`, `subject` and `text`.
[[nodiscard]] Result<Value> differences_to_value(const std::vector<Difference>& differences);

}  // namespace diorama
