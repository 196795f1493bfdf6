#include "sheet.hpp"

#include <cmath>

#include "facts.hpp"

namespace diorama::mud {
namespace {

void add_influence(std::vector<Influence>& all, const Influence& added) {
  if (added.def == nullptr) return;
  if (added.def->stacking == Stacking::highest || added.def->one_per_target) {
    if (const auto rival = std::ranges::find(all, added.def, &Influence::def); rival != all.end()) {
      if (added.scale() > rival->scale()) *rival = added;
      return;
    }
  }
  all.push_back(added);
}

}  // namespace

std::vector<Influence> influences_on(const WorldModel& world, const Content& content,
                                     Entity entity) {
  std::vector<Influence> all;
  for (const Value& held : world.peek(entity, &Affected::affects).items()) {
    add_influence(
        all, {find_def(content.affects, held["affect"].as_string()), held["source"].as_entity(),
              held["magnitude"].as_float(), held["stacks"].as_int()});
  }
  for (const Entity item : world.contents(entity)) {
    if (!is_equipped(world, item)) continue;
    for (const Value& name : world.peek(item, &Gear::equip_affects).items()) {
      add_influence(
          all,
          {.def = find_def(content.affects, name.as_string()), .source = item, .from_gear = true});
    }
  }
  return all;
}

Sheet::Sheet(const WorldModel& world, const Content& content, Entity entity)
    : world_(world),
      content_(content),
      entity_(entity),
      influences_(influences_on(world, content, entity)),
      values_(content.attributes.size(), std::numeric_limits<double>::quiet_NaN()) {
  for (const Entity item : world.contents(entity)) {
    if (is_equipped(world, item)) equipment_.push_back(item);
  }
}

double Sheet::attribute(std::string_view name) {
  const AttributeDef* wanted = find_def(content_.attributes, name);
  if (wanted == nullptr || !world_.has<Living>(entity_)) return 0;
  check_depth(world_, *wanted);
  const Value& bases = world_.peek(entity_, &Living::bases);
  const auto number = static_cast<std::size_t>(wanted - content_.attributes.data());
  for (std::vector pending{number}; !pending.empty();) {
    const std::size_t next = pending.back();
    if (!std::isnan(values_[next])) {
      pending.pop_back();
      continue;
    }
    const AttributeDef& def = content_.attributes[next];
    if (const Value* own = bases.find(def.name)) {
      values_[next] = modified(def, own->as_float());
      continue;
    }
    for (const std::size_t used : def.formula.uses()) {
      if (std::isnan(values_[used])) pending.push_back(used);
    }
    if (pending.back() == next) values_[next] = modified(def, def.formula.evaluate(values_));
  }
  return values_[number];
}

double Sheet::modified(const AttributeDef& attribute, double base) const {
  const std::string_view name = attribute.name;
  double sum = base;
  double product = 1;
  const auto multiply = [&](const Value& factors) {
    if (const Value* factor = factors.find(name)) product = bounded(product * factor->as_float());
  };
  for (const Entity item : equipment_) {
    sum += world_.peek(item, &Gear::add)[name].as_float();
    sum += world_.peek(item, &Quality::affixes)[name].as_float();
    multiply(world_.peek(item, &Gear::mul));
  }
  for (const Influence& influence : influences_) {
    sum += influence.def->add[name].as_float() * influence.scale();
    multiply(influence.def->mul);
  }
  return std::clamp(sum * product, attribute.min, attribute.max);
}

std::int64_t Sheet::maximum(const ResourceDef& resource) {
  if (resource.max_attribute.empty()) return world_.has<Living>(entity_) ? kLargest : 0;
  return static_cast<std::int64_t>(std::max(attribute(resource.max_attribute), 0.0));
}

std::int64_t Sheet::amount(const ResourceDef& resource) {
  const Value* written = world_.peek(entity_, &Living::resources).find(resource.name);
  if (written != nullptr) return std::min(written->as_int(), maximum(resource));
  return resource.max_attribute.empty() ? 0 : maximum(resource);
}

}  // namespace diorama::mud
