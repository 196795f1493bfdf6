#include "readers.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "diorama/document.hpp"
#include "diorama/json.hpp"
#include "diorama/progress.hpp"
#include "diorama/trizbort.hpp"
#include "diorama/walkthrough.hpp"
#include "diorama/zones.hpp"
#include "exec/serve.hpp"

namespace diorama::test {
namespace {

constexpr std::string_view kDecomposed = "CAFE\xcc\x81 🌳";

// LONG and DEEP stand for a text and a list that pass `kLowLimits`.
std::string filled(std::string_view text) {
  return with_each(with_each(std::string(text), "LONG", std::string(kLowLimits.file_bytes, 'x')),
                   "DEEP", "[[[[[[[[[7]]]]]]]]]");
}

constexpr std::string_view kSampleSource = R"({"diorama": 1, "player": "you", "entities": [
  {"name": "Hall", "traits": {"room": {"dark": true, "exits": {"north": {"to": "Café 🌳"}}}},
   "contents": [{"key": "you", "attributes": {"note": "LONG", "nest": DEEP}}]},
  {"name": "Café 🌳", "traits": {"room": {}, "capacity": {"items": 3}}}, {"name": "bag"}]})";

constexpr std::string_view kSamplePack =
    R"({"diorama_pack": 1, "pack": "p", "dependencies": ["fiction"],
  "traits": {"t": {"help": "LONG", "fields": {"nest": {"type": "json", "default": DEEP}}}},
  "prototypes": {"p:room:hall": {"traits": {"room": {"dark": true, "exits": {"north": {"proto": "p:room:cafe"}}}}},
    "p:room:cafe": {"name": "Café 🌳", "traits": {"room": {}, "capacity": {"items": 3}}}}})";

constexpr std::string_view kSampleLegacy = R"({"entities": [
  {"id": "hall", "entity": {"type": "room", "attributes": {"note": "LONG", "nest": DEEP},
    "traits": [{"type": "room", "exits": {"north": {"destination": "cafe"}}}]}},
  {"id": "cafe", "entity": {"type": "room", "traits": [{"type": "identity", "name": "Café 🌳"},
    {"type": "room", "capacity": {"maxItems": 3}}]}},
  {"id": "bag", "entity": {"type": "item"}}, {"id": "cup", "entity": {"type": "item"}}],
  "spatialIndex": {"childToParent": [["bag", "hall"]]}})";

constexpr std::string_view kSampleMap = R"(<?xml version="1.0" encoding="utf-8"?>
<trizbort><map>
  <room id="1" name="Hall" isDark="yes" description="LONG"><objects>bag
cup</objects></room>
  <room id="2" name="Café 🌳"/><!-- DEEP -->
  <line startText="north"><dock index="0" id="1" port="e"/><dock index="1" id="2" port="s"/></line>
</map></trizbort>
)";

constexpr std::string_view kSampleWalkthrough = R"(# Out and about
go(you) north
expect you in Café 🌳
expect Café 🌳: room.dark = false
expect variable turns = 3
expect variable nest = DEEP
expect variable note = "LONG"
)";

constexpr std::string_view kSampleRequests = R"(["create", "bag"]
["move", "bag", "Café 🌳"]
["attach", "bag", "capacity", {"items": 3}]
["set", "Hall", "room", "dark", true]
["connect", "Café 🌳", "north", "Hall"]
["set_state", "note", "LONG"]
["set_state", "nest", DEEP]
)";

std::uint64_t open_path(const std::string& path, const Limits& limits) {
  return must(open(path, {.limits = limits})).hash();
}

std::uint64_t open_document(const std::string& path, const Limits& limits) {
  const Document document = must(Document::open(path, {.limits = limits}));
  for (const Finding& finding : document.findings()) {
    if (finding.severity != Severity::error) continue;
    throw Error(finding.code == "limit" ? ErrorCode::limit : ErrorCode::bad_save, finding.message,
                finding.position);
  }
  REQUIRE(document.bytes() == must(read_file(path)));
  return document.world()->hash();
}

std::uint64_t spawn_all(WorldModel world) {
  for (const auto& prototype : world.registry().prototypes()) must(world.spawn(prototype->ref));
  return world.hash();
}

