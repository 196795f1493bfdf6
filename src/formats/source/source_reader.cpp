#include "source_reader.hpp"

#include <algorithm>
#include <unordered_map>

#include "accepted.hpp"
#include "core/expansion_budget.hpp"
#include "diorama/text.hpp"
#include "fail.hpp"
#include "formats/definition_codec.hpp"
#include "formats/entity_codec.hpp"
#include "formats/formats.hpp"
#include "formats/rule_codec.hpp"
#include "formats/source_notes.hpp"
#include "formats/story_codec.hpp"
#include "pack_files.hpp"
#include "string_finder.hpp"

namespace diorama {
namespace formats {
namespace {

constexpr std::array<std::string_view, 11> kEntityMembers{
    "name",     "key",        "type",      "proto", "tags", "traits",
    "contents", "attributes", "relations", "uuid",  "id"};

// Those of a faulty list that can be had by their names.
Registry::Ptr with_available_packs(Registry::Ptr registry, Json list, const ReadOptions& options,
                                   SourceNotes& notes) {
  if (list.is(JsonKind::array)) {
    for (const Json name : list.items()) {
      if (!name.is(JsonKind::string)) continue;
      tolerate(&notes, [&] {
        if (auto grown = with_named_pack(registry, trim(name.string()), options)) registry = grown;
      });
    }
  }
  notes.excuse_definitions();
  return registry;
}

Registry::Ptr source_registry(Json root, const ReadOptions& options, PackFiles& files,
                              SourceNotes* notes) {
  Registry::Ptr registry = options.world.registry ? options.world.registry : must(Registry::core());
  if (!tolerate(notes,
                [&] { registry = with_listed_packs(registry, root["packs"], options, files); })) {
    registry = with_available_packs(registry, root["packs"], options, *notes);
  }
  if (root["packs"].is_null()) {
    if (auto usual = with_named_pack(registry, "fiction", options)) registry = std::move(usual);
  }
  return with_definitions(registry, root, notes);
}

// Every entity's object in document order, each parent before its contents.
std::vector<Json> entity_objects(Json root, SourceNotes* notes) {
  std::vector<Json> objects;
  std::vector<JsonRange<Json>> open;
  tolerate(notes, [&] { open.push_back(root.required("entities").items()); });
  while (!open.empty()) {
    JsonRange<Json>& siblings = open.back();
    if (siblings.empty()) {
      open.pop_back();
      continue;
    }
    const Json object = *siblings;
    ++siblings;
    if (object.is(JsonKind::string) && open.size() > 1) continue;
    tolerate(notes, [&] {
      if (!object.is(JsonKind::object)) object.allow_only(kEntityMembers);
      objects.push_back(object);
      if (object["contents"]) open.push_back(object["contents"].items());
    });
  }
  return objects;
}

// Such an instance goes by its prototype's name until it is read, so only the references that come
// before it can find it by that.
bool may_hide_inherited_name(const Prototype* prototype, Json object) {
  return prototype != nullptr && object["name"].is(JsonKind::string) &&
         object["name"].string().empty();
}

class SourceReader {
 public:
  SourceReader(WorldModel& world, Json root, const PackFiles& files, SourceNotes* notes)
      : world_(world), loader_(world), root_(root), files_(files), notes_(notes) {}

  void read() {
    objects_ = entity_objects(root_, notes_);
    EntityReader reader = entity_reader();
    create_all(reader);
    arrange();
    for (std::size_t i = 0; i < objects_.size(); ++i) read_fields(reader, i);
    about({});
    strings_.look_in(root_);
    tolerate(notes_, [&] { read_variables(world_, root_, resolver()); });
    tolerate(notes_, [&] { read_counters(world_, root_); });
    if (notes_ != nullptr) {
      remove_stand_in();
      for (std::size_t i = 0; i < objects_.size(); ++i)
        notes_->entities.push_back({objects_[i], entities_[i]});
    }
    conclude();
  }

