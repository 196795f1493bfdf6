#include "state.hpp"

namespace diorama::core {

State::State(Registry::Ptr definitions) {
  set_registry(std::move(definitions));
  nodes.own(0);
  columns.own();
  indexes.own();
  Variables& own = variables.own();
  for (const std::string_view name : kOwnVariables) own.rows.own(own.names.add(name));
}

void State::set_registry(Registry::Ptr definitions) noexcept {
  registry = std::move(definitions);
  traits = registry->traits();
  fields = registry->fields();
  all_unreviewed = true;
  traits_minding_moves = 0;
  later_traits_minding_moves = 0;
  const auto add = [&](Trait trait) {
    if (trait.index < kFanOut) {
      traits_minding_moves |= bit(trait.index);
    } else {
      later_traits_minding_moves |= std::uint32_t{1} << (trait.index % kLaterTraitClasses);
    }
  };
  for (const FieldInfo& field : fields) {
    if (field.schema->reset_on_move) add(field.trait);
  }
  for (const TraitInfo& trait : traits) {
    if (is_indexed_within_parent(trait)) add(trait.key);
  }
}

const SlotSet& State::holders(std::uint32_t trait) const noexcept {
  static const SlotSet nobody;
  return trait < columns->traits.size() ? columns->traits[trait] : nobody;
}

const Value& State::name_value(Slot slot) const noexcept {
  const Value* name = &value(slot, intrinsic::name.index);
  if (name->as_string().empty() && has(nodes[slot], kIdentityTrait)) {
    name = &value(slot, kIdentityName);
  }
  return name->as_string().empty() ? value(slot, intrinsic::attributes.index)["name"] : *name;
}

std::string_view State::display_name(Slot slot) const noexcept {
  const std::string_view name = given_name(slot);
  return name.empty() ? nodes[slot].id.text() : name;
}

Slot State::next_within(Slot root, Slot slot) const noexcept {
  if (nodes[slot].first != 0) return nodes[slot].first;
  for (; slot != root; slot = nodes[slot].parent) {
    if (nodes[slot].next != 0) return nodes[slot].next;
  }
  return 0;
}

bool State::encloses(Slot holder, Slot thing) const noexcept {
  if (nodes[holder].first == 0) return false;
  for (Slot above = nodes[thing].parent; above != 0; above = nodes[above].parent) {
    if (above == holder) return true;
  }
  return false;
}

}  // namespace diorama::core
