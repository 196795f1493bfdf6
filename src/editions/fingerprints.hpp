#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "record.hpp"

// Hashes that recognise an entity in another edition, whatever its ID or its position in the file.

namespace diorama::editions {

/// The display name, but empty where that is only the ID.
[[nodiscard]] std::string_view given_name(const WorldModel& world, Entity entity) noexcept;
/// The ref of its prototype if that allows only one instance, or else empty.
[[nodiscard]] std::string_view sole_proto(const WorldModel& world, Entity entity) noexcept;
[[nodiscard]] bool is_keyed(const WorldModel& world, Entity entity) noexcept;
/// The values that it holds itself, but for its name, its key and defaults.
[[nodiscard]] std::vector<FieldValue> stated_values(const WorldModel& world, Entity entity);
/// Takes an entity by its key or its name. Zero for null and false.
[[nodiscard]] std::uint64_t digest_of(const WorldModel& world, const Value& value);
/// Made of its prototype, traits and values, and the names of its contents. Never `kNoFingerprint`.
/// Progress saves hold these, so the result must never change.
[[nodiscard]] Fingerprint fingerprint_of(const WorldModel& world, Entity entity);
/// A hash of what it refers to and the names of its contents, which survives edits to its text.
/// `kNoFingerprint` if it has neither. Saves hold these too.
[[nodiscard]] Fingerprint outline_of(const WorldModel& world, Entity entity);
/// Made of each of its values, each entry of its maps, and the names of its contents. Saves hold
/// these too.
[[nodiscard]] SimilarityHash similarity_hash_of(const WorldModel& world, Entity entity);
/// Made of the name of its holder. Saves hold these too.
[[nodiscard]] Fingerprint holder_fingerprint(const WorldModel& world, Entity entity);
/// Whether its fingerprint tells only which traits it has.
[[nodiscard]] bool is_featureless(const WorldModel& world, Entity entity);
/// Whether two names differ by one typo. A changed number or lone letter is not a typo.
[[nodiscard]] bool one_typo_apart(std::string_view a, std::string_view b);

/// What an entity is supposed to have been called.
struct FormerName {
  Entity entity{};
  std::string_view name{};
};

/// An entity's fingerprint, and what that would be with other contents.
class FingerprintSum {
 public:
  /// References to `former` count as references to that name.
  FingerprintSum(const WorldModel& world, Entity entity, const FormerName& former = {});

  [[nodiscard]] FingerprintSum with(std::string_view name, std::size_t count) const;
  [[nodiscard]] FingerprintSum without(std::string_view name, std::size_t count) const;
  [[nodiscard]] Fingerprint fingerprint() const noexcept;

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

}  // namespace diorama::editions