  /// As `read_one_entity`, in a world that has all the others.
  bool read_one(std::size_t index, const std::vector<Entity>& with_stated_id) {
    with_stated_id_ = with_stated_id;
    for (const auto& [object, entity] : notes_->entities) {
      objects_.push_back(object);
      entities_.push_back(entity);
    }
    const Entity entity = entities_[index];
    const std::string old_name(world_.name(entity));
    const std::size_t of_others = notes_->references.size();
    // A trait that is put afresh stores no defaults, and so it must be here.
    for (const Trait trait : must(world_.traits(entity))) must(loader_.drop(entity, trait));
    EntityReader reader = entity_reader();
    introduce(reader, index);
    read_fields(reader, index);
    about({});
    if (!can_be_reread()) return false;
    const auto still_finds = [&](const SourceNotes::Mention& reference) {
      return try_to_resolve(reference.json.string()).value_or(Entity{}) == reference.entity;
    };
    const std::size_t first = world_.name(entity) == old_name ? of_others : 0;
    if (!std::ranges::all_of(std::span(notes_->references).subspan(first), still_finds))
      return false;
    conclude();
    return true;
  }

 private:
  Resolver resolver() {
    return [this](std::string_view reference) {
      if (notes_ == nullptr) return resolve(reference);
      const Entity entity = follow(strings_.find(reference));
      return entity ? entity : stand_in();
    };
  }

  EntityReader entity_reader() {
    tolerate(notes_, [&] { strict_ = root_["strict"].is_null() || root_["strict"].boolean(); });
    return {world_, resolver(),
            strict_ ? Loader::Checking::as_written : Loader::Checking::as_stored, notes_};
  }

  // Gives an entity that has just been made its name.
  void introduce(EntityReader& reader, std::size_t index) {
    const Json object = objects_[index];
    about(entities_[index]);
    allow_only(object, kEntityMembers, notes_);
    strings_.look_in(object);
    reader.read_name(entities_[index], object);
    order_matters_ |= may_hide_inherited_name(world_.prototype(entities_[index]), object);
  }

  void read_fields(EntityReader& reader, std::size_t index) {
    strings_.look_in(objects_[index]);
    reader.read(entities_[index], objects_[index]);
  }

  // A pack's file may have changed by the next time, and the limit on expansion is for the whole.
  [[nodiscard]] bool can_be_reread() const noexcept {
    return notes_->problems.empty() && !order_matters_ && files_.documents.empty() &&
           ExpansionBudget::is_untouched();
  }

  // All that follows once the world is as the source states it.
  void conclude() {
    if (notes_ != nullptr) {
      std::ranges::sort(notes_->references, {},
                        [](const SourceNotes::Mention& one) { return one.json.index(); });
      if (can_be_reread()) notes_->unfinished = {must(Loader::committed(world_)), with_stated_id_};
    }
    bool finished = false;
    tolerate(notes_, [&] { finished = root_["finished"].flag(); });
    // A pack cannot be expected to make sense of half a world.
    if (!finished && (notes_ == nullptr || notes_->problems.empty())) finish();
    must(loader_.mark_opened());
    if (strict_) audit();
  }

  void about(Entity entity, Trait trait = {}) noexcept {
    if (notes_ != nullptr) notes_->about(entity, trait);
  }

  void create_all(EntityReader& reader) {
    for (const Json object : objects_) {
      if (object["key"].is(JsonKind::string)) must(loader_.reserve_key(object["key"].string()));
    }
    for (const Json object : objects_) {
      const Result<Entity> made = guarded([&] { return create(object); });
      entities_.push_back(made || notes_ == nullptr ? must(made) : salvage(object, made.error()));
      introduce(reader, entities_.size() - 1);
    }
  }

  Entity create(Json object) {
    const std::string_view id = object["id"].text();
    const EntityDef def{.name = object["name"].text(),
                        .type = object["type"].text(),
                        .key = object["key"].text(),
                        .proto = trim(object["proto"].text())};
    const Entity entity = object.locate([&] { return must(loader_.create(def, id)); });
    if (!id.empty()) with_stated_id_.push_back(entity);
    return entity;
  }

