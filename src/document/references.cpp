#include "references.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "accepted.hpp"
#include "check/wording.hpp"
#include "fail.hpp"
#include "walks.hpp"
#include "words.hpp"

namespace diorama::editing {
namespace {

// Chooses what references should call the entities of one revision.
class Speller {
 public:
  Speller(const Revision& before, const Revision& revision, const WorldModel& world)
      : before_(before), revision_(revision), world_(world) {}

  /// The keys that entities must be given, by their marks.
  std::map<std::size_t, std::string> new_keys;

  std::string spell(Entity entity, std::size_t mark, bool prefer_key) {
    const std::string_view key = world_.key(entity);
    if ((key.empty() || !prefer_key) && goes_by_name(entity))
      return std::string(world_.name(entity));
    if (!key.empty()) return std::string(key);
    if (!new_keys.contains(mark)) new_keys[mark] = unused_key(entity);
    return new_keys[mark];
  }

 private:
  // Whether a pack had created an entity of this name. The edited world may lack that entity, if
  // the name's clash made the pack fail.
  [[nodiscard]] bool was_a_packs(std::string_view name) const {
    const std::optional<WorldModel>& old = before_.file().world;
    return old && std::ranges::any_of(must(old->named(name)), [&](Entity namesake) {
             return before_.find(namesake) == kNowhere;
           });
  }

  [[nodiscard]] bool goes_by_name(Entity entity) const {
    const std::string_view name = world_.name(entity);
    if (!has_name(world_, entity) || world_.instance_of(name) || was_a_packs(name)) return false;
    const Result<Entity> found = world_.find(name);
    return accepted(found) && *found == entity;
  }

  std::string unused_key(Entity entity) {
    // Few edits need a key, so only they pay for this.
    if (taken_.empty()) {
      for (const Mention& reference : revision_.references())
        taken_.emplace(trim(reference.json.string()));
    }
    std::string stem;
    for (const std::string& word :
         split_words(has_name(world_, entity) ? world_.name(entity) : "")) {
      stem += stem.empty() ? word : '-' + word;
    }
    if (stem.empty()) stem = world_.type(entity);
    for (int number = 1;; ++number) {
      std::string key = number == 1 ? stem : fmt::format("{}-{}", stem, number);
      const bool free = !world_.by_key(key) && !world_.by_id(key) && !world_.instance_of(key);
      if (free && taken_.insert(key).second) return key;
    }
  }

