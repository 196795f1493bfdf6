#include "definitions.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "declared_renames.hpp"
#include "new_names.hpp"
#include "unequal.hpp"

namespace diorama::diffing {
namespace {

// The definitions of a story, and of those of its packs that `other` has too: a pack that only one
// has is a single difference.
struct StoryDefinitions {
  StoryDefinitions(const Registry& registry, const Registry& other) {
    for (const auto& pack : registry.packs()) {
      if (!pack->name.empty()) packs.emplace(pack->name, pack->version);
      if (!pack->name.empty() && other.find_pack(pack->name) == nullptr) continue;
      const std::string prefix = pack->name.empty() ? "" : pack->name + ':';
      for (const TypeDef& type : pack->types) types.emplace(type.name, type);
      for (const TraitSchema& trait : pack->traits) traits.emplace(prefix + trait.name, trait);
      for (PrototypeDef def : pack->prototypes) {
        prototype_rules.emplace(def.ref, std::exchange(def.rules, {}));
        prototypes.emplace(def.ref, def);
      }
      verbs.emplace(pack->name, pack->verbs);
      rules.emplace(pack->name, pack->rules);
    }
    // A story with no definitions has no pack of its own.
    verbs.try_emplace("");
    rules.try_emplace("");
  }

  using ByOwner = std::map<std::string, std::vector<RuleDef>>;