  // Makes what can be made of an entity that `create` refused, and blames each member at fault.
  Entity salvage(Json object, const Error& refusal) {
    const auto text = [&](std::string_view member) {
      return object[member].is(JsonKind::string) ? object[member].string() : "";
    };
    if (ExpansionBudget::is_spent()) throw refusal;
    if (refusal.code() == ErrorCode::id_overflow) world_.widen_ids();
    const std::string_view proto = trim(text("proto"));
    const Result<Entity> whole =
        loader_.create({.name = text("name"), .type = text("type"), .proto = proto});
    const Entity entity =
        whole ? *whole
              : object.locate([&] { return must(loader_.create({.name = text("name")})); });
    about(entity, whole && object["proto"].is_null() ? intrinsic::trait : Trait{});
    bool blamed = false;
    const auto examine = [&](Json member, const auto& step) {
      blamed |= !tolerate(notes_, [&] { member.locate([&] { step(member.text()); }); });
    };
    for (const char* member : {"name", "type", "id"})
      examine(object[member], [](std::string_view) {});
    examine(object["key"], [&](std::string_view key) { must(world_.set_key(entity, key)); });
    examine(object["proto"], [&](std::string_view) {
      if (!proto.empty()) must(world_.registry().prototype(proto));
    });
    if (!blamed) notes_->note(refusal);
    return entity;
  }

  // The entity that a string names. With notes, a dangling one gives none.
  Entity follow(Json reference) {
    if (notes_ == nullptr) return reference.locate([&] { return resolve(reference.string()); });
    const Result<Entity> found = guarded(
        [&] { return reference.locate([&] { return must(try_to_resolve(reference.string())); }); });
    if (found || notes_->note(found.error()))
      notes_->references.push_back({reference, found.value_or(Entity{})});
    return found.value_or(Entity{});
  }

  // Takes the place of what dangling references name, so that their fields stay valid, until its
  // removal takes them out.
  Entity stand_in() {
    if (!stand_in_) {
      world_.widen_ids();
      stand_in_ = must(loader_.create({}));
    }
    return stand_in_;
  }

  void remove_stand_in() {
    if (!stand_in_) return;
    if (world_.player() == stand_in_) must(world_.set_player({}));
    must(world_.remove(stand_in_));
  }

  [[nodiscard]] Entity exactly(std::string_view reference) const {
    if (const Entity entity = world_.by_key(reference)) return entity;
    if (const Entity entity = world_.by_id(reference);
        std::ranges::binary_search(with_stated_id_, entity))
      return entity;
    return world_.instance_of(reference);
  }

  [[nodiscard]] Entity resolve(std::string_view reference) const {
    const std::string_view bare = trim(reference);
    if (const Entity entity = exactly(reference)) return entity;
    if (bare != reference && must(world_.named(reference)).empty()) return resolve(bare);
    return must(world_.find_by_name(reference));
  }

  [[nodiscard]] Result<Entity> try_to_resolve(std::string_view reference) {
    if (const auto miss = misses_.find(reference); miss != misses_.end()) {
      return tl::unexpected(miss->second);
    }
    Result<Entity> found = guarded([&] { return resolve(reference); });
    if (!accepted(found)) misses_.emplace(reference, found.error());
    return found;
  }

  [[nodiscard]] std::size_t index_of(Json object) const {
    const auto found = std::ranges::lower_bound(objects_, object.offset(), {}, &Json::offset);
    return static_cast<std::size_t>(found - objects_.begin());
  }

  std::vector<Loader::Placement> placements(bool with_references) {
    std::vector<Loader::Placement> all;
    for (std::size_t i = 0; i < objects_.size(); ++i) {
      const Json contents = objects_[i]["contents"];
      if (!contents.is(JsonKind::array) || contents.size() == 0) continue;
      about(entities_[i], intrinsic::trait);
      std::vector<Entity>& things = all.emplace_back(Loader::Placement{entities_[i], {}}).contents;
      for (const Json item : contents.items()) {
        if (item.is(JsonKind::object)) things.push_back(entities_[index_of(item)]);
        if (!with_references || !item.is(JsonKind::string)) continue;
        if (const Entity thing = follow(item)) things.push_back(thing);
      }
    }
    return all;
  }

  void arrange() {
    const std::vector<Loader::Placement> stated = placements(true);
    if (tolerate(notes_, [&] { about_entities([&] { must(loader_.arrange(stated)); }); })) return;
    // Nesting alone can make no loop, and put nothing in two places.
    must(loader_.arrange(placements(false)));
  }

  void finish() {
    // A copy, since a pack may define more as it finishes.
    const Registry::Ptr registry = must(world_.options()).registry;
    for (const auto& pack : registry->packs()) {
      if (!pack->finish_source) continue;
      tolerate(notes_, [&] { about_entities([&] { must(pack->finish_source(world_)); }); });
    }
  }

