#include <algorithm>
#include <cstdint>

#include "migration.hpp"
#include "sharpee/sharpee.hpp"
#include "snapshot.hpp"

namespace diorama::sharpee {
namespace {

enum Generation : std::uint8_t { g0, g1, g2, g3, g4 };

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

Story story_of(Json save, Json engine) {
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
          .metadata = engine ? Value::map().with("sharpee", members_except(engine, "engineState"))
                             : Value()};
}

void check_engine_version(Json version) {
  const std::string_view text = version.string();
  if (text.starts_with("2.") || text.starts_with("3.")) return;
  version.reject(
      fmt::format("version {} of Sharpee's engine save {}; versions 2.0.0 and 3.0.0 can be read",
                  text, text.starts_with("1.") ? "holds only a part of its world" : "is unknown"));
}

// Calls `use` with the world's save and the engine's save around it, which may be absent.
template <class Use>
void with_world(const JsonDocument& file, const Limits& limits, Use&& use) {
  const Json root = file.root();
  if (detect(root) != Format::sharpee_engine) return use(file, Json());
  check_engine_version(root.required("version"));
  const Json snapshot = root["engineState"].required("worldSnapshot");
  const std::string text = unpack_snapshot(snapshot, limits);
  constexpr std::string_view kInnerName = "worldSnapshot";
  try {
    use(JsonDocument(text, {.name = kInnerName, .limits = limits, .takes_half_pairs = true}), root);
  } catch (const Error& error) {
    // A place in the unpacked text is no place in the file, so the message gives both.
    if (!error.message().starts_with(kInnerName)) throw;
    snapshot.reject(error.code(), error.message());
  }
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
  if (root["engineState"]) return Format::sharpee_engine;
  if (root["spatialIndex"] || root["idCounters"]) return Format::sharpee;
  return std::nullopt;
}

FileInfo read_info(const JsonDocument& file, const Limits& limits) {
  FileInfo info;
  with_world(file, limits, [&](const JsonDocument& save, Json engine) {
    info = {engine ? Format::sharpee_engine : Format::sharpee, generation_of(save.root()),
            story_of(save.root(), engine)};
  });
  return info;
}

void read(const JsonDocument& file, WorldModel& world, OpenReport& report) {
  with_world(file, world.limits(), [&](const JsonDocument& document, Json engine) {
    const Json save = document.root();
    Migration migration{save, generation_of(save), world, report};
    report_half_pairs(migration, file, "the file");
    if (engine) report_half_pairs(migration, document, "the world snapshot");
    blame(save, [&] { migrate(migration); });
    blame(file.root(), [&] {
      keep_in_variable(migration, "engineState",
                       members_except(engine["engineState"], "worldSnapshot"));
      must(world.set_story(story_of(save, engine)));
    });
    must(migration.loader.mark_opened());
  });
}

}  // namespace diorama::sharpee
