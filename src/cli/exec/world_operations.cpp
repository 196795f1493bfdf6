#include <array>

#include "exec/request.hpp"

namespace diorama::exec {
namespace {

const TraitSchema& schema_named(const Request& r, std::string_view trait) {
  const Registry& registry = r.world.registry();
  return *registry.info(must(registry.trait(trait)))->schema;
}

void attach(const Request& r) {
  const Entity entity = r.entity(0);
  const Value fields = formats::decode_fields(schema_named(r, r.text(1)), r.json(2), r.resolver());
  must(r.world.attach(entity, r.text(1), fields));
}

void get(const Request& r) {
  const Entity entity = r.entity(0);
  const TraitSchema& schema = schema_named(r, r.text(1));
  if (!r.world.has(entity, r.text(1))) return;
  const std::string_view path = r.json(2).text();
  const Value value = must(r.world.get(entity, r.text(1), path));
  if (path.empty()) {
    formats::encode_fields(r.out, schema, value, r.encoding());
  } else {
    formats::encode(r.out, *must(r.world.schema_at(r.text(1), path)), value, r.encoding());
  }
}

void set(const Request& r) {
  const Entity entity = r.entity(0);
  const auto schema = r.world.schema_at(r.text(1), r.text(2));
  // If the path is bad, `set` says why, and names the entity.
  const Value value = schema ? formats::decode(**schema, r.json(3), r.resolver()) : Value();
  must(r.world.set(entity, r.text(1), r.text(2), value));
}

void with(const Request& r) {
  Query query;
  for (std::size_t i = 0; i < r.size(); ++i) query.with.emplace_back(r.text(i));
  r.reply(must(r.world.query(query)));
}

void spawn(const Request& r) {
  if (r.size() == 1) return r.reply(must(r.world.spawn(r.text(0))));
  Value overrides = Value::map();
  for (const JsonMember trait : r.json(1).members()) {
    const TraitSchema& schema = schema_named(r, trait.name);
    overrides =
        overrides.with(trait.name, formats::decode_fields(schema, trait.value, r.resolver()));
  }
  r.reply(must(r.world.create({.proto = r.text(0), .traits = overrides})));
}

void move(const Request& r) {
  const Entity thing = r.entity(0);
  must(r.world.move(thing, r.entity_or_none(1)));
}

void relate(const Request& r) {
  const Entity from = r.entity(0);
  must(r.world.relate(from, r.text(1), r.entity(2)));
}

constexpr std::array kWorldOperations{
    Operation{"create", "NAME [TYPE]",
              [](const Request& r) {
                r.reply(must(r.world.create({.name = r.text(0), .type = r.json(1).text()})));
              }},
    Operation{"spawn", "PROTO [OVERRIDES]", spawn},
    Operation{"clone", "E", [](const Request& r) { r.reply(must(r.world.clone(r.entity(0)))); }},
    Operation{"remove", "E", [](const Request& r) { must(r.world.remove(r.entity(0))); }},
    Operation{"id", "E", [](const Request& r) { r.reply(r.entity(0)); }},
    Operation{"name", "E", [](const Request& r) { r.out.string(r.world.name(r.entity(0))); }},
    Operation{"type", "E", [](const Request& r) { r.out.string(r.world.type(r.entity(0))); }},
    Operation{"rename", "E NAME",
              [](const Request& r) { must(r.world.rename(r.entity(0), r.text(1))); }},
    Operation{"named", "NAME", [](const Request& r) { r.reply(must(r.world.named(r.text(0)))); }},
    Operation{"count", "", [](const Request& r) { r.out.value(r.world.count()); }},
    Operation{"player", "", [](const Request& r) { r.reply(r.world.player()); }},
    Operation{"set_player", "E",
              [](const Request& r) { must(r.world.set_player(r.entity_or_none(0))); }},
    Operation{"move", "E DEST", move},
    Operation{"location", "E", [](const Request& r) { r.reply(r.world.location(r.entity(0))); }},
    Operation{"contents", "E",
              [](const Request& r) { r.reply(r.world.contents(r.entity(0)).to_vector()); }},
    Operation{"attach", "E TRAIT [FIELDS]", attach},
    Operation{"detach", "E TRAIT",
              [](const Request& r) { must(r.world.detach(r.entity(0), r.text(1))); }},
    Operation{"get", "E TRAIT [PATH]", get},
    Operation{"set", "E TRAIT PATH VALUE", set},
    Operation{"erase", "E TRAIT PATH",
              [](const Request& r) { must(r.world.erase(r.entity(0), r.text(1), r.text(2))); }},
    Operation{"with", "[TRAIT...]", with},
    Operation{"relate", "E RELATION TARGET", relate},
    Operation{"related", "E RELATION",
              [](const Request& r) { r.reply(must(r.world.related(r.entity(0), r.text(1)))); }},
    Operation{"set_state", "KEY VALUE",
              [](const Request& r) {
                must(r.world.set_variable(
                    r.text(0), formats::decode(formats::any_value(), r.json(1), r.resolver())));
              }},
    Operation{"state", "KEY",
              [](const Request& r) {
                formats::encode(r.out, formats::any_value(), r.world.variable(r.text(0)),
                                r.encoding());
              }},
    Operation{"verify", "", [](const Request& r) { must(r.world.verify()); }},
};

}  // namespace

std::span<const Operation> world_operations() { return kWorldOperations; }

}  // namespace diorama::exec
