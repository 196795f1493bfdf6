#include "migration.hpp"

namespace diorama::sharpee {
namespace {

using Relations = std::map<std::string_view, std::vector<Value>>;

void add_targets(const Migration& migration, const Thing& from, std::string_view relation, Json ids,
                 Relations& relations) {
  std::vector<Value>* targets = nullptr;
  for (const Json id : ids.items()) {
    if (const Thing* target = migration.find(id.string())) {
      if (targets == nullptr) targets = &relations[relation];
      targets->emplace_back(target->entity);
    } else {
      migration.repaired("{}: the relation \"{}\" lost \"{}\", which is not in the save.",
                         migration.describe(from), excerpt(relation), id.string());
    }
  }
}

void report_orphan(const Migration& migration, std::string_view from, std::string_view relation,
                   Json ids) {
  for (const Json id : ids.items()) {
    migration.repaired("\"{}\" is not in the save, so its relation \"{}\" to \"{}\" was dropped.",
                       excerpt(from), excerpt(relation), id.string());
  }
}

void set_relations(Migration& migration, const Thing& thing, const Relations& relations) {
  std::vector<Member> members;
  for (const auto& [relation, targets] : relations) {
    members.push_back({relation, Value::list(targets)});
  }
  must(migration.world.set(thing.entity, intrinsic::relations, Value::map(std::move(members))));
}

}  // namespace

void relate_entities(Migration& migration) {
  std::unordered_map<const Thing*, Relations> of_world;
  for (const Json entry : migration.save["relationships"].items()) {
    const std::string_view id = entry.required("entityId").string();
    const Thing* const from = migration.find(id);
    for (const Json relation : entry["relationships"].items()) {
      const std::string_view name = relation.required("type").string();
      if (from == nullptr) {
        report_orphan(migration, id, name, relation["related"]);
      } else {
        add_targets(migration, *from, name, relation["related"], of_world[from]);
      }
    }
  }
  for (const Thing& thing : migration.things) {
    Relations relations = std::move(of_world[&thing]);
    for (const JsonMember relation : thing.json["relationships"].members()) {
      add_targets(migration, thing, relation.name, relation.value, relations);
    }
    if (relations.empty()) continue;
    blame(thing.json, [&] { set_relations(migration, thing, relations); });
  }
}

}  // namespace diorama::sharpee
