#include "content.hpp"

#include <algorithm>

#include "excerpt.hpp"

namespace diorama::mud {
namespace {

/// One definition trait of one prototype. Without a prototype, it reads the defaults.
struct Definition {
  const Registry* registry;
  Trait trait;
  const Prototype* prototype = nullptr;

  [[nodiscard]] std::string name() const {
    return prototype->ref.substr(prototype->ref.rfind(':') + 1);
  }
  [[nodiscard]] const Value& operator[](std::string_view name) const {
    return value(registry->find_field(trait, name));
  }
  [[nodiscard]] const Value& value(Field field) const {
    const Value* stated = prototype != nullptr ? prototype->find(field) : nullptr;
    return stated != nullptr ? *stated : registry->info(field)->schema->default_value;
  }
  [[nodiscard]] std::string text(std::string_view name) const {
    return std::string((*this)[name].as_string());
  }
  [[noreturn]] void reject(std::string_view why) const {
    fail(ErrorCode::invalid_value, "the prototype \"{}\": {}", prototype->ref, why);
  }
};

// Sorted by name.
std::vector<Definition> definitions(const Registry& registry, std::string_view kind) {
  const Trait trait = must(registry.trait(fmt::format("mud:{}_def", kind)));
  std::vector<Definition> all;
  for (const auto& prototype : registry.prototypes()) {
    if (std::ranges::count(prototype->traits, trait) == 0) continue;
    all.push_back({&registry, trait, prototype.get()});
    if (all.back().name().empty())
      all.back().reject("its ref must end in the name that it defines");
  }
  std::ranges::stable_sort(all, {}, &Definition::name);
  if (const auto twice = std::ranges::adjacent_find(all, {}, &Definition::name);
      twice != all.end()) {
    fail(ErrorCode::conflict, "the prototypes \"{}\" and \"{}\" both define the {} \"{}\"",
         twice[0].prototype->ref, twice[1].prototype->ref, kind, twice->name());
  }
  return all;
}

std::optional<std::size_t> attribute_number(Content& content, const Definition& user,
                                            std::string_view name) {
  if (const AttributeDef* found = find_def(content.attributes, name)) {
    return static_cast<std::size_t>(found - content.attributes.data());
  }
  content.warnings.push_back(fmt::format(
      "the prototype \"{}\" uses the attribute \"{}\", which is not defined and reads 0",
      user.prototype->ref, name));
  return std::nullopt;
}

[[noreturn]] void reject_cycle(const std::vector<AttributeDef>& attributes,
                               std::span<const std::size_t> path, std::size_t again) {
  const std::span loop(std::ranges::find(path, again), path.end());
  fail(ErrorCode::cycle, "an attribute depends on itself: {}",
       loop_text(loop.size(), " uses ",
                 [&](std::size_t i) { return std::string_view(attributes[loop[i]].name); }));
}

void measure_depths(std::vector<AttributeDef>& attributes) {
  std::vector<std::size_t> depths(attributes.size());
  std::vector<std::size_t> followed(attributes.size());
  std::vector<bool> on_path(attributes.size());
  std::vector<bool> measured(attributes.size());
  for (std::size_t start = 0; start < attributes.size(); ++start) {
    for (std::vector path{start}; !path.empty();) {
      const std::size_t last = path.back();
      const Formula& formula = attributes[last].formula;
      on_path[last] = followed[last] < formula.uses().size();
      if (on_path[last]) {
        const std::size_t used = formula.uses()[followed[last]++];
        if (on_path[used]) reject_cycle(attributes, path, used);
        if (!measured[used]) path.push_back(used);
      } else {
        attributes[last].depth = depths[last] = formula.depth(depths);
        measured[last] = true;
        path.pop_back();
      }
    }
  }
}

void compile_attributes(const Registry& registry, Content& content) {
  const std::vector<Definition> all = definitions(registry, "attribute");
  for (const Definition& def : all) {
    content.attributes.push_back({def.name(), def["min"].as_float(), def["max"].as_float()});
    if (def["min"].as_float() > def["max"].as_float()) def.reject("its min is above its max");
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    const auto lookup = [&](std::string_view name) {
      return attribute_number(content, all[i], name);
    };
    try {
      content.attributes[i].formula = Formula(all[i]["formula"].as_string(), lookup);
    } catch (const Error& error) {
      all[i].reject(error.message());
    }
  }
  measure_depths(content.attributes);
}

ResourceDef compile_resource(Content& content, const Definition& def) {
  ResourceDef compiled{def.name(), def.text("max_attribute"), def["regen"].as_int(),
                       def["regen_in_combat"].as_bool(), def["vital"].as_bool()};
  if (!compiled.max_attribute.empty()) {
    attribute_number(content, def, compiled.max_attribute);
  } else if (compiled.regen > 0 || compiled.vital) {
    def.reject("a resource that regenerates or is vital needs a max_attribute");
  }
  return compiled;
}

AffectDef compile_affect(const Definition& def) {
  const Registry& registry = *def.registry;
  const auto& rules = registry.info(registry.find_field(def.trait, "stacking"))->schema->values;
  const auto rule = std::ranges::find(rules, def["stacking"].as_string()) - rules.begin();
  Value labels = def.value(intrinsic::tags).appended(def.name());
  if (!def.text("category").empty()) labels = labels.appended(def["category"]);
  return {.name = def.name(),
          .duration = def["duration"].as_int(),
          .stacking = static_cast<Stacking>(rule),
          .max_stacks = def["max_stacks"].as_int(),
          .tick_interval = def["tick_interval"].as_int(),
          .one_per_target = def.text("scope") == "target",
          .hostile = def["hostile"].as_bool(),
          .add = def["add"],
          .mul = def["mul"],
          .per_tick = def["per_tick"],
          .prevents = def["prevents"],
          .immunities = def["immunities"],
          .labels = std::move(labels)};
}

std::vector<SlotDef> compile_slots(const Registry& registry) {
  std::vector<SlotDef> slots;
  for (const Definition& def : definitions(registry, "slot")) {
    slots.push_back({def.name(), def.text("kind"), def["order"].as_int()});
  }
  std::ranges::stable_sort(slots, {}, &SlotDef::order);
  if (!slots.empty()) return slots;
  return {{"head", "worn"}, {"body", "worn"},   {"hands", "worn"},
          {"feet", "worn"}, {"wield", "wield"}, {"hold", "hold"}};
}

CorpseDef compile_corpse(const Registry& registry) {
  std::vector<Definition> all = definitions(registry, "corpse");
  if (all.size() > 1) {
    fail(ErrorCode::conflict, "the prototypes \"{}\" and \"{}\" both have a corpse_def",
         all[0].prototype->ref, all[1].prototype->ref);
  }
  if (all.empty()) all.push_back({&registry, registry.find_trait("mud:corpse_def")});
  return {all[0].text("name"), all[0]["loot_window"].as_int(), all[0]["decay"].as_int()};
}

}  // namespace

ContentPtr compile_content(const Registry& registry) {
  Content content;
  compile_attributes(registry, content);
  for (const Definition& def : definitions(registry, "resource")) {
    content.resources.push_back(compile_resource(content, def));
  }
  for (const Definition& def : definitions(registry, "affect")) {
    content.affects.push_back(compile_affect(def));
  }
  content.slots = compile_slots(registry);
  content.corpse = compile_corpse(registry);
  return std::make_shared<const Content>(std::move(content));
}

ContentPtr content_of(const WorldModel& world) {
  ContentPtr content = std::static_pointer_cast<const Content>(world.registry().prepared("mud"));
  if (!content) fail(ErrorCode::not_found, "this world does not use the pack \"mud\"");
  return content;
}

void check_depth(const WorldModel& world, const AttributeDef& attribute) {
  if (attribute.depth <= world.limits().formula_depth) return;
  fail(ErrorCode::limit,
       "the formula of \"{}\", {} levels deep, passes the limit formula_depth ({})", attribute.name,
       attribute.depth, world.limits().formula_depth);
}

}  // namespace diorama::mud
