#include "paths.hpp"

#include <algorithm>

#include "diorama/text.hpp"
#include "fail.hpp"
#include "formats/value_codec.hpp"
#include "walks.hpp"

namespace diorama::editing {
namespace {

std::vector<std::string> split_path(std::string_view path) {
  if (path.empty()) fail(ErrorCode::bad_request, "this needs a path, such as \"traits/room/dark\"");
  std::vector<std::string> steps(1);
  for (; !path.empty(); path.remove_prefix(1)) {
    if (path.starts_with("~0") || path.starts_with("~1")) {
      path.remove_prefix(1);
      steps.back() += path.front() == '0' ? '~' : '/';
    } else if (path.front() == '/') {
      steps.emplace_back();
    } else {
      steps.back() += path.front();
    }
  }
  return steps;
}

// Makes `step` the name of the member of `object` that has the same meaning, if there is one.
template <class Meaning>
void respell(std::string& step, Json object, const Meaning& meaning) {
  if (object[step]) return;
  for (const JsonItem& member : items_of(object)) {
    if (object.is(JsonKind::object) && meaning(member.name) == meaning(step)) step = member.name;
  }
}

using Steps = std::span<const std::string>;

// Absent if nothing is.
Json written_at(Json from, Steps steps) {
  for (const std::string& step : steps) {
    const std::optional<JsonItem> item = step_into(from, step);
    if (!item) return {};
    from = item->value;
  }
  return from;
}

// The innermost entity or prototype that a path leads into.
struct Owner {
  /// How many steps lead to its object.
  std::size_t depth = 0;
  /// What it is an instance of, or extends.
  const Prototype* base = nullptr;
  bool is_entity = false;
};

std::optional<Owner> owner_of(Steps steps, const Revision& revision, std::size_t index) {
  const std::optional<WorldModel>& world = revision.file().world;
  if (!world) return std::nullopt;
  std::optional<Owner> owner;
  Json json = revision.object(index);
  const bool in_packs = index == kNowhere && steps.front() == "packs";
  const std::size_t prototypes = in_packs ? 2 : 0;
  if (index == kNowhere && steps.size() > prototypes + 2 && steps[prototypes] == "prototypes") {
    const Json extends = written_at(json, steps.first(prototypes + 2))["extends"];
    const std::string_view ref = extends.is(JsonKind::string) ? trim(extends.string()) : "";
    return Owner{prototypes + 2, world->registry().find_prototype(ref).get()};
  }
  for (std::size_t depth = 0; json && depth < steps.size(); ++depth) {
    if (const std::size_t entity = revision.index_at(json.offset()); entity != kNowhere)
      owner = Owner{depth, world->prototype(revision.entities()[entity].entity), true};
    json = written_at(json, steps.subspan(depth, 1));
  }
  return owner;
}

// `steps` lead from the object of an entity or a prototype.
void respell_trait(std::span<std::string> steps, Json object, const Registry& registry) {
  if (steps.size() < 2 || steps[0] != "traits") return;
  const Trait trait = registry.find_trait(steps[1]);
  if (!trait) return;
  const Json traits = object["traits"];
  respell(steps[1], traits, [&](std::string_view name) { return registry.find_trait(name); });
  const FieldInfo* field =
      steps.size() > 3 ? registry.info(registry.find_field(trait, steps[2])) : nullptr;
  if (field == nullptr || field->schema->key_synonyms.empty()) return;
  respell(steps[3], traits[steps[1]][steps[2]],
          [&](std::string_view key) { return field->schema->stored_key(key); });
}

// Writes out the values that a write at `steps` would otherwise hide.
class Inheritance {
 public:
  Inheritance(Draft& draft, const WorldModel& world, std::size_t index, Owner owner,
              std::span<std::string> steps)
      : draft_(draft), world_(world), index_(index), owner_(owner), steps_(steps) {}

