#pragma once

#include <cstdint>

#include "storage/index_keys.hpp"
#include "storage/state_hash.hpp"

namespace diorama::core {

/// One of the few changes that all others are made of. It holds one small part of a state;
/// `apply` exchanges that with the world's, so applying it a second time takes it back.
struct Primitive {
  enum class Kind : std::uint8_t {
    /// Makes or unmakes a bare entity: `value` is its handle, `word` its ID, `subject` its type.
    existence,
    /// `subject` is a prefix's number, `word` its counter.
    counter,
    /// `subject` is a slot; `word` has the parent, and above it the sibling to stand before.
    place,
    /// Attaches or detaches trait `word` of slot `subject`, which has no values of its own for it.
    trait,
    /// Field `word` of slot `subject` is `value` if `owned`, and is inherited if not.
    field,
    /// `value` pins the prototype of slot `subject`, if `owned`.
    prototype,
    /// Variable `subject` is `value`. `owned` and `word` are its row's `changed` and `revision`.
    variable,
    /// `value` pins a `RegistryChange`, which is made if `owned` and taken back if not.
    registry,
  };

  Kind kind = Kind::counter;
  bool owned = false;
  std::uint32_t subject = 0;
  std::uint64_t word = 0;
  Value value{};
};

inline constexpr unsigned kSiblingShift = 32;

struct RegistryChange {
  Registry::Ptr before;
  Registry::Ptr after;
};

/// One number or flag for another is the commonest write, and needs nothing but the cell.
[[nodiscard]] inline bool is_plain_exchange(const FieldInfo& field, const Cell& cell,
                                            const Value& value) noexcept {
  return cell.owner && is_scalar(cell.value) && is_scalar(value) && !field.indexed &&
         !field.watched && !field.schema->unhashed;
}
/// What `apply` does for such a write.
inline void exchange_scalars(State& state, const FieldInfo& field, Cell& cell,
                             Primitive& primitive) noexcept {
  state.hash.add([&] {
    return fact_change(state.nodes[primitive.subject].id.word(), field.salt,
                       scalar_digest(cell.value), scalar_digest(primitive.value));
  });
  cell.value.swap(primitive.value);
}

void apply_place(State& state, Primitive& primitive, IndexKeys& keys);
void apply_field(State& state, Primitive& primitive, IndexKeys& keys);
void apply_counter(State& state, Primitive& primitive) noexcept;

/// The one place where a state changes: it writes, and keeps the indexes and the hash right.
/// It validates nothing. If it throws, nothing has changed. Taking back primitives in reverse
/// order, with the same `scratch` and no copy of the state made since, never allocates.
void apply(State& state, Primitive& primitive, IndexKeys& scratch);
/// The same. Most callers know the primitive's kind, and this then folds to a direct call.
inline void apply(Primitive::Kind kind, State& state, Primitive& primitive, IndexKeys& scratch) {
  if (kind == Primitive::Kind::field) return apply_field(state, primitive, scratch);
  if (kind == Primitive::Kind::place) return apply_place(state, primitive, scratch);
  if (kind == Primitive::Kind::counter) return apply_counter(state, primitive);
  apply(state, primitive, scratch);
}

}  // namespace diorama::core
