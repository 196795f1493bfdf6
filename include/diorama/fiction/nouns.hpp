#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "diorama/world.hpp"

// From "the small red key" to the things that it can mean. A thing matches if each word of the
// phrase is a word of its name, an alias or an adjective, under the folding that names have.
// If nothing matches as it is spelt, punctuation is forgiven, and then accents too.

namespace diorama {

/// How well a phrase names a thing, worst first.
enum class Fit : std::uint8_t {
  partial = 1,  ///< "brass" for the brass lamp
  noun,         ///< "old lamp": it has the last word of the name or of an alias
  name,         ///< "brass lamp": it is the whole name
  plural,       ///< "lamps": it means all that fit so
};

struct NounMatch {
  Entity thing{};
  Fit fit = Fit::partial;

  friend bool operator==(const NounMatch&, const NounMatch&) = default;
};

struct NounOptions {
  /// Such as "the" and "l'", which a name need not have. None is built in.
  std::vector<std::string> articles{};
  /// What makes a word plural: "s", or "y/ies" for one ending in place of another.
  std::vector<std::string> plural_endings{};
};

/// The candidates that match: best first, and otherwise in their own order.
[[nodiscard]] Result<std::vector<NounMatch>> match_noun(const WorldModel& world,
                                                        std::span<const Entity> candidates,
                                                        std::string_view phrase,
                                                        const NounOptions& options = {});
/// As above, among what is in `actor`'s scope.
[[nodiscard]] Result<std::vector<NounMatch>> match_noun(const WorldModel& world, Entity actor,
                                                        std::string_view phrase,
                                                        const NounOptions& options = {});
/// All of those that the phrase could name, with only the first of identical things in one place.
/// If there are several, the engine should ask "which?". But a plural gives every one that it
/// names: `match_noun` tells of that with `Fit::plural`.
[[nodiscard]] Result<std::vector<Entity>> resolve_noun(const WorldModel& world, Entity actor,
                                                       std::string_view phrase,
                                                       const NounOptions& options = {});

}  // namespace diorama
