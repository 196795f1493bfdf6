#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "diorama/registry.hpp"
#include "id_index.hpp"
#include "running_hash.hpp"
#include "symbols.hpp"
#include "value/value_access.hpp"

namespace diorama::core {

/// An entity's row in every table. Slot 0 is nobody's, so zero means none.
using Slot = std::uint32_t;

/// A handle is a serial number that the process never repeats, over a slot. Serial numbers only
/// rise, so handles sort in creation order.
inline constexpr unsigned kSlotBits = 24;
inline constexpr Slot kSlotCount = Slot{1} << kSlotBits;

[[nodiscard]] constexpr Slot slot_of(Entity entity) noexcept {
  return static_cast<Slot>(entity.bits) & (kSlotCount - 1);
}

/// `identity.name`, which the core's own pack puts straight after the intrinsic fields.
inline constexpr std::uint32_t kIdentityTrait = 1;
inline constexpr std::uint32_t kIdentityName = intrinsic::relations.index + 1;

inline constexpr std::uint32_t kLaterTraitClasses = 8;
inline constexpr unsigned kTypeBits = 24;
inline constexpr std::uint32_t kLastType = (1U << kTypeBits) - 1;

struct Node {
  /// None if the slot is free.
  Entity handle;
  Id id;
  Slot parent = 0;
  Slot first = 0;
  Slot last = 0;
  Slot next = 0;
  Slot previous = 0;
  /// Bit `n` is set if it has any trait past the first 64 whose index is `n` modulo 8.
  std::uint32_t later_traits : kLaterTraitClasses = 0;
  std::uint32_t type : kTypeBits = 0;
  /// One bit for each of the first 64 traits.
  std::uint64_t traits = 0;
};

struct Columns {
  std::vector<Column> fields;
  /// Each instance's pinned `Prototype`.
  Column prototypes;
  /// Who has each trait, and who is of each type.
  std::vector<SlotSet> traits;
  std::vector<SlotSet> types;
  /// By slot, the traits that a `Node` has no bit for. Table `n` has a bit for each of the 64 from
  /// `64n`, and table 0 a bit for each other table in which the slot has any.
  std::vector<Table<std::uint64_t>> later_traits;
  Symbols type_names;
  IdIndex ids;
};

enum class Index : std::uint8_t { names, texts, values, references, variable_references };
inline constexpr std::size_t kIndexCount = 5;
using Indexes = std::array<Postings, kIndexCount>;

/// The story's variables, and before them the world's own, under names that are not UTF-8 and so
/// cannot be a story's.
struct Variables {
  struct Row {
    Value value;
    /// It is lasting, and a call has changed it, if only back to its first value.
    bool changed = false;
    /// See `Loader::revision`.
    std::uint32_t revision = 0;
  };

  Symbols names;
  Table<Row> rows;
};
inline constexpr std::array<std::string_view, 3> kOwnVariables{"\xffplayer", "\xffrandom",
                                                               "\xfflasting"};
inline constexpr std::uint32_t kPlayerVariable = 1;
inline constexpr std::uint32_t kRandomVariable = 2;
/// The sorted names of the variables that outlive undo.
inline constexpr std::uint32_t kLastingVariable = 3;

[[nodiscard]] inline bool is_indexed_within_parent(const TraitInfo& trait) noexcept {
  return trait.schema->index && trait.schema->index->within_parent;
}

/// All that a fork shares. Only `apply` (primitives.hpp) changes what can be observed of it.
struct State {
  Registry::Ptr registry;
  /// The registry's, kept here to save a step.
  std::span<const TraitInfo> traits;
  std::span<const FieldInfo> fields;
  Table<Node> nodes;
  Shared<Columns> columns;
  Shared<Indexes> indexes;
  Shared<Variables> variables;
  RunningHash hash;
  std::array<std::uint32_t, kPrefixes> counters{};
  std::array<std::uint32_t, kPrefixes> count_by_prefix{};
  std::uint32_t count = 0;
  /// One past the last slot in use.
  Slot top = 1;
  /// The slots below this are the baseline's. They are never reused, so a restore can revive them.
  Slot floor = 1;
  std::uint32_t count_above_floor = 0;
  /// Where the search for a slot to reuse goes on. While it is zero, slots are in creation order.
  Slot reuse_cursor = 0;
  /// The traits that have a field reset by a move or an index within the parent, as in a `Node`.
  std::uint64_t traits_minding_moves = 0;
  std::uint32_t later_traits_minding_moves = 0;
  /// Who has had a watched trait written since the last review. After a change of definitions, all
  /// who have one are due.
  SlotSet unreviewed;
  bool all_unreviewed = false;

  explicit State(Registry::Ptr definitions);

  void set_registry(Registry::Ptr definitions) noexcept;
  /// False if a move of it certainly changes nothing else.
  [[nodiscard]] bool minds_moves(const Node& node) const noexcept {
    return ((node.traits & traits_minding_moves) |
            (node.later_traits & later_traits_minding_moves)) != 0;
  }

  /// Nullptr for a key that means nothing here.
  [[nodiscard]] const TraitInfo* info(Trait key) const noexcept {
    return key.index < traits.size() && traits[key.index].key.check == key.check
               ? &traits[key.index]
               : nullptr;
  }
  [[nodiscard]] const FieldInfo* info(Field key) const noexcept {
    return key.index < fields.size() && fields[key.index].key.check == key.check
               ? &fields[key.index]
               : nullptr;
  }