  const Revision& before_;
  const Revision& revision_;
  const WorldModel& world_;
  std::set<std::string, std::less<>> taken_;
};

// The part of a trail that lies inside the innermost entity's object.
std::span<const JsonItem> inside_entity(std::span<const JsonItem> trail) {
  if (trail.front().name != "entities") return {};
  trail = trail.subspan(2);
  while (trail.size() > 2 && trail.front().name == "contents") trail = trail.subspan(2);
  return trail;
}

// The part of a trail that lies inside the innermost entity's object, or a legend's thing's.
std::span<const JsonItem> inside_thing(std::span<const JsonItem> trail, const Registry& registry) {
  const auto layout =
      std::ranges::adjacent_find(trail, [&](const JsonItem& outer, const JsonItem& inner) {
        return outer.name == "traits" && is_layout(registry, inner.name);
      });
  if (layout == trail.end()) return inside_entity(trail);
  return {std::ranges::find(layout + 1, trail.end(), "traits", &JsonItem::name), trail.end()};
}

// The item of a list or a map that cannot stand without the reference at the end of `inside`.
const JsonItem* dependent_item(std::span<const JsonItem> inside, const Registry& registry) {
  if (inside.size() < 3 || inside[0].name != "traits") return nullptr;
  const FieldInfo* field =
      registry.info(registry.find_field(registry.find_trait(inside[1].name), inside[2].name));
  const FieldSchema* schema = field != nullptr ? field->schema : nullptr;
  const JsonItem* nearest = nullptr;
  for (const JsonItem& item : inside.subspan(3)) {
    if (schema == nullptr) break;
    if (holds_items(*schema)) nearest = &item;
    schema = part_of(*schema, item.name);
  }
  const bool needed =
      schema != nullptr && schema->required && inside.back().container[schema->unless].is_null();
  return needed ? nearest : nullptr;
}

// The offsets of the references that a pronoun's spelling would turn into pronouns.
std::set<std::size_t> bare_in_statements(const Revision& revision) {
  std::set<std::size_t> offsets;
  for (const Statement& statement : revision.statements()) {
    for (const Use& use : statement.uses) {
      if (use.place.name != "$entity") offsets.insert(use.place.value.offset());
    }
  }
  return offsets;
}

}  // namespace

Spelling spelling_of(const Revision& revision, std::size_t index) {
  const std::optional<WorldModel>& world = revision.file().world;
  const Entity entity = revision.entities()[index].entity;
  if (!world || !entity) fail(ErrorCode::not_found, "that entity is too wrong to be referred to");
  Speller speller(revision, revision, *world);
  std::string text = speller.spell(entity, index, true);
  return {std::move(text), !speller.new_keys.empty()};
}

bool mend_references(Draft& draft, const Revision& before, const Revision& after) {
  const std::optional<WorldModel>& old_world = before.file().world;
  const std::optional<WorldModel>& world = after.file().world;
  if (!old_world || !world) return false;
  Speller speller(before, after, *world);
  const std::set<std::size_t> bare = bare_in_statements(after);
  std::vector<Splice> splices;
  for (std::size_t i = 0; i < before.references().size(); ++i) {
    const auto& [spelling, meant] = before.references()[i];
    const std::size_t at = draft.mark(before.mark_of_reference(i));
    const std::size_t position = mention_at(after.references(), at, i);
    if (position == kNowhere) continue;
    // The usual case where the two worlds share their handles.
    if (after.references()[position].entity == meant) continue;
    const std::size_t mark = before.find(meant);
    const std::size_t index = mark != kNowhere ? after.index_at(draft.mark(mark)) : kNowhere;
    if (index == kNowhere) continue;
    const Entity entity = after.entities()[index].entity;
    if (after.references()[position].entity == entity) continue;
    const bool was_key = old_world->key(meant) == trim(spelling.string());
    const std::string called = speller.spell(entity, mark, was_key);
    std::string text = json_string(called);
    if (spells_pronoun(called) && bare.contains(at))
      text = fmt::format(R"({{"$entity": {}}})", text);
    splices.push_back({at, SourceText(draft.text()).past_value(at), std::move(text)});
  }
  if (splices.empty()) return false;
  draft.apply(std::move(splices));
  for (const auto& [mark, key] : speller.new_keys) {
    draft.set(draft.trail_to(mark).back().value, std::array<std::string, 1>{"key"},
              {json_string(key)});
  }
  return true;
}

void erase_references_within(Draft& draft, const Revision& before, std::size_t index) {
  const std::optional<WorldModel>& world = before.file().world;
  for (std::size_t i = 0; world && i < before.references().size(); ++i) {
    const std::size_t mark = before.mark_of_reference(i);
    if (draft.mark(mark) == kNowhere ||
        !before.is_within(before.find(before.references()[i].entity), index))
      continue;
    std::vector<JsonItem> trail = draft.trail_to(mark);
    if (trail.back().name == "$entity" && trail.back().container.size() == 1) trail.pop_back();
    const JsonItem* item =
        dependent_item(inside_thing(trail, world->registry()), world->registry());
    draft.erase(item != nullptr ? *item : trail.back());
  }
}

void erase_placements(Draft& draft, const Revision& before, std::size_t index) {
  for (std::size_t i = 0; i < before.references().size(); ++i) {
    if (before.references()[i].entity != before.entities()[index].entity) continue;
    const std::vector<JsonItem> trail = draft.trail_to(before.mark_of_reference(i));
    const std::span<const JsonItem> inside = inside_entity(trail);
    if (inside.size() == 2 && inside.front().name == "contents") draft.erase(inside.back());
  }
}

}  // namespace diorama::editing