std::uint64_t install_pack(const std::string& path, const Limits& limits) {
  WorldModel world = must(new_world());
  must(world.install(must(parse_pack(must(read_file(path)), "pack", limits))));
  return spawn_all(std::move(world));
}

std::uint64_t open_beside(const std::string& path, const Limits& limits) {
  const std::string source = path + ".world.json";
  must(write_file(source, fmt::format(R"({{"diorama": 1, "entities": [], "packs": ["{}"]}})",
                                      path.substr(path.rfind('/') + 1))));
  return spawn_all(must(open(source, {.limits = limits})));
}

std::uint64_t restore_path(const std::string& path, const Limits& limits) {
  WorldModel world = bare_story(limits);
  must(restore(world, path));
  return world.hash();
}

std::uint64_t receive_parcel(const std::string& path, const Limits& limits) {
  WorldModel world = bare_story(limits);
  must(must(Zone::make("south")).receive(world, must(read_file(path))));
  return world.hash();
}

std::uint64_t import_map(const std::string& path, const Limits& limits) {
  const ImportedStory story = must(import_trizbort(must(read_file(path)), {.limits = limits}));
  return must(open_memory(story.source)).hash();
}

// It gives the number of moves, since its own expectations check the world.
std::uint64_t replay_path(const std::string& path, const Limits& limits) {
  WorldModel world = bare_story(limits);
  must(world.set_variable("turns", 3));
  must(world.set_variable("nest", json(filled("[DEEP, \"LONG\"]")).items()[0]));
  (void)world.set_variable("note", std::string(kLowLimits.file_bytes, 'x'));
  return must(replay(world, must(read_file(path))));
}

std::uint64_t serve_path(const std::string& path, const Limits& limits) {
  exec::Session session{bare_story(limits)};
  std::stringbuf input(must(read_file(path)));
  exec::RequestLines lines(input);
  for (std::uint32_t number = 1; const auto line = lines.next(limits.file_bytes); ++number) {
    const Value reply = json(exec::serve(session, *line));
    if (reply["error"].is_null()) continue;
    throw Error(reply["error"] == "limit" ? ErrorCode::limit : ErrorCode::bad_request,
                reply["message"].as_string(), {number, 1});
  }
  return session.world.hash();
}

std::string sample_parcel() {
  WorldModel game = sample_game();
  return must(must(Zone::make("north", 1)).send(game, game.by_key("bag"), {"south"}));
}

