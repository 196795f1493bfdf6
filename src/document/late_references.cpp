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

void note_late_references(const WorldModel& world, Json root, std::span<const Statement> statements,
                          formats::SourceNotes& notes) {
  std::vector<Mention>& references = notes.references;
  LateReferences late(world, references);
  for (const Statement& statement : statements) late.in_statement(statement);
  for (const Mention& entity : notes.entities) late.in_layout_of(entity.json);
  late.in_prototypes_of(root);
  for (const JsonItem& pack : items_of(root["packs"])) late.in_prototypes_of(pack.value);
  // The reader has already followed each {"$entity": ...} of a legend, and its answer stands.
  std::ranges::stable_sort(references, [](const Mention& a, const Mention& b) {
    return a.json.offset() < b.json.offset();
  });
  const auto same = [](const Mention& a, const Mention& b) {
    return a.json.offset() == b.json.offset();
  };
  references.erase(std::unique(references.begin(), references.end(), same), references.end());
}

}  // namespace diorama::editing
