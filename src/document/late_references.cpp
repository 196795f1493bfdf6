#include "late_references.hpp"

#include <algorithm>

#include "diorama/text.hpp"
#include "draft.hpp"
#include "fail.hpp"
#include "walks.hpp"

namespace diorama::editing {
namespace {

// It takes a source that is wrong in any way.
class LateReferences {
 public:
  LateReferences(const WorldModel& world, std::vector<Mention>& found)
      : world_(world), found_(found) {}

  void in_statement(const Statement& statement) {
    for (const Use& use : statement.uses) {
      if (use.mention.kind == language::Mention::Kind::entity) note(use.place.value);
    }
  }

  // `owner` is the object of an entity or a prototype.
  void in_layout_of(Json owner) {
    for (const Json thing : legend_things(world_.registry(), owner)) in_traits(thing["traits"]);
  }

  // `object` is a source, or a pack that is stated in one.
  void in_prototypes_of(Json object) {
    for (const JsonItem& prototype : items_of(object["prototypes"])) in_layout_of(prototype.value);
  }

 private:
  void in_traits(Json traits) {
    for_each_field(world_.registry(), traits, [&](const FieldInfo& field, Json value) {
      if (field.refers) in_value(*field.schema, value);
    });
  }

  void in_value(const FieldSchema& outermost, Json value) {
    for_each_part(outermost, value, [&](const FieldSchema& schema, Json part) {
      const FieldType type = schema.type;
      if (type == FieldType::entity) note(part);
      if ((type == FieldType::entity || type == FieldType::json) && part.size() == 1)
        note(part["$entity"]);
    });
  }

  void note(Json reference) {
    if (!reference.is(JsonKind::string)) return;
    const Entity exact = called(reference.string());
    found_.push_back({reference, exact ? exact : called(trim(reference.string()))});
  }

  // Unlike `find`, it spends nothing on the wording of a miss.
  [[nodiscard]] Entity called(std::string_view reference) const {
    for (const Entity entity :
         {world_.by_key(reference), world_.instance_of(reference), world_.by_id(reference)}) {
      if (entity) return entity;
    }
    const std::vector<Entity> namesakes = must(world_.named(reference));
    return namesakes.size() == 1 ? namesakes.front() : Entity{};
  }

  const WorldModel& world_;
  std::vector<Mention>& found_;
};

}  // namespace

std::vector<Mention> with_late_references(const WorldModel& world, Json root,
                                          std::span<const Statement> statements,
                                          const formats::SourceNotes& notes) {
  std::vector<Mention> found;
  LateReferences late(world, found);
  for (const Statement& statement : statements) late.in_statement(statement);
  if (is_layout(world.registry(), "grid:layout")) {
    for (const Mention& entity : notes.entities) late.in_layout_of(entity.json);
    late.in_prototypes_of(root);
    for (const JsonItem& pack : items_of(root["packs"])) late.in_prototypes_of(pack.value);
  }
  const auto place = [](const Mention& one) { return one.json.index(); };
  std::ranges::stable_sort(found, {}, place);
  // The reader has already followed each {"$entity": ...} of a legend, and its answer stands.
  std::vector<Mention> all;
  all.reserve(notes.references.size() + found.size());
  std::ranges::merge(notes.references, found, std::back_inserter(all), {}, place, place);
  const auto same = [&](const Mention& a, const Mention& b) { return place(a) == place(b); };
  all.erase(std::unique(all.begin(), all.end(), same), all.end());
  return all;
}

}  // namespace diorama::editing
