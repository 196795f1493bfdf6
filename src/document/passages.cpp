#include "passages.hpp"

#include <algorithm>

#include "check/wording.hpp"
#include "diorama/fiction/map.hpp"
#include "fail.hpp"

namespace diorama::editing {
namespace {

// Tries it on a fork, so that a document refuses just what a world does.
void require_connectable(const Document& document, Node from, std::string_view direction, Node to,
                         const PassageOptions& options) {
  for (const Node node : {from, to, options.door}) (void)must(document.position(node));
  const WorldModel* world = document.world();
  if (world == nullptr) fail(ErrorCode::not_found, "this text is not a source, so has no rooms");
  WorldModel trial = must(world->fork());
  const Result<> tried = connect(trial, document.entity(from), direction, document.entity(to),
                                 {document.entity(options.door), options.one_way, options.back});
  if (!tried)
    throw Error(tried.error().code(), checking::without_ids(tried.error().message(), world));
}

void write_exit(Document& document, Node room, std::string_view direction, Node to, Node door) {
  std::string exit = R"({"to": )" + json_string(must(document.reference(to)));
  if (door != Node::top) exit += R"(, "door": )" + json_string(must(document.reference(door)));
  const Registry& registry = document.world()->registry();
  const bool shadowed = registry.find_trait("room") != registry.find_trait("fiction:room");
  std::string path = shadowed ? "traits/fiction:room/exits/" : "traits/room/exits/";
  for (const char c : direction) path += c == '~' ? "~0" : c == '/' ? "~1" : std::string(1, c);
  must(document.set(room, path, exit + '}'));
}

}  // namespace

std::vector<Node> doors_in_use(const Revision& revision) {
  std::vector<Node> doors;
  const std::optional<WorldModel>& world = revision.file().world;
  const Trait trait = world ? world->registry().find_trait("fiction:door") : Trait{};
  if (!world || !trait) return doors;
  std::vector<Entity> in_rules;
  for (const Statement& statement : revision.statements()) {
    for (const Use& use : statement.uses) {
      const std::size_t at = mention_at(revision.references(), use.place.value.offset());
      if (use.place.name == "door" && at != kNowhere)
        in_rules.push_back(revision.references()[at].entity);
    }
  }
  for (std::size_t index = 0; index < revision.entities().size(); ++index) {
    const Entity entity = revision.entities()[index].entity;
    if (!world->has(entity, trait)) continue;
    if (std::ranges::count(in_rules, entity) > 0 || !must(door_rooms(*world, entity)).empty())
      doors.push_back(revision.nodes()[index]);
  }
  std::ranges::sort(doors);
  return doors;
}

void write_passage(Document& document, Node from, std::string_view direction, Node to,
                   const PassageOptions& options) {
  require_connectable(document, from, direction, to, options);
  // Both are copied first, as they may be borrowed from the world that the first edit ends.
  const std::string there = must(direction_word(direction));
  const std::string back = options.back.empty() ? std::string(must(opposite_direction(there)))
                                                : must(direction_word(options.back));
  write_exit(document, from, there, to, options.door);
  if (!options.one_way) write_exit(document, to, back, from, options.door);
}

}  // namespace diorama::editing
