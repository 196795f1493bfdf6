#include "core/expansion_budget.hpp"
#include "fail.hpp"
#include "formats/definition_codec.hpp"
#include "formats/formats.hpp"
#include "formats/save_parts.hpp"
#include "formats/story_codec.hpp"
#include "json/checksum.hpp"

namespace diorama {
namespace formats {
namespace {

// Any difference may change how the save reads, whatever the versions say.
bool wrote(const Pack* pack, Json saved) {
  if (pack == nullptr) return false;
  JsonWriter ours;
  write_pack(ours, *pack, false);
  return saved.is_spelt(ours.text());
}

struct Definitions {
  /// What the save is read under.
  Registry::Ptr saved;
  /// The packs at hand, if they are not the ones that wrote it. The world then adopts them.
  Registry::Ptr at_hand;
};

Definitions read_packs(Json root, const ReadOptions& options) {
  Registry::Ptr at_hand = options.world.registry ? options.world.registry : must(Registry::core());
  bool alike = true;
  for (const Json pack : root["packs"].items()) {
    const std::string_view name = pack.required("pack").string();
    if (name.empty()) pack.reject("a pack needs a name");
    if (auto grown = with_named_pack(at_hand, name, options)) at_hand = std::move(grown);
    alike = alike && wrote(at_hand->find_pack(name), pack);
  }
  std::vector<Pack> stated;
  if (!alike) {
    for (const Json saved : root["packs"].items()) {
      stated.emplace_back(read_pack(saved)).stand_in = true;
    }
  }
  const Json own = root["opened"]["definitions"] ? root["opened"]["definitions"] : root;
  if (Pack story = read_definitions(own); count_definitions(story) > 0) {
    stated.push_back(std::move(story));
  }
  Definitions definitions{alike ? at_hand : must(Registry::core()), alike ? nullptr : at_hand};
  if (stated.empty()) return definitions;
  // All at once, since in format 1 a pack's prototype could extend or name one of the story's.
  definitions.saved = must_in(own, definitions.saved->with_all(std::move(stated)));
  return definitions;
}

class SaveReader {
 public:
  SaveReader(WorldModel& world, Json root, int format)
      : world_(world),
        format_(format),
        loader_(world),
        by_id_([this](std::string_view id) { return entity_with(id); }),
        reader_(world, by_id_, Loader::Checking::as_stored) {
    for (const Json version : root["versions"].items()) versions_.emplace_back(version, nullptr);
  }

  void read_opened(Json part) {
    part.allow_only({"unmarked", "played_packs", "definitions", "counters", "player", "seed",
                     "state", "lasting", "entities"});
    read_entities(part);
    // Format 1 does not say so, but the baseline of such a world is blank.
    const bool unmarked = format_ == 1 ? world_.hash() == 0 : part["unmarked"].flag();
    if (!unmarked) must(loader_.mark_opened());
  }

  void read_played(Json part) {
    part.allow_only(
        {"counters", "player", "seed", "state", "lasting", "revisions", "removed", "entities"});
    must(world_.set_player({}));
    // Keys, UUIDs and single instances may have changed hands, so all are given up first.
    for (const Json object : part["entities"].items()) {
      const Entity entity = world_.by_id(object["id"].text());
      if (!entity) continue;
      must(loader_.put(entity, intrinsic::trait, {}, Loader::Checking::as_stored));
      must(loader_.set_prototype(entity, nullptr));
    }
    std::vector<Entity> removed;
    for (const Json id : part["removed"].items()) {
      removed.push_back(id.locate([&] { return entity_with(id.string()); }));
    }
    part.locate([&] { must(loader_.remove(removed)); });
    read_entities(part);
    const WorldModel story = must(Loader::stored_baseline(world_));
    // Format 1 counts no changes, and its values must still outrank a host's first ones.
    const std::uint32_t unstated = format_ == 1 ? 2 : 1;
    for (const Value& marked : world_.lasting_variables()) {
      const std::string_view name = marked.as_string();
      must(
          loader_.set_revision(name, world_.variable(name) != story.variable(name) ? unstated : 0));
    }
    for (const auto& [name, revision] : read_revisions(part)) {
      must(loader_.set_revision(name, revision));
    }
  }

