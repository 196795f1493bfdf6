#include <algorithm>
#include <set>
#include <unordered_map>
#include <unordered_set>

#include "accepted.hpp"
#include "core/look_up.hpp"
#include "formats/definition_codec.hpp"
#include "formats/entity_codec.hpp"
#include "formats/formats.hpp"
#include "formats/story_codec.hpp"

namespace diorama {
namespace formats {
namespace {

// Whether a field holds what a strict source cannot state, as a removal or a parcel can leave it.
bool needs_leniency(const WorldModel& world) {
  for (const TraitInfo& trait : world.registry().traits().subspan(1)) {
    if (trait.fields.empty()) continue;
    for (const Entity entity : must(world.query({.with = {trait.key}}))) {
      const Prototype* prototype = world.prototype(entity);
      for (const Field field : trait.fields) {
        const Value* stated = world.peek_own(entity, field);
        if (stated == nullptr && world.registry().info(field)->schema->required) {
          if (prototype != nullptr && prototype->find(field) == nullptr) return true;
          stated = world.peek(entity, field);
        }
        if (stated != nullptr && !accepted(world.validate(field, *stated))) return true;
      }
    }
  }
  return false;
}

// Calls `visit` with each text in a value, and the name of the member that it is under.
template <class Visit>
void for_each_text(const Value& value, std::string_view member, const Visit& visit) {
  if (value.kind() == Value::Kind::string) visit(member, value.as_string());
  for (const Value& item : value.items()) for_each_text(item, member, visit);
  for (const Member& inner : value.members()) for_each_text(inner.value, inner.name(), visit);
}

template <class Visit>
void for_each_text_in_rules(const Pack& pack, const Visit& visit) {
  const auto visit_all = [&](const std::vector<RuleDef>& defs) {
    for (const RuleDef& def : defs) for_each_text(def.body, "", visit);
  };
  visit_all(pack.verbs);
  visit_all(pack.rules);
  for (const PrototypeDef& def : pack.prototypes) visit_all(def.rules);
}

// A reference in a rule or the goal means what it named as the story opened, and an export opens
// afresh. Any text there is taken for a reference, since pinning one that is not does no harm.
void pin_references(WorldModel& world) {
  std::set<std::string_view> texts;
  const auto collect = [&](std::string_view /*member*/, std::string_view text) {
    texts.insert(text);
  };
  Story story = world.story();
  for_each_text(story.declarations["goal"], "", collect);
  for (const auto& pack : world.registry().packs()) for_each_text_in_rules(*pack, collect);
  const WorldModel opened = must(Loader::stored_baseline(world));
  const Value earlier = pinned_references(world);
  std::vector<Member> pins(earlier.members().begin(), earlier.members().end());
  for (const std::string_view text : texts) {
    const Entity meant = earlier.find(text) == nullptr ? look_up(opened, text) : Entity{};
    if (meant && meant != look_up(world, text)) pins.push_back({text, opened.id(meant)});
  }
  if (pins.size() == earlier.members().size()) return;
  story.declarations = story.declarations.with(
      "renamed", story.declarations["renamed"].with("references", Value::map(std::move(pins))));
  must(world.set_story(std::move(story)));
}

// A source declares the variables that its own rules use, but for those of packs.
std::vector<std::string_view> unset_variables_of_rules(const WorldModel& world) {
  const Pack* own = world.registry().find_pack("");
  if (own == nullptr) return {};
  std::set<std::string_view> names;
  for_each_text_in_rules(*own, [&](std::string_view member, std::string_view text) {
    const std::string_view name = trim(text);
    if (member == "variable" && !name.empty() && name.find(':') == std::string_view::npos &&
        world.variable(name).is_null()) {
      names.insert(name);
    }
  });
  return {names.begin(), names.end()};
}

// Whether a rule names what a strict source must have and this one would lack, as a host's verb.
bool fails_audit(const WorldModel& world, std::span<const std::string_view> unset) {
  WorldModel reopened = must(world.fork());
  must(Loader(reopened).mark_opened());
  std::vector<std::string_view> variables = must(reopened.variables());
  variables.insert(variables.end(), unset.begin(), unset.end());
  return std::ranges::any_of(world.registry().packs(), [&](const auto& pack) {
    return pack->audit_source && !pack->audit_source(reopened, variables).empty();
  });
}

// Whether a pack would refuse or change the world as the last step of reading it, as it may after
// writes that obey none of its rules.
bool must_stay_as_it_is(const WorldModel& world) {
  WorldModel trial = must(world.fork());
  must(trial.set_log({}));
  for (const auto& pack : world.registry().packs()) {
    if (!pack->finish_source) continue;
    if (!accepted(guarded([&] { must(pack->finish_source(trial)); }))) return true;
  }
  return trial.hash() != world.hash();
}

// An instance that came in a parcel, or from another edition, may have a prototype that the world
// does not define. If that cannot be defined either, the instance states all that it has.
void define_missing_prototypes(WorldModel& world) {
  Pack missing;
  std::unordered_set<std::string_view> refs;
  for (const Entity entity : must(world.entities())) {
    const Prototype* version = world.prototype(entity);
    if (version == nullptr || world.registry().find_prototype(version->ref)) continue;
    if (refs.insert(version->ref).second)
      missing.prototypes.push_back(flattened(world.registry(), *version));
  }
  if (!refs.empty()) (void)accepted(world.install(std::move(missing)));
}

// A source has one version of each prototype, so instances of older ones state the difference.
WorldModel with_present_prototypes(const WorldModel& original) {
  WorldModel world = must(original.fork());
  define_missing_prototypes(world);
  const Registry& registry = world.registry();
  for (const Entity entity : must(world.entities())) {
    const Prototype* version = world.prototype(entity);
    const auto present = version != nullptr ? registry.find_prototype(version->ref) : nullptr;
    if (present.get() == version) continue;
    must(Loader(world).set_prototype(entity, present));
    for (const FieldInfo& field : registry.fields()) {
      const Value* was = original.peek(entity, field.key);
      if (was != nullptr && *was != *world.peek(entity, field.key)) {
        must(world.set(entity, field.key, *was));
      }
    }
  }
  return world;
}

// Entities are written in creation order, and nested wherever that order allows. An ID is stated
// only where the reader would give another, or where nothing else can refer to the entity.
class SourceWriter {
 public:
  explicit SourceWriter(const WorldModel& world)
      : world_(world),
        entities_(must(world.entities())),
        how_{[this](Entity entity) { return reference_to(entity); }},
        writer_(world, how_),
        unset_(unset_variables_of_rules(world)),
        lenient_(needs_leniency(world) || fails_audit(world, unset_)),
        finished_(must_stay_as_it_is(world)) {
    for (const Member& pin : pinned_references(world).members()) {
      if (const Entity meant = world.by_id(pin.value.as_string())) referred_to_by_id_.insert(meant);
    }
  }

