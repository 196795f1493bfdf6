#include <algorithm>

#include "schema/registry_access.hpp"
#include "schema/trait_values.hpp"
#include "world_core.hpp"

namespace diorama {
namespace core {
namespace {

// A query as sets of slots. `wanted` starts with the smallest.
struct Filter {
  std::vector<const SlotSet*> wanted;
  std::vector<const SlotSet*> unwanted;
  /// For each protocol, the holders of any trait that provides it.
  std::vector<SlotSet> providers;

  [[nodiscard]] std::uint64_t passing(std::uint32_t number, std::uint64_t word) const noexcept {
    for (const SlotSet* set : wanted) word &= set->word(number);
    for (const SlotSet* set : unwanted) word &= ~set->word(number);
    return word;
  }
  [[nodiscard]] bool passes(Slot slot) const noexcept {
    return passing(slot / kFanOut, bit(slot)) != 0;
  }
};

Filter make_filter(const World& world, const Query& query) {
  static const SlotSet nobody;
  const State& state = world.state();
  Filter filter;
  for (const TraitRef& ref : query.with) {
    const Trait trait = world.trait(ref).key;
    if (trait != intrinsic::trait) filter.wanted.push_back(&state.holders(trait.index));
  }
  for (const TraitRef& ref : query.without) {
    const Trait trait = world.trait(ref).key;
    if (trait == intrinsic::trait) filter.wanted.push_back(&nobody);
    filter.unwanted.push_back(&state.holders(trait.index));
  }
  if (!query.type.empty()) {
    const std::uint32_t symbol = state.columns->type_names.find(query.type);
    const auto& types = state.columns->types;
    filter.wanted.push_back(symbol != 0 && symbol < types.size() ? &types[symbol] : &nobody);
  }
  for (const std::string_view protocol : query.providing) {
    SlotSet& providers = filter.providers.emplace_back();
    for (const TraitInfo& trait : world.registry().traits()) {
      if (provides(trait, protocol)) providers.include(state.holders(trait.key.index));
    }
  }
  for (const SlotSet& providers : filter.providers) filter.wanted.push_back(&providers);
  std::ranges::sort(filter.wanted, {}, &SlotSet::size);
  return filter;
}

void scan_smallest_set(const State& state, const Filter& filter, std::vector<Entity>& matches) {
  matches.reserve(filter.wanted.front()->size());
  filter.wanted.front()->for_each_word([&](std::uint32_t number, std::uint64_t word) {
    const auto& nodes = state.nodes.pages()[number];
    for_each_bit(filter.passing(number, word),
                 [&](std::uint32_t offset) { matches.push_back(nodes[offset].handle); });
  });
}

}  // namespace
}  // namespace core

Result<std::vector<Entity>> WorldModel::query(const Query& query) const {
  std::vector<Entity> matches;
  return this->query(query, matches).map([&] { return std::move(matches); });
}

Result<> WorldModel::query(const Query& query, std::vector<Entity>& matches) const {
  return guarded([&] {
    const core::State& state = world_->state();
    const core::Filter filter = core::make_filter(*world_, query);
    const core::Postings& texts = state.index(core::Index::texts);
    const auto tag_key = [](std::string_view tag) { return core::text_key(intrinsic::tags, tag); };
    const auto tagged = [&](std::string_view tag) {
      return texts.count(tag_key(tag)) + texts.count(core::many_tags_key());
    };
    const auto rarest = std::ranges::min_element(query.tags, {}, tagged);
    const auto consider = [&](core::Slot slot) {
      if (filter.passes(slot)) matches.push_back(state.handle(slot));
    };
    const bool by_tag = rarest != query.tags.end() &&
                        (filter.wanted.empty() || tagged(*rarest) < filter.wanted.front()->size());
    matches.clear();
    if (by_tag) {
      if (!rarest->empty()) texts.for_each(tag_key(*rarest), consider);
      texts.for_each(core::many_tags_key(), consider);
    } else if (!filter.wanted.empty()) {
      core::scan_smallest_set(state, filter, matches);
    } else {
      matches.reserve(state.count);
      state.for_each_node([&](const core::Node& node) { consider(core::slot_of(node.handle)); });
    }
    for (const std::string_view tag : query.tags) {
      std::erase_if(matches, [&](Entity entity) { return !has_tag(entity, tag); });
    }
    world_->into_creation_order(matches, !by_tag);
  });
}

Result<> WorldModel::lookup(TraitRef trait, std::span<const Value> values, Entity parent,
                            std::vector<Entity>& matches) const {
  const core::World& world = *world_;
  return guarded([&] {
    const core::State& state = world.state();
    const TraitInfo& info = world.trait(trait);
    const std::vector<Field>& fields = info.index_fields;
    if (fields.empty()) fail(ErrorCode::invalid_value, "the trait {} has no index", info.name);
    if (values.size() != fields.size()) {
      fail(ErrorCode::invalid_value, "the index of {} takes {} values, not {}", info.name,
           fields.size(), values.size());
    }
    // Only values of the stored kind digest alike; the rest are converted, or refused.
    std::vector<Value> converted;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const FieldInfo& field = world.field(fields[i]);
      if (values[i].kind() == field.schema->default_value.kind() &&
          values[i].kind() <= Value::Kind::integer) {
        continue;
      }
      if (converted.empty()) converted.assign(values.begin(), values.end());
      converted[i] = core::stored_form(registry(), field, values[i], world.validation(true));
    }
    const std::span<const Value> wanted = converted.empty() ? values : converted;
    const bool within = info.schema->index->within_parent;
    const core::Slot holder = within && parent ? world.slot(parent) : 0;
    const auto value_at = [&](std::size_t i) -> const Value& { return wanted[i]; };
    matches.clear();
    state.index(core::Index::values)
        .for_each(core::values_key(state, info, holder, value_at), [&](core::Slot slot) {
          const core::Node& node = state.nodes[slot];
          bool same = state.has(node, info.key.index) && (!within || node.parent == holder);
          for (std::size_t i = 0; same && i < fields.size(); ++i) {
            same = state.value(slot, fields[i].index) == wanted[i];
          }
          if (same) matches.push_back(node.handle);
        });
    world.into_creation_order(matches, false);
  });
}