std::vector<Reader> make_readers() {
  const std::vector<Respelling> typed{
      {R"("north")", R"("North")"}, {R"("north")", R"("n")"}, {": 3}", ": 3.0}"}};
  const auto typed_and = [&](std::vector<Respelling> more) {
    more.insert(more.end(), typed.begin(), typed.end());
    return more;
  };
  const std::vector<Respelling> in_source =
      typed_and({{R"("to": "Café 🌳")", "\"to\": \"CAFE\xcc\x81 🌳\""},
                 {R"("to": "Café 🌳")", R"("to": " café 🌳 ")"},
                 {R"(r": "you")", R"(r": " you ")"}});
  const std::vector<Respelling> in_pack = typed_and({{R"(["fiction"])", R"([" fiction "])"}});
  const std::vector<std::pair<Respelling, std::string_view>> in_room{
      {{R"("dark": true)", R"("dark": "yes")"}, "expected true or false"},
      {{R"("dark": true)", R"("dark": true, "dark": false)"}, R"(already has "dark")"}};
  const std::vector<std::pair<Respelling, std::string_view>> in_save{
      {{R"("dark":true)", R"("dark":"yes")"}, "checksum"},
      {{R"("items":)", R"("items":1,"items":)"}, R"(already has "items")"}};
  const std::vector<Respelling> escaped{{"é", "\\u00e9"}, {"🌳", "\\ud83c\\udf33"}};
  std::vector<Reader> all{
      {"source", filled(kSampleSource), open_path, in_source, in_room},
      {"document", filled(kSampleSource), open_document, in_source, in_room},
      {"pack", filled(kSamplePack), install_pack, in_pack, {in_room[1]}, true, false},
      {"pack beside a source", filled(kSamplePack), open_beside, in_pack, in_room, true, false},
      {"save", must(write_save(sample_game())), open_path, escaped, in_save},
      {"edited save",
       unsealed(must(write_save(sample_game()))),
       open_path,
       {{R"("items":3)", R"("items":3.0)"}, {R"({"north":{"to")", R"({"N":{"to")"}},
       {{{R"("dark":true)", R"("dark":"yes")"}, "expected true or false"}}},
      {"progress", must(write_progress(sample_game())), restore_path, escaped, {in_save[1]}},
      {"parcel", sample_parcel(), receive_parcel, escaped, {in_save[1]}},
      {"legacy",
       filled(kSampleLegacy),
       open_path,
       typed,
       {{{R"("type": "item")", R"("type": "item", "type": "door")"}, R"(already has "type")"}}},
      {"walkthrough",
       filled(kSampleWalkthrough),
       replay_path,
       {{") north", ") N"},
        {") north", ")  North "},
        {"(you)", "( you )"},
        {"= 3", "= 3.0"},
        {"Café 🌳", kDecomposed},
        {"in Café 🌳", "in   café 🌳  # at last"}},
       {{{"= false", R"(= "no")"}, "expected true or false"}},
       false,
       false},
      {"exec",
       filled(kSampleRequests),
       serve_path,
       typed_and({{"Café 🌳", kDecomposed}, {R"("Hall")", R"(" hall ")"}, {"]\n", ",] // next\n"}}),
       {{{"true]", R"("yes"])"}, "expected true or false"},
        {{R"({"items")", R"({"items": 1, "items")"}, R"(already has "items")"}},
       false},
  };
  if (code_of(import_trizbort("")) == "unsupported") return all;
  all.push_back({"Trizbort",
                 filled(kSampleMap),
                 import_map,
                 {{R"("north")", R"("N")"},
                  {R"("north")", R"(" North ")"},
                  {R"(id="2")", R"(id=" 2 ")"},
                  {R"(isDark="yes")", R"(ISDARK='Yes')"},
                  {"<map>", "<map><!-- a comment -->"},
                  {"é", "&#233;"}},
                 {{{R"(name="Hall")", R"(name="Hall" Name="Yard")"}, R"(already has "name")"}},
                 false});
  return all;
}

}  // namespace

WorldModel bare_story(const Limits& limits) {
  WorldModel world = must(open_memory(R"({"diorama":1,"story":"s","entities":[
{"name":"Hall","traits":{"room":{}},"contents":[{"key":"you","traits":{"actor":{}}}]},
{"name":"Café 🌳","traits":{"room":{}}}],"player":"you"})",
                                      {.limits = limits}));
  must(set_json(world, must(world.find("Hall")), "room", "exits/north", R"({"to": "o03"})"));
  return world;
}

WorldModel sample_game() {
  WorldModel world = bare_story();
  const Entity bag = must(world.create({.name = "Café 🌳 bag", .key = "bag"}));
  must(attach_json(world, bag, "capacity", R"({"items": 3})"));
  must(world.set(must(world.find("Hall")), "room", "dark", true));
  const Value awkward = json(filled(R"({"note": "LONG", "nest": DEEP})"));
  for (const Member& member : awkward.members()) {
    must(world.set_attribute(bag, member.name(), member.value));
  }
  must(world.create({.name = "cup", .parent = bag}));
  return world;
}

Result<std::uint64_t> Reader::read(std::string_view bytes, const Limits& limits) const {
  const ScratchFolder folder;
  const std::string path = folder.file("sauvegardé 保存 🌳.json");
  must(write_file(path, bytes));
  return guarded([&] { return read_path(path, limits); });
}

const std::vector<Reader>& readers() {
  static const std::vector<Reader> all = make_readers();
  return all;
}

const Reader& reader_named(std::string_view name) {
  return *std::ranges::find(readers(), name, &Reader::name);
}

std::string repeated(std::string_view text, std::size_t times) {
  std::string all;
  for (std::size_t i = 0; i < times; ++i) all += fmt::format(fmt::runtime(text), i);
  return all;
}

std::string with_each(std::string text, std::string_view from, std::string_view to) {
  std::size_t at = text.find(from);
  if (at == std::string::npos) FAIL("there is no " << from << " in " << text);
  for (; at != std::string::npos; at = text.find(from, at + to.size())) {
    text.replace(at, from.size(), to);
  }
  return text;
}

std::string unsealed(const std::string& text) {
  return text.substr(0, text.rfind(",\"checksum\"")) + "}\n";
}

}  // namespace diorama::test
