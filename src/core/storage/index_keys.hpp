#pragma once

#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "state_hash.hpp"
#include "value/folding.hpp"

// Under which keys a thing is indexed. The write path, the readers and `verify` all ask here.
// The keys of references are exact. The others are hashes, so readers check what they find.

namespace diorama::core {

/// For `Index::references`. `Index::variable_references` uses field 0.
[[nodiscard]] inline std::uint64_t reference_key(Slot target, std::uint32_t field) noexcept {
  return mix((std::uint64_t{field} << kSlotBits | target) ^ index_seed());
}

/// For an entity's key, its UUID, or one of its tags.
[[nodiscard]] inline std::uint64_t text_key(Field field, std::string_view text) noexcept {
  return digest_text(text, mix(index_seed() + field.index));
}

/// An instance that inherits many tags, or long ones, is indexed under this in their place, so that
/// it costs little. Every query by tag also looks here.
[[nodiscard]] inline std::uint64_t many_tags_key() noexcept {
  return text_key(intrinsic::tags, "");
}

/// For the one instance of a prototype, in `Index::texts`.
[[nodiscard]] inline std::uint64_t instance_key(std::string_view proto) noexcept {
  return digest_text(proto, index_seed());
}

/// For a trait's declared index; `value_at(i)` gives the value of its `i`th field.
template <class ValueAt>
[[nodiscard]] std::uint64_t values_key(const State& state, const TraitInfo& trait, Slot parent,
                                       ValueAt&& value_at) noexcept {
  const Slot scope = trait.schema->index->within_parent ? parent : 0;
  std::uint64_t key = reference_key(scope, trait.key.index);
  for (std::size_t i = 0; i < trait.index_fields.size(); ++i) {
    key = chain(key, digest(state, value_at(i)));
  }
  return key;
}

struct IndexKey {
  Index index;
  std::uint64_t key;

  friend auto operator<=>(const IndexKey&, const IndexKey&) = default;
};

/// Gathers the keys that one entity or variable is under. It keeps its storage, so gathering the
/// same keys again never allocates.
class IndexKeys {
 public:
  /// Forgets all that was gathered.
  void clear() noexcept {
    keys_.clear();
    before_ = 0;
  }
  [[nodiscard]] bool empty() const noexcept { return keys_.empty(); }
  void add_name(const State& state, Slot slot);
  /// The keys of the entities or the texts inside a value of a field that `indexes_contents`.
  void add_contained(const FieldInfo& field, const Value& value, bool own);
  /// The keys that depend on one field.
  void add_field(const State& state, Slot slot, const FieldInfo& field);
  /// The keys that depend on having a trait, and not on any value of the entity's own.
  void add_trait(const State& state, Slot slot, const TraitInfo& trait);
  /// The keys that depend on its parent.
  void add_place(const State& state, Slot slot);
  /// All but its ID.
  void add_entity(const State& state, Slot slot);
  void add_variable(const State& state, std::uint32_t symbol);

  /// What was added so far is how things stood before a change; what follows is how they stand.
  void divide() noexcept { before_ = keys_.size(); }
  /// The keys on each side of the division, sorted, and each once. Ask once after `clear`.
  [[nodiscard]] std::span<const IndexKey> before() noexcept;
  [[nodiscard]] std::span<const IndexKey> after() noexcept;

 private:
  void add_values(const State& state, Slot slot, const TraitInfo& trait);
  void add_contained(const State& state, Slot slot, const FieldInfo& field);
  void add_references(const Value& value, Index index, std::uint32_t field);

  std::vector<IndexKey> keys_;
  std::size_t before_ = 0;
  CaseFolder case_folder_;
};

/// Whether `add_contained` can find any key in a value of the field.
[[nodiscard]] inline bool indexes_contents(const FieldInfo& field) noexcept {
  return field.refers || field.key == intrinsic::key || field.key == intrinsic::uuid ||
         field.key == intrinsic::tags;
}

/// Whether writing the field can change the name that the entity is indexed under.
[[nodiscard]] inline bool affects_name(const State& state, Slot slot,
                                       const FieldInfo& field) noexcept {
  if (field.key == intrinsic::name) return true;
  if (field.key != intrinsic::attributes && field.key.index != kIdentityName) return false;
  const Value* own = state.own_value(slot, intrinsic::name.index);
  return own == nullptr || own->as_string().empty();
}

}  // namespace diorama::core