  void write_out() {
    const std::span<std::string> inside = steps_.subspan(owner_.depth);
    const Registry& registry = world_.registry();
    // A prototype adds to the tags of the one that it extends.
    if (owner_.is_entity && inside.size() > 1 && inside[0] == "tags" && written(1).is_null())
      copy(leading(1), formats::any_value(), inherited(intrinsic::tags));
    if (inside.size() < 3 || inside[0] != "traits") return;
    const TraitInfo* trait = registry.info(registry.find_trait(inside[1]));
    if (trait == nullptr) return;
    const FieldInfo* field = registry.info(registry.find_field(trait->key, inside[2]));
    if (field == nullptr) return copy_unlisted(*trait);
    if (inside.size() > 3 && !written(3)) copy(leading(3), *field->schema, inherited(field->key));
    respell_trait(inside, written(0), registry);
    // A record's own fields have defaults too.
    const FieldSchema* schema = field->schema;
    for (std::size_t count = 4; count < inside.size(); ++count) {
      const bool in_collection = holds_items(*schema);
      schema = part_of(*schema, inside[count - 1]);
      if (schema == nullptr) return;
      if (!in_collection && !written(count)) copy(leading(count), *schema, schema->default_value);
    }
  }

 private:
  // These two count steps from the owner's object.
  [[nodiscard]] Steps leading(std::size_t count) const {
    return steps_.first(owner_.depth + count);
  }
  [[nodiscard]] Json written(std::size_t count) {
    return written_at(marked_object(draft_, index_), leading(count));
  }

  [[nodiscard]] const Value& inherited(Field field) const {
    const Value* value = owner_.base != nullptr ? owner_.base->find(field) : nullptr;
    return value != nullptr ? *value : world_.registry().info(field)->schema->default_value;
  }

  void write(Steps place, const FieldSchema& schema, const Value& value) {
    JsonWriter out(JsonWriter::Style::spaced);
    formats::encode(out, schema, value, {.name = formats::ids_of(world_)});
    draft_.set(marked_object(draft_, index_), place, {std::move(out).take()});
  }

  void copy(Steps place, const FieldSchema& schema, const Value& value) {
    if (!value.items().empty() || !value.members().empty()) write(place, schema, value);
  }

  // The fields that an open trait does not list are inherited as one.
  void copy_unlisted(const TraitInfo& trait) {
    const auto is_unlisted = [&](const JsonItem& item) {
      return !world_.registry().find_field(trait.key, item.name);
    };
    if (!trait.extras || std::ranges::any_of(items_of(written(2)), is_unlisted)) return;
    std::vector<std::string> place(leading(3).begin(), leading(3).end());
    for (const Member& unlisted : inherited(trait.extras).members()) {
      place.back() = unlisted.name();
      write(place, formats::any_value(), unlisted.value);
    }
  }

  Draft& draft_;
  const WorldModel& world_;
  std::size_t index_;
  Owner owner_;
  std::span<std::string> steps_;
};

}  // namespace

std::vector<std::string> steps_of(std::string_view path, const Revision& revision,
                                  std::size_t index) {
  std::vector<std::string> steps = split_path(path);
  const std::optional<WorldModel>& world = revision.file().world;
  if (const std::optional<Owner> owner = owner_of(steps, revision, index); owner && world) {
    respell_trait(std::span(steps).subspan(owner->depth),
                  written_at(revision.object(index), Steps(steps).first(owner->depth)),
                  world->registry());
  }
  return steps;
}

void set_at(Draft& draft, const Revision& revision, std::size_t index, std::string_view path,
            const Piece& piece) {
  std::vector<std::string> steps = steps_of(path, revision, index);
  const std::optional<WorldModel>& world = revision.file().world;
  if (const std::optional<Owner> owner = owner_of(steps, revision, index); owner && world)
    Inheritance(draft, *world, index, *owner, steps).write_out();
  draft.set(marked_object(draft, index), steps, piece);
}

Json marked_object(Draft& draft, std::size_t index) {
  return index != kNowhere ? draft.trail_to(index).back().value : draft.root();
}

JsonItem item_at(Json from, const std::vector<std::string>& steps) {
  JsonItem reached{{}, from, {}};
  for (const std::string& step : steps) {
    const std::optional<JsonItem> item = step_into(reached.value, step);
    if (!item)
      reached.value.reject(ErrorCode::not_found,
                           fmt::format("what is written here has no \"{}\"", step));
    reached = *item;
  }
  return reached;
}

}  // namespace diorama::editing