Result<> WorldModel::referrers(Entity target, Field field, std::vector<Entity>& holders) const {
  return guarded([&] {
    const core::State& state = world_->state();
    const auto key = core::reference_key(world_->slot(target), world_->field(field).key.index);
    holders.clear();
    state.index(core::Index::references).for_each(key, [&](core::Slot slot) {
      holders.push_back(state.handle(slot));
    });
    world_->into_creation_order(holders, false);
  });
}

bool WorldModel::any_referrer(Entity target, Field field, const void* callable,
                              bool (*call)(const void*, Entity)) const {
  if (!exists(target) || registry().info(field) == nullptr) return false;
  const core::State& state = world_->state();
  const auto test = [&](core::Slot slot) { return call(callable, state.handle(slot)); };
  const auto key = core::reference_key(core::slot_of(target), field.index);
  return state.index(core::Index::references).find(key, test) != 0;
}

Result<std::vector<Reference>> WorldModel::references_to(Entity target) const {
  return guarded([&] {
    const core::State& state = world_->state();
    std::vector<Reference> references;
    state.index(core::Index::variable_references)
        .for_each(core::reference_key(world_->slot(target), 0), [&](std::uint32_t symbol) {
          if (symbol <= core::kOwnVariables.size()) return;
          references.push_back({.variable = state.variables->names.name(symbol)});
        });
    std::vector<Entity> holders;
    for (const Field field : RegistryAccess::referring_fields(registry())) {
      must(referrers(target, field, holders));
      for (const Entity holder : holders) references.push_back({holder, field});
    }
    std::ranges::sort(references, {}, [](const Reference& reference) {
      return std::tuple(reference.variable, reference.holder, reference.field.index);
    });
    return references;
  });
}

}  // namespace diorama