 private:
  [[nodiscard]] Entity entity_with(std::string_view id) const {
    const Entity entity = world_.by_id(id);
    if (!entity) fail(ErrorCode::not_found, "no entity has the ID \"{}\"", id);
    return entity;
  }

  [[nodiscard]] std::shared_ptr<const Prototype> prototype_of(Json proto) {
    if (proto.is_null()) return nullptr;
    if (proto.is(JsonKind::string)) return must(world_.registry().prototype(proto.string()));
    auto& [json, version] = versions_[version_position(proto, versions_.size())];
    // Read when it is first needed, as it may use a trait that play defined.
    if (!version) version = read_version(world_.registry(), json);
    return version;
  }

  Entity find_or_create(Json object) {
    const std::string_view id = checked_id(object);
    auto prototype = prototype_of(object["proto"]);
    const std::string_view type =
        prototype && !object["type"] ? prototype->type : object["type"].text();
    Entity entity = world_.by_id(id);
    if (!entity) entity = must(loader_.create({.type = type}, id));
    if (prototype) must(loader_.set_prototype(entity, std::move(prototype)));
    return entity;
  }

  void read_entities(Json part) {
    const Json objects = part.required("entities");
    std::vector<Loader::Placement> placements;
    placements.reserve(objects.size());
    for (const Json object : objects.items()) {
      placements.push_back({object.locate([&] { return find_or_create(object); }), {}});
    }
    auto placement = placements.begin();
    for (const Json object : objects.items()) {
      reader_.read(placement->parent, object);
      for (const Json id : object["contents"].items()) {
        placement->contents.push_back(id.locate([&] { return entity_with(id.string()); }));
      }
      ++placement;
    }
    objects.locate([&] { must(loader_.arrange(placements)); });
    read_variables(world_, part, by_id_);
    read_counters(world_, part);
  }

  WorldModel& world_;
  int format_;
  Loader loader_;
  Resolver by_id_;
  EntityReader reader_;
  std::vector<std::pair<Json, std::shared_ptr<const Prototype>>> versions_;
};

// Format 1 does not say which they were. The clock is the pack that comes unasked, and to count one
// too many costs a progress save only a few bytes.
std::vector<std::string> played_packs(Json root, int format) {
  if (format == 1) return {"clock"};
  return read_strings(root["opened"]["played_packs"]);
}

WorldModel read_whole_save(JsonDocument& document, const ReadOptions& options) {
  const int format = read_format(document.root(), kSaveMark, "save", kSaveFormat);
  unseal(document, options.world.limits);
  const Json root = document.root();
  const ExpansionBudget budget(document.text().size(), options.world.limits,
                               ExpansionBudget::For::saved_game);
  allow_only_with_story(root, {kSaveMark, "ids", "packs", "types", "traits", "prototypes", "verbs",
                               "rules", "opened", "played", "versions", "spelling", "checksum"});
  const Definitions definitions = read_packs(root, options);
  WorldModel world = make_world(root, options.world, definitions.saved);
  SaveReader reader(world, root, format);
  reader.read_opened(root.required("opened"));
  must(Loader(world).set_played_packs(played_packs(root, format)));
  if (root["opened"]["definitions"]) {
    root.locate([&] { must(world.install(read_definitions(root))); });
  }
  reader.read_played(root.required("played"));
  if (definitions.at_hand) root["packs"].locate([&] { must(world.adopt(definitions.at_hand)); });
  return world;
}

}  // namespace

WorldModel read_save(JsonDocument& document, const ReadOptions& options) {
  try {
    return read_whole_save(document, options);
  } catch (const Error& error) {
    // Whichever rule it breaks, to the player it is a bad save.
    const ErrorCode code = error.code();
    if (code == ErrorCode::out_of_memory || code == ErrorCode::limit || code == ErrorCode::io)
      throw;
    throw Error(ErrorCode::bad_save, error.message(), error.position());
  }
}

}  // namespace formats

Result<WorldModel> read_save(std::string_view text, const ReadOptions& options) {
  return guarded([&] {
    JsonDocument document(text, {options.name, options.world.limits});
    return formats::read_save(document, options);
  });
}

}  // namespace diorama