  std::string write() {
    // The first draft finds out which entities are referred to by ID.
    std::string text = draft();
    return referred_to_by_id_.empty() ? text : draft();
  }

 private:
  std::string draft() {
    out_ = JsonWriter(JsonWriter::Style::spaced);
    counters_ = {};
    out_.begin_object();
    out_.line(1).key(kSourceMark).integer(kSourceFormat);
    write_story(out_, world_.story());
    out_.line(1).key("packs").begin_array();
    for (const auto& pack : world_.registry().packs().subspan(1)) {
      if (pack->name.empty()) continue;
      if (pack->from_json || pack->stand_in) {
        write_pack(out_, *pack, true);
      } else {
        out_.string(pack->name);
      }
    }
    out_.end_array();
    if (world_.id_style() == IdStyle::wide) out_.line(1).key("ids").string("wide");
    if (lenient_) out_.line(1).key("strict").boolean(false);
    if (finished_) out_.line(1).key("finished").boolean(true);
    write_variables(out_, world_, how_, unset_);
    if (const Pack* own = world_.registry().find_pack("")) write_definitions(out_, *own, true);
    write_entities();
    write_counters(out_, world_, counters_);
    out_.line(0).end_object();
    return std::move(out_).take() + '\n';
  }

  std::string_view reference_to(Entity entity) {
    if (!world_.key(entity).empty()) return world_.key(entity);
    const std::string_view name = world_.name(entity);
    auto [known, fresh] = name_serves_.try_emplace(name, false);
    if (fresh) {
      known->second = !world_.by_key(name) && !world_.by_id(name) && !world_.instance_of(name) &&
                      must(world_.named(name)).size() == 1;
    }
    if (known->second) return name;
    referred_to_by_id_.insert(entity);
    return world_.id(entity);
  }

  // Follows the reader's counters, to see whether it would give this ID anyway.
  bool id_goes_without_saying(Entity entity) {
    const std::string_view id = world_.id(entity);
    std::uint32_t& last = counters_.at(static_cast<std::size_t>(id.front() - 'a'));
    const std::uint32_t number = id_number(id);
    std::uint32_t next = last + 1;
    while (next < number && world_.by_key(make_id(id.front(), next))) ++next;
    last = std::max(last, number);
    return next == number && !world_.by_key(id) &&
           world_.registry().prefix(world_.type(entity)) == id.front();
  }

  // Leaves the object open, and its `contents` too if it has any.
  void open_entity(Entity entity, std::size_t depth) {
    out_.line(depth).begin_object();
    if (!id_goes_without_saying(entity) || referred_to_by_id_.contains(entity)) {
      out_.key("id").string(world_.id(entity));
    }
    if (const Prototype* prototype = world_.prototype(entity))
      out_.key("proto").string(prototype->ref);
    writer_.write_type(out_, entity);
    writer_.write(out_, entity);
    if (world_.first_content(entity)) out_.key("contents").begin_array();
  }

  void write_entities() {
    out_.line(1).key("entities").begin_array();
    // For each open `contents`, the next thing to write in it.
    std::vector<Entity> open;
    for (std::size_t next = 0; next < entities_.size() || !open.empty();) {
      if (!open.empty() && !open.back()) {
        open.pop_back();
        out_.end_array();
        out_.end_object();
        continue;
      }
      const Entity entity = open.empty()
                                ? entities_[next]
                                : std::exchange(open.back(), world_.next_sibling(open.back()));
      if (next == entities_.size() || entity != entities_[next]) {
        out_.line(open.size() + 2).string(reference_to(entity));
        continue;
      }
      ++next;
      open_entity(entity, open.size() + 2);
      if (const Entity first = world_.first_content(entity)) {
        open.push_back(first);
      } else {
        out_.end_object();
      }
    }
    out_.line(1).end_array();
  }

  const WorldModel& world_;
  std::vector<Entity> entities_;
  Encoding how_;
  EntityWriter writer_;
  std::vector<std::string_view> unset_;
  bool lenient_;
  bool finished_;
  JsonWriter out_;
  Counters counters_{};
  std::unordered_map<std::string_view, bool> name_serves_;
  std::unordered_set<Entity> referred_to_by_id_;
};

}  // namespace
}  // namespace formats

Result<> export_source(const WorldModel& world, std::string_view path) {
  return guarded([&] { formats::write_export(path, must(write_source(world))); });
}

Result<std::string> write_source(const WorldModel& world) {
  return guarded([&] {
    WorldModel present = formats::with_present_prototypes(world);
    formats::pin_references(present);
    return formats::SourceWriter(present).write();
  });
}

}  // namespace diorama