  std::map<std::string, std::string> packs;
  std::map<std::string, TypeDef> types;
  std::map<std::string, TraitSchema> traits;
  /// Without their rules.
  std::map<std::string, PrototypeDef> prototypes;
  ByOwner verbs;
  ByOwner rules;
  ByOwner prototype_rules;
};

std::string_view fate_of(const void* old, const void* fresh) {
  return old == nullptr ? "was added" : fresh == nullptr ? "was removed" : "changed";
}

std::map<std::string, Value> bodies_of(const std::vector<RuleDef>& defs) {
  std::map<std::string, Value> bodies;
  for (const RuleDef& def : defs) bodies.emplace(def.name, def.body);
  return bodies;
}

std::map<std::string_view, Value> members_of_body(const Value& body) {
  std::map<std::string_view, Value> members;
  for (const Member& member : body.members()) members.emplace(member.name(), member.value);
  return members;
}

std::string fate_of_body(const Value* old, const Value* fresh) {
  const Value off = false;
  if (fresh != nullptr && *fresh == off) return "was switched off";
  if (old != nullptr && *old == off) return "is no longer switched off";
  if (old == nullptr || fresh == nullptr) return std::string(fate_of(old, fresh));
  std::vector<std::string> names;
  for_each_unequal(
      members_of_body(*old), members_of_body(*fresh),
      [&](std::string_view name, const Value*, const Value*) { names.push_back(as_json(name)); });
  std::ranges::sort(names);
  return fmt::format("changed in {}", fmt::join(names, ", "));
}

// The names of those of `defs` that `others` has too.
std::vector<std::string_view> shared_names(const std::vector<RuleDef>& defs,
                                           const std::vector<RuleDef>& others) {
  const std::map<std::string, Value> known = bodies_of(others);
  std::vector<std::string_view> names;
  for (const RuleDef& def : defs) {
    if (known.contains(def.name)) names.emplace_back(def.name);
  }
  return names;
}

// `what` is "verb" or "rule", and `owner` is "pack" or "prototype". An owner that only one story
// has is a single difference.
void compare_stated(std::string_view what, std::string_view owner,
                    const StoryDefinitions::ByOwner& before, const StoryDefinitions::ByOwner& after,
                    std::vector<Difference>& found) {
  using Defs = std::vector<RuleDef>;
  for_each_unequal(before, after, [&](const std::string& name, const Defs* old, const Defs* fresh) {
    if (old == nullptr || fresh == nullptr) return;
    const std::string whose =
        name.empty() ? "" : fmt::format(" of the {} {}", owner, as_json(name));
    for_each_unequal(bodies_of(*old), bodies_of(*fresh),
                     [&](const std::string& id, const Value* was, const Value* is) {
                       found.push_back({"definitions", "",
                                        fmt::format("the {} {}{} {}", what, as_json(id), whose,
                                                    fate_of_body(was, is))});
                     });
    if (what != "rule") return;
    const std::vector<std::string_view> old_order = shared_names(*old, *fresh);
    const std::vector<std::string_view> new_order = shared_names(*fresh, *old);
    const auto [was, is] = std::ranges::mismatch(old_order, new_order);
    if (was == old_order.end() || is == new_order.end()) return;
    found.push_back({"definitions", "",
                     fmt::format("the order of the rules{} changed: {} now comes before {}", whose,
                                 as_json(*is), as_json(*was))});
  });
}

// Gives each entry its new name, and reports those whose name is not the same.
template <class Definition, class NewName, class Report>
void rename_entries(std::map<std::string, Definition>& entries, const NewName& new_name,
                    const Report& report) {
  std::map<std::string, Definition> renamed;
  for (auto& [name, definition] : entries) {
    const std::string now = new_name(name);
    if (now != name) report(name, now, definition);
    renamed.emplace(now, std::move(definition));
  }
  entries = std::move(renamed);
}

void follow_renames(const WorldModel& before, const WorldModel& after, StoryDefinitions& old,
                    std::vector<Difference>& found) {
  const NewNames names(before, after, true);
  if (!names.follows()) return;
  const auto say = [&](std::string_view what, const std::string& was, const std::string& now) {
    found.push_back({"definitions", "",
                     fmt::format("the {} {} was renamed to {}", what, as_json(was), as_json(now))});
  };
  const auto new_trait = [&](const std::string& name) {
    const TraitInfo* was = before.registry().info(before.registry().find_trait(name));
    const TraitInfo* now = was != nullptr ? names.later(*was) : nullptr;
    return now != nullptr && now->full_name != was->full_name ? now->full_name : name;
  };
  const auto new_ref = [&](const std::string& ref) {
    const std::string now = names.prototype(ref);
    return after.registry().find_prototype(now) ? now : ref;
  };
  rename_entries(old.traits, new_trait, [&](const auto& was, const auto& now, TraitSchema& schema) {
    say("trait", was, now);
    schema.name = now.substr(now.find(':') + 1);
  });
  rename_entries(old.prototypes, new_ref, [&](const auto& was, const auto& now, PrototypeDef& def) {
    say("prototype", was, now);
    def.ref = now;
  });
  rename_entries(old.prototype_rules, new_ref, [](const auto&... /*unsaid*/) {});
}

// Calls `follow(old, fresh)` for each name that both have.
template <class Map, class Follow>
void for_each_shared(Map& before, const Map& after, const Follow& follow) {
  for (auto& [name, old] : before) {
    if (const auto fresh = after.find(name); fresh != after.end()) follow(old, fresh->second);
  }
}

void follow_uses(const DeclaredRenames& renames, StoryDefinitions& before,
                 const StoryDefinitions& after) {
  if (renames.entries().empty()) return;
  for_each_shared(before.traits, after.traits, [&](TraitSchema& old, const TraitSchema& fresh) {
    renames.follow(old.fields, fresh.fields);
  });
  for_each_shared(before.prototypes, after.prototypes,
                  [&](PrototypeDef& old, const PrototypeDef& fresh) {
                    renames.follow(old.extends, fresh.extends);
                    renames.follow(old.traits, fresh.traits);
                  });
  const auto follow_bodies = [&](std::vector<RuleDef>& old, const std::vector<RuleDef>& fresh) {
    std::map<std::string, Value> bodies = bodies_of(fresh);
    for (RuleDef& def : old) renames.follow(def.body, bodies[def.name]);
  };
  for_each_shared(before.verbs, after.verbs, follow_bodies);
  for_each_shared(before.rules, after.rules, follow_bodies);
  for_each_shared(before.prototype_rules, after.prototype_rules, follow_bodies);
}

// A renamed key, trait or prototype shows where it is compared.
void report_other_renames(const DeclaredRenames& renames, std::vector<Difference>& found) {
  for (const auto& [section, owner, was, now] : renames.entries()) {
    if (section != "fields" && section != "values" && section != "variables") continue;
    found.push_back(
        {"definitions", "",
         fmt::format("the {} {}{} was renamed to {}", section.substr(0, section.size() - 1),
                     as_json(was), owner.empty() ? "" : " of " + as_json(owner), as_json(now))});
  }
}

}  // namespace

void compare_definitions(const WorldModel& before, const WorldModel& after,
                         std::vector<Difference>& found) {
  const auto about = [&](const char* what) {
    return [&found, what](const std::string& name, const void* old, const void* fresh) {
      found.push_back({"definitions", "",
                       fmt::format("the {} {} {}", what, as_json(name), fate_of(old, fresh))});
    };
  };
  StoryDefinitions old(before.registry(), after.registry());
  const StoryDefinitions fresh(after.registry(), before.registry());
  follow_renames(before, after, old, found);
  const DeclaredRenames renames(before.story(), after.story());
  report_other_renames(renames, found);
  follow_uses(renames, old, fresh);
  for_each_unequal(old.packs, fresh.packs, about("pack"));
  for_each_unequal(old.types, fresh.types, about("type"));
  for_each_unequal(old.traits, fresh.traits, about("trait"));
  for_each_unequal(old.prototypes, fresh.prototypes, about("prototype"));
  compare_stated("verb", "pack", old.verbs, fresh.verbs, found);
  compare_stated("rule", "pack", old.rules, fresh.rules, found);
  compare_stated("rule", "prototype", old.prototype_rules, fresh.prototype_rules, found);
}

}  // namespace diorama::diffing
