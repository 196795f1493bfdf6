#include <algorithm>
#include <cstdint>

#include "migration.hpp"
#include "sharpee/sharpee.hpp"
#include "snapshot.hpp"

namespace diorama::sharpee {
namespace {

enum Generation : std::uint8_t { g0, g1, g2, g3, g4 };

bool is_world_save(Json root) noexcept { return root["spatialIndex"] || root["idCounters"]; }

int generation_of(Json save) {
  if (!save["scoreLedger"]) {
    if (save["capabilities"]) return g2;
    return save["idCounters"] ? g1 : g0;
  }
  for (const Json entry : save["entities"].items()) {
    if (find_trait(entry["entity"], "room")["requiresLight"]) return g4;
  }
  return g3;
}

std::string first_text(std::initializer_list<Json> places) {
  for (const Json place : places) {
    if (!text_if_any(place).empty()) return std::string(place.string());
  }
  return {};
}

Value members_except(Json object, std::string_view left_out) {
  std::vector<Member> members;
  for (const JsonMember member : object.members()) {
    if (member.name != left_out) members.push_back({member.name, member.value.value()});
  }
  return Value::map(std::move(members));
}

/// What lies around a world's save. Either may be absent.
struct Wrapping {
  Json engine{};
  /// The browser's envelope around the engine's save, or a tester's file around the world's.
  Json outer{};
};

Value metadata_of(const Wrapping& around) {
  Value metadata;
  if (around.engine)
    metadata = metadata.with("sharpee", members_except(around.engine, "engineState"));
  if (!around.outer) return metadata;
  return metadata.with("sharpee_wrapper",
                       members_except(around.outer, around.engine ? "engineSave" : "worldState"));
}

Story story_of(Json save, const Wrapping& around) {
  const Json engine = around.engine;
  Json info;
  for (const Json entry : save["entities"].items()) {
    if (!info) info = find_trait(entry["entity"], "storyInfo");
  }
  // Where Sharpee itself keeps the IFID.
  Json facts;
  const Json capabilities = save["capabilities"];
  for (const Json capability : (capabilities.is(JsonKind::array) ? capabilities : Json()).items()) {
    if (text_if_any(capability["name"]) == "storyInfo") facts = capability["data"];
  }
  const Json config = engine["storyConfig"];
  const Json metadata = engine["metadata"];
  return {.id = first_text(
              {info["ifid"], facts["ifid"], config["ifid"], config["id"], metadata["storyId"]}),
          .title = first_text({info["title"], facts["title"], config["title"]}),
          .edition = first_text(
              {info["version"], facts["version"], config["version"], metadata["storyVersion"]}),
          .metadata = metadata_of(around)};
}

void check_engine_version(Json version) {
  const std::string_view text = version.string();
  if (text.starts_with("2.") || text.starts_with("3.")) return;
  version.reject(
      fmt::format("version {} of Sharpee's engine save {}; versions 2.0.0 and 3.0.0 can be read",
                  text, text.starts_with("1.") ? "holds only a part of its world" : "is unknown"));
}

// Reads `text`, which `holder` gave, as a world's save.
template <class Use>
void with_inner(Json holder, std::string_view name, std::string_view text, const Limits& limits,
                const Use& use) {
  try {
    use(JsonDocument(text, {.name = name, .limits = limits, .takes_half_pairs = true}));
  } catch (const Error& error) {
    // A place in the inner text is no place in the file, so the message gives both.
    if (!error.message().starts_with(name)) throw;
    holder.reject(error.code(), error.message());
  }
}

// Calls `use` with the world's save and what is around it.
template <class Use>
void with_world(const JsonDocument& file, const Limits& limits, const Use& use) {
  const Json root = file.root();
  if (detect(root) == Format::sharpee_engine) {
    const Wrapping around =
        root["engineState"] ? Wrapping{root} : Wrapping{root.required("engineSave"), root};
    check_engine_version(around.engine.required("version"));
    const Json snapshot = around.engine.required("engineState").required("worldSnapshot");
    return with_inner(snapshot, "worldSnapshot", unpack_snapshot(snapshot, limits), limits,
                      [&](const JsonDocument& save) { use(save, around); });
  }
  if (is_world_save(root)) return use(file, Wrapping());
  const Json state = root["worldState"];
  with_inner(state, "worldState", state.string(), limits, [&](const JsonDocument& save) {
    if (!is_world_save(save.root())) save.root().reject("this is not the save of a world");
    use(save, Wrapping{.outer = root});
  });
}

void report_half_pairs(const Migration& migration, const JsonDocument& document,
                       std::string_view name) {
  for (const std::size_t offset : document.half_pairs()) {
    const Position at = document.position(offset);
    migration.repaired("Line {}, column {} of {} has half of a character; it is now U+FFFD.",
                       at.line, at.column, name);
  }
}

void migrate(Migration& migration) {
  create_entities(migration);
  place_entities(migration);
  relate_entities(migration);
  for (Thing& thing : migration.things) {
    blame(thing.json, [&] { gather_fields(migration, thing); });
    rewrite_references(migration, thing);
  }
  map_exits(migration);
  for (Thing& thing : migration.things) map_traits(migration, thing);
  map_backdrops(migration);
  keep_unmapped(migration);
  read_story_state(migration);
}

}  // namespace

std::optional<Format> detect(Json root) noexcept {
  if (root["engineState"] || root["envelopeVersion"]) return Format::sharpee_engine;
  if (is_world_save(root) || root["worldState"]) return Format::sharpee;
  return std::nullopt;
}

FileInfo read_info(const JsonDocument& file, const Limits& limits) {
  FileInfo info;
  with_world(file, limits, [&](const JsonDocument& save, const Wrapping& around) {
    info = {around.engine ? Format::sharpee_engine : Format::sharpee, generation_of(save.root()),
            story_of(save.root(), around)};
  });
  return info;
}

void read(const JsonDocument& file, WorldModel& world, OpenReport& report) {
  with_world(file, world.limits(), [&](const JsonDocument& document, const Wrapping& around) {
    const Json save = document.root();
    Migration migration{save, generation_of(save), world, report};
    report_half_pairs(migration, file, "the file");
    if (&document != &file) report_half_pairs(migration, document, "the world snapshot");
    blame(save, [&] { migrate(migration); });
    blame(file.root(), [&] {
      keep_in_variable(migration, "engineState",
                       members_except(around.engine["engineState"], "worldSnapshot"));
      must(world.set_story(story_of(save, around)));
    });
    must(migration.loader.mark_opened());
  });
}

}  // namespace diorama::sharpee