  void refuse_rules() {
    std::vector<Json> sections{root_["verbs"], root_["rules"]};
    for (const JsonItem& prototype : items_of(root_["prototypes"]))
      sections.push_back(prototype.value["rules"]);
    for (const Json section : sections) {
      if (section.size() == 0) continue;
      tolerate(notes_, [&] { section.reject(R"(this needs "fiction" under "packs")"); });
    }
  }

  void audit() {
    about({});
    if (world_.registry().find_pack("fiction") == nullptr) refuse_rules();
    std::vector<std::string_view> variables;
    for (const JsonItem& stated : items_of(root_["state"])) variables.push_back(stated.name);
    for (const auto& pack : world_.registry().packs()) {
      if (!pack->audit_source) continue;
      for (const Error& error : pack->audit_source(world_, variables)) {
        tolerate(notes_, [&] { place_of_rule(error.message()).locate([&] { throw error; }); });
      }
    }
  }

  [[nodiscard]] Json place_of_rule(std::string_view message) const {
    if (const Json place = rule_at_fault(root_, message).place) return place;
    for (const JsonItem& pack : items_of(root_["packs"])) {
      if (const Json place = rule_at_fault(pack.value, message).place) return place;
    }
    for (const JsonDocument& file : files_.documents) {
      if (const Json place = rule_at_fault(file.root(), message).place) return place;
    }
    return root_["packs"] ? root_["packs"] : root_;
  }

  // Gives an error the position of the first entity whose ID its message has.
  template <class Body>
  void about_entities(Body&& body) {
    const Result<> outcome = guarded(body);
    if (outcome) return;
    const std::string_view message = outcome.error().message();
    Json place = root_["entities"];
    std::size_t earliest = std::string_view::npos;
    about({});
    for (std::size_t i = 0; i < entities_.size(); ++i) {
      const std::size_t at = message.find(world_.describe(entities_[i]));
      if (at >= earliest) continue;
      earliest = at;
      place = objects_[i];
      about(entities_[i], intrinsic::trait);
    }
    place.locate([&] { must(outcome); });
  }

  WorldModel& world_;
  Loader loader_;
  Json root_;
  const PackFiles& files_;
  SourceNotes* notes_;
  std::vector<Json> objects_;
  std::vector<Entity> entities_;
  /// Sorted, as handles are in creation order.
  std::vector<Entity> with_stated_id_;
  StringFinder strings_;
  /// The references that name nothing or several, with notes.
  std::unordered_map<std::string_view, Error> misses_;
  Entity stand_in_;
  bool strict_ = true;
  bool order_matters_ = false;
};

}  // namespace

WorldModel read_source(const JsonDocument& document, const ReadOptions& options,
                       SourceNotes* notes) {
  const Json root = document.root();
  read_format(root, kSourceMark, "source", kSourceFormat);
  allow_only_with_story(
      root,
      {kSourceMark, "$schema", "packs", "ids", "player", "state", "lasting", "seed", "counters",
       "strict", "finished", "types", "traits", "prototypes", "verbs", "rules", "entities"},
      notes);
  const ExpansionBudget budget(document.text().size(), options.world.limits);
  PackFiles files;
  const Registry::Ptr registry = source_registry(root, options, files, notes);
  std::optional<WorldModel> made;
  tolerate(notes, [&] { made = make_world(root, options.world, registry, notes); });
  WorldModel world = made ? *std::move(made) : make_world({}, options.world, registry);
  SourceReader(world, root, files, notes).read();
  return world;
}

std::optional<WorldModel> read_one_entity(const SourceNotes::Unfinished& start, Json root,
                                          std::size_t index, SourceNotes& notes) {
  WorldModel world = must(Loader::committed(start.world));
  const PackFiles no_files;
  if (!SourceReader(world, root, no_files, &notes).read_one(index, start.with_stated_id))
    return std::nullopt;
  return world;
}

WorldModel read_source(const JsonDocument& document, const ReadOptions& options) {
  return read_source(document, options, nullptr);
}

}  // namespace formats

Result<WorldModel> read_source(std::string_view text, const ReadOptions& options) {
  return guarded([&] {
    return formats::read_source(JsonDocument(text, {options.name, options.world.limits}), options);
  });
}

}  // namespace diorama