  /// Nullptr unless the handle is good here.
  [[nodiscard]] const Node* find(Entity entity) const noexcept {
    const Node* node = nodes.find(slot_of(entity));
    return node != nullptr && node->handle == entity && entity ? node : nullptr;
  }
  /// Slot 0 gives none.
  [[nodiscard]] Entity handle(Slot slot) const noexcept { return nodes[slot].handle; }
  [[nodiscard]] const Postings& index(Index which) const noexcept {
    return (*indexes)[static_cast<std::size_t>(which)];
  }

  [[nodiscard]] const SlotSet& holders(std::uint32_t trait) const noexcept;
  [[nodiscard]] bool has(const Node& node, std::uint32_t trait) const noexcept {
    if (trait < kFanOut) return (node.traits & bit(trait)) != 0;
    return (node.later_traits & bit(trait % kLaterTraitClasses)) != 0 &&
           trait < columns->traits.size() && columns->traits[trait].contains(slot_of(node.handle));
  }
  /// Calls `visit` with the `TraitInfo` of each trait that it has, `core:entity` first.
  template <class Visit>
  void for_each_trait(Node node, Visit&& visit) const {
    for_each_bit(node.traits, [&](std::uint32_t trait) { visit(traits[trait]); });
    if (node.later_traits == 0) return;
    const Slot slot = slot_of(node.handle);
    for_each_bit(columns->later_traits[0][slot], [&](std::uint32_t table) {
      for_each_bit(columns->later_traits[table][slot],
                   [&](std::uint32_t offset) { visit(traits[table * kFanOut + offset]); });
    });
  }
  /// As above, but it leaves out most of those that a move does not concern.
  template <class Visit>
  void for_each_trait_minding_moves(Node node, Visit&& visit) const {
    node.traits &= traits_minding_moves;
    if ((node.later_traits & later_traits_minding_moves) == 0) node.later_traits = 0;
    for_each_trait(node, visit);
  }

  [[nodiscard]] const Prototype* prototype(Slot slot) const noexcept {
    const Value* pin = columns->prototypes.find(slot);
    return pin != nullptr ? ValueAccess::pinned<Prototype>(*pin) : nullptr;
  }
  [[nodiscard]] const Value* own_value(Slot slot, std::uint32_t field) const noexcept {
    return field < columns->fields.size() ? columns->fields[field].find(slot) : nullptr;
  }
  /// Nullptr unless the handle and the key are good here, and the entity has a value of its own.
  [[nodiscard]] const Value* own_value(Entity entity, Field field) const noexcept {
    if (field.index >= columns->fields.size()) return nullptr;
    const Column& column = columns->fields[field.index];
    const Cell* cell = column.cells.find(slot_of(entity));
    const bool found = cell != nullptr && cell->owner == entity && column.check == field.check;
    return found && entity ? &cell->value : nullptr;
  }
  /// Nullptr unless it can be written with no copy made.
  [[nodiscard]] Cell* owned_cell(Slot slot, std::uint32_t field) noexcept {
    Columns* own = columns.if_owned();
    return own != nullptr && field < own->fields.size() ? own->fields[field].cells.if_owned(slot)
                                                        : nullptr;
  }
  /// What the field reads while the entity has no value of its own.
  [[nodiscard]] const Value& inherited(Slot slot, const FieldInfo& field) const noexcept {
    const Prototype* source = prototype(slot);
    const Value* stated = source != nullptr ? source->find(field.key) : nullptr;
    return stated != nullptr ? *stated : field.schema->default_value;
  }
  /// The entity must have the field's trait.
  [[nodiscard]] const Value& value(Slot slot, std::uint32_t field) const noexcept {
    const Value* own = own_value(slot, field);
    return own != nullptr ? *own : inherited(slot, fields[field]);
  }

  /// The display name, but empty where that would be the ID.
  [[nodiscard]] std::string_view given_name(Slot slot) const noexcept {
    return name_value(slot).as_string();
  }
  [[nodiscard]] const Value& name_value(Slot slot) const noexcept;
  [[nodiscard]] std::string_view display_name(Slot slot) const noexcept;
  [[nodiscard]] std::string_view type_name(const Node& node) const noexcept {
    return columns->type_names.name(node.type);
  }
  /// A null value for symbol 0.
  [[nodiscard]] const Value& variable(std::uint32_t symbol) const noexcept {
    return variables->rows[symbol].value;
  }

  [[nodiscard]] bool is_lasting(std::string_view variable_name) const noexcept {
    return std::ranges::binary_search(variable(kLastingVariable).items(), variable_name, {},
                                      &Value::as_string);
  }

  /// Calls `visit` with each entity's `Node`, in slot order.
  template <class Visit>
  void for_each_node(Visit&& visit) const {
    nodes.pages().for_each([&](std::uint32_t, const auto& page) {
      for (const Node& node : page) {
        if (node.handle) visit(node);
      }
    });
  }
  /// The slot after `slot` in a walk of `root`'s subtree, parents first; 0 at its end.
  [[nodiscard]] Slot next_within(Slot root, Slot slot) const noexcept;
  [[nodiscard]] bool encloses(Slot holder, Slot thing) const noexcept;
};

}  // namespace diorama::core
