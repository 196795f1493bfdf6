#include <array>

#include "diorama/mud.hpp"
#include "exec/request.hpp"

namespace diorama::exec {
namespace {

void read_stat(const Request& r) {
  r.out.value(must(mud::attribute(r.world, r.entity(0), r.text(1))));
}

void read_resource(const Request& r) {
  const Entity entity = r.entity(0);
  r.out.begin_object();
  r.out.key("amount").integer(must(mud::resource(r.world, entity, r.text(1))));
  r.out.key("max").integer(must(mud::max_resource(r.world, entity, r.text(1))));
  r.out.end_object();
}

void write_resource(const Request& r) {
  r.out.integer(must(mud::set_resource(r.world, r.entity(0), r.text(1), r.json(2).integer())));
}

void apply_affect(const Request& r) {
  const Entity target = r.entity(0);
  r.out.boolean(must(mud::apply_affect(r.world, target, r.text(1), {r.entity_or_none(2)})));
}

void deal_damage(const Request& r) {
  const Entity victim = r.entity(0);
  r.out.boolean(
      must(mud::damage(r.world, victim, r.text(1), r.json(2).integer(), r.entity_or_none(3))));
}

constexpr std::array kMudOperations{
    Operation{"stat", "ENTITY ATTRIBUTE", read_stat},
    Operation{"resource", "ENTITY RESOURCE", read_resource},
    Operation{"set_resource", "ENTITY RESOURCE AMOUNT", write_resource},
    Operation{"affect", "TARGET AFFECT [SOURCE]", apply_affect},
    Operation{"damage", "VICTIM RESOURCE AMOUNT [ATTACKER]", deal_damage},
    Operation{"target", "FIGHTER",
              [](const Request& r) { r.reply(mud::target_of(r.world, r.entity(0))); }},
    Operation{"split", "STACK COUNT",
              [](const Request& r) {
                r.reply(must(mud::split_stack(r.world, r.entity(0), r.json(1).integer())));
              }},
};

}  // namespace

std::span<const Operation> mud_operations() { return kMudOperations; }

}  // namespace diorama::exec
